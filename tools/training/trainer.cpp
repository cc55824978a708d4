#include "tools/training/trainer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/base/parallel/chunks.hpp"
#include "engine/domains/tiles/symmetry.hpp"

namespace loyd::training {
namespace {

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

Trainer::Trainer(const learned::Model& start, std::uint64_t seed)
    : network_(start, seed),
      cells_(start.puzzle.size.cells()),
      gradients_(kGradientParts, std::vector<float>(network_.size())),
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
  const std::size_t parameters =
      learned::Features(puzzle).count() + (cells * cells * learned::Model::kUnits);
  return (parameters * kBytesPerParameter) +
         (kEpisodesPerRound * moves * cells * (1 + kNegatives)) +
         (std::min<std::size_t>(threads, kEpisodesPerRound) * kBytesPerBeam);
}

std::vector<Episode> Trainer::round(std::size_t games, double progress, const Control& control) {
  const learned::Evaluator evaluator(model());
  const auto width =
      static_cast<std::size_t>(kFirstWidth * std::pow(kLastWidth / kFirstWidth, progress));
  std::vector<Episode> played =
      play_episodes(evaluator, {games, random_(), width, kNegatives}, control);

  std::vector<TrainingExample> examples;
  for (const Episode& episode : played) {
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
    for_each_chunk(control, kGradientParts, 1, [&](std::size_t part, std::size_t /*end*/) {
      const std::size_t at = (step * kGradientParts) + part;
      const std::size_t begin = examples.size() * at / parts;
      const std::size_t end = examples.size() * (at + 1) / parts;
      accumulate_gradient(std::span(examples).subspan(begin, end - begin), gradients_[part]);
    });
    network_.descend(gradients_, rate);
  }
  for (Episode& episode : played) episode.examples = {};
  return played;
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
      network_.forward(board, passes[i]);
    }
    const float least = std::ranges::min(passes, {}, &FloatModel::ForwardPass::score).score;
    float sum = 0;
    for (std::size_t i = 0; i < passes.size(); ++i)
      sum += shares[i] = std::exp(least - passes[i].score);
    for (std::size_t i = 0; i < passes.size(); ++i) {
      network_.add_gradient(passes[i], (i == 0 ? 1.0F : 0.0F) - (shares[i] / sum), gradient);
    }
  }
}

}  // namespace loyd::training
