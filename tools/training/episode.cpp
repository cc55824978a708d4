#include "tools/training/episode.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/base/limit_reason.hpp"
#include "engine/base/parallel/chunks.hpp"
#include "engine/domains/tiles/direction.hpp"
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
  tiles::TileAtCell homes(size.cells());
  std::iota(homes.begin(), homes.end(), 0);
  int blank = puzzle.blank_home;
  for (int steps = (size.cells() * size.cells() / 2) << (random() % 5); steps > 0; --steps) {
    const tiles::Direction way = tiles::kDirections[random() % 4];
    if (!tiles::can_step(size, blank, way)) continue;
    const int next = blank + tiles::offset(size, way);
    std::swap(homes[std::exchange(blank, next)], homes[next]);
  }
  return homes;
}

Episode play_episode(const learned::Evaluator& evaluator, const EpisodeBatch& batch,
                     std::uint64_t seed, const Control& control) {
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

}  // namespace

tiles::TileAtCell random_solvable_board(const tiles::Puzzle& puzzle, std::mt19937_64& random) {
  tiles::TileAtCell homes(puzzle.size.cells());
  std::iota(homes.begin(), homes.end(), 0);
  int swaps = 0;
  for (std::size_t i = 1; i < homes.size(); ++i) {
    const std::size_t other = random() % (i + 1);
    std::swap(homes[i], homes[other]);
    swaps += other != i ? 1 : 0;
  }
  const int blank = std::ranges::find(homes, puzzle.blank_home) - homes.begin();
  if ((swaps + puzzle.size.distance(blank, puzzle.blank_home)) % 2 != 0) {
    const int first = blank < 2 ? 2 : 0;
    std::swap(homes[first], homes[first + 1]);
  }
  return homes;
}

std::vector<Episode> play_episodes(const learned::Evaluator& evaluator, const EpisodeBatch& batch,
                                   const Control& control) {
  Control alone;
  alone.limits = control.limits;
  alone.limits.nodes /= batch.games;
  std::vector<Episode> games(batch.games);
  for_each_chunk(control, batch.games, 1, [&](std::size_t i, std::size_t /*end*/) {
    games[i] = play_episode(evaluator, batch, batch.first_seed + i, alone);
  });
  for (const Episode& episode : games) {
    if (!episode.won) throw_if_reached(alone.limits, episode.expanded);
  }
  return games;
}

}  // namespace loyd::training
