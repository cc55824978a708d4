#include "tools/training/trainer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/base/limit_reason.hpp"
#include "engine/base/parallel/chunks.hpp"
#include "engine/domains/tiles/direction.hpp"
#include "engine/domains/tiles/symmetry.hpp"
#include "tools/solver/fast/tile_beam.hpp"

namespace loyd::training {
namespace {

/// Other programs scramble a large board by a random walk, which is seldom long enough to mix it
/// well. Two episodes in three therefore start from such a board.
tiles::TileAtCell starting_board(const tiles::Puzzle& puzzle, std::mt19937_64& random) {
  constexpr int kMaxQuicklyMixedCells = 25;
  const Size size = puzzle.size;
  if (size.cells() <= kMaxQuicklyMixedCells || random() % 3 == 0)
    return random_solvable_board(puzzle, random);
  tiles::TileAtCell board = tiles::solved_board(size);
  int blank = puzzle.blank_home;
  for (int steps = (size.cells() * size.cells() / 2) << (random() % 5); steps > 0; --steps) {
    const tiles::Direction direction = tiles::kDirections[random() % 4];
    if (!tiles::can_step(size, blank, direction)) continue;
    const int next = blank + tiles::offset(size, direction);
    std::swap(board[std::exchange(blank, next)], board[next]);
  }
  return board;
}

Episode run_episode(const Evaluator& evaluator, const EpisodeBatch& batch, std::uint64_t seed,
                    const Control& control) {
  const std::size_t cells = evaluator.features().cells();
  std::mt19937_64 random(seed);
  const tiles::TileAtCell start = starting_board(evaluator.puzzle(), random);
  std::vector<std::uint8_t> examples;
  const auto draw_negatives = [&](const learned::BeamView& layer) {
    // Reserves room for the board on the solution path, which is not known yet.
    examples.resize(examples.size() + cells);
    for (int i = 0; i < batch.negatives; ++i) {
      const std::uint8_t* const negative = layer.board(random() % layer.count);
      examples.insert(examples.end(), negative, negative + cells);
    }
  };
  const auto result = learned::tile_beam(
      evaluator, start, {.width = batch.width, .on_layer = draw_negatives}, control);
  if (!result.solved()) return {.examples = {}, .expanded = result.counters.expanded};

  std::vector<std::uint8_t> board(start.begin(), start.end());
  auto move = result.path.begin();
  for (std::size_t at = 0; at < examples.size(); at += cells * (1 + batch.negatives), ++move) {
    std::swap(board[move->from], board[move->to]);
    std::ranges::copy(board, &examples[at]);
  }
  return {std::move(examples), result.cost, true, result.counters.expanded};
}

constexpr int kNegatives = 3;
/// Beam widths. A wide beam gives harder negative examples, which teach more once the model ranks
/// the easy ones correctly.
constexpr double kFirstWidth = 128;
constexpr double kLastWidth = 2048;
// Each example is used under up to this many symmetries.
constexpr std::size_t kSymmetriesPerExample = 2;
constexpr std::size_t kStepsPerRound = 8;
constexpr double kFirstRate = 0.005;
constexpr std::size_t kGradientParts = 4;

}  // namespace

tiles::TileAtCell random_solvable_board(const tiles::Puzzle& puzzle, std::mt19937_64& random) {
  tiles::TileAtCell board = tiles::solved_board(puzzle.size);
  int swaps = 0;
  for (std::size_t i = 1; i < board.size(); ++i) {
    const std::size_t other = random() % (i + 1);
    std::swap(board[i], board[other]);
    swaps += other != i ? 1 : 0;
  }
  const int blank = puzzle.blank_cell(board);
  if ((swaps + puzzle.size.distance(blank, puzzle.blank_home)) % 2 != 0) {
    const int first = blank < 2 ? 2 : 0;
    std::swap(board[first], board[first + 1]);
  }
  return board;
}

std::vector<Episode> run_episodes(const Evaluator& evaluator, const EpisodeBatch& batch,
                                  const Control& control) {
  Control sequential;
  sequential.limits = control.limits;
  sequential.limits.nodes /= batch.count;
  std::vector<Episode> episodes(batch.count);
  for_each_index(control, batch.count, [&](std::size_t i) {
    episodes[i] = run_episode(evaluator, batch, batch.first_seed + i, sequential);
  });
  for (const Episode& episode : episodes) {
    if (!episode.solved) throw_if_reached(sequential.limits, episode.expanded);
  }
  return episodes;
}

Trainer::Trainer(const Model& start, std::uint64_t seed, const Limits& limits)
    : model_(start, seed, limits),
      cells_(start.puzzle.size.cells()),
      gradients_(kGradientParts, std::vector<float>(model_.size())),
      random_(seed) {
  for (const tiles::Symmetry& symmetry : tiles::Symmetry::onto_itself(start.puzzle.size)) {
    if (symmetry.cell(start.puzzle.blank_home) != start.puzzle.blank_home) continue;
    std::vector<std::uint8_t>& image = symmetries_.emplace_back();
    for (std::size_t cell = 0; cell < cells_; ++cell) image.push_back(symmetry.cell(cell));
  }
}

std::size_t Trainer::bytes(const tiles::Puzzle& puzzle, int threads) {
  // This includes the parameter's gradients and its copy in an evaluator.
  constexpr std::size_t kBytesPerParameter = 48;
  constexpr std::size_t kBytesPerBeam = 4 << 20;
  const std::size_t cells = puzzle.size.cells();
  const std::size_t moves = cells * (puzzle.size.width + puzzle.size.height);
  const std::size_t parameters = Features(puzzle).count() + (cells * cells * Model::kUnits);
  return (parameters * kBytesPerParameter) +
         (kEpisodesPerRound * moves * cells * (1 + kNegatives)) +
         (std::min<std::size_t>(threads, kEpisodesPerRound) * kBytesPerBeam);
}

std::vector<Episode> Trainer::round(std::size_t count, double progress, const Control& control) {
  const Evaluator evaluator(model());
  const auto width =
      static_cast<std::size_t>(kFirstWidth * std::pow(kLastWidth / kFirstWidth, progress));
  std::vector<Episode> episodes =
      run_episodes(evaluator, {count, random_(), width, kNegatives}, control);

  std::vector<TrainingExample> examples;
  for (const Episode& episode : episodes) {
    for (std::size_t at = 0; at < episode.examples.size(); at += cells_ * (1 + kNegatives)) {
      const std::size_t first = random_();
      for (std::size_t i = 0; i < std::min(kSymmetriesPerExample, symmetries_.size()); ++i) {
        examples.push_back({&episode.examples[at], (first + i) % symmetries_.size()});
      }
    }
  }
  for (std::size_t i = 1; i < examples.size(); ++i)
    std::swap(examples[i], examples[random_() % (i + 1)]);

  const auto rate = static_cast<float>(kFirstRate * (1 - progress));
  const std::size_t parts = kStepsPerRound * kGradientParts;
  for (std::size_t step = 0; step < kStepsPerRound && !examples.empty(); ++step) {
    for_each_index(control, kGradientParts, [&](std::size_t part) {
      const std::size_t at = (step * kGradientParts) + part;
      const std::size_t begin = examples.size() * at / parts;
      const std::size_t end = examples.size() * (at + 1) / parts;
      accumulate_gradient(std::span(examples).subspan(begin, end - begin), gradients_[part]);
    });
    model_.descend(gradients_, rate);
  }
  for (Episode& episode : episodes) episode.examples = {};
  return episodes;
}

/// The loss is the cross-entropy of a softmax over the negated scores, with the board on the
/// solution path as the target.
void Trainer::accumulate_gradient(std::span<const TrainingExample> examples,
                                  std::span<float> gradient) const {
  std::vector<FloatModel::ForwardPass> passes(1 + kNegatives);
  std::vector<float> shares(passes.size());
  std::vector<std::uint8_t> boards(passes.size() * cells_);
  for (const TrainingExample& example : examples) {
    const std::vector<std::uint8_t>& image = symmetries_[example.symmetry];
    for (std::size_t i = 0; i < passes.size(); ++i) {
      std::uint8_t* const board = &boards[i * cells_];
      for (std::size_t cell = 0; cell < cells_; ++cell) {
        board[image[cell]] = image[example.boards[(i * cells_) + cell]];
      }
      model_.forward(board, passes[i]);
    }
    const float least = std::ranges::min(passes, {}, &FloatModel::ForwardPass::score).score;
    float sum = 0;
    for (std::size_t i = 0; i < passes.size(); ++i)
      sum += shares[i] = std::exp(least - passes[i].score);
    for (std::size_t i = 0; i < passes.size(); ++i) {
      model_.add_gradient(passes[i], (i == 0 ? 1.0F : 0.0F) - (shares[i] / sum), gradient);
    }
  }
}

}  // namespace loyd::training
