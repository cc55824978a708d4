#include "tools/training/episode.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/base/limit_reason.hpp"
#include "engine/base/parallel/chunks.hpp"
#include "engine/domains/tiles/direction.hpp"
#include "tools/solver/fast/tile_beam.hpp"

namespace loyd {
namespace {

/// Programs scramble a large board by random moves, and seldom by enough to mix it well. So two
/// games in three start from such a board.
Homes starting_board(const Puzzle& puzzle, std::mt19937_64& random) {
  constexpr int kSoonMixed = 25;
  const Size size = puzzle.size;
  if (size.cells() <= kSoonMixed || random() % 3 == 0) return random_homes(puzzle, random);
  Homes homes(size.cells());
  std::iota(homes.begin(), homes.end(), 0);
  int blank = puzzle.blank_home;
  for (int steps = (size.cells() * size.cells() / 2) << (random() % 5); steps > 0; --steps) {
    const Direction way = kDirections[random() % 4];
    if (!can_step(size, blank, way)) continue;
    const int next = blank + offset(size, way);
    std::swap(homes[std::exchange(blank, next)], homes[next]);
  }
  return homes;
}

Game play_one(const Evaluator& evaluator, const Match& match, std::uint64_t seed,
              const Control& control) {
  const std::size_t cells = evaluator.features().cells();
  std::mt19937_64 random(seed);
  const Homes start = starting_board(evaluator.puzzle(), random);
  std::vector<std::uint8_t> lessons;
  const auto draw_rivals = [&](const BeamView& layer) {
    lessons.resize(lessons.size() + cells);  // For the winner, who is not known yet.
    for (int i = 0; i < match.rivals; ++i) {
      const std::uint8_t* const rival = layer.board(random() % layer.count);
      lessons.insert(lessons.end(), rival, rival + cells);
    }
  };
  const auto result =
      tile_beam(evaluator, start, {.width = match.width, .on_layer = draw_rivals}, control);
  if (!result.solved()) return {.lessons = {}, .expanded = result.counters.expanded};

  std::vector<std::uint8_t> board(start.begin(), start.end());
  auto move = result.path.begin();
  for (std::size_t at = 0; at < lessons.size(); at += cells * (1 + match.rivals), ++move) {
    std::swap(board[move->from], board[move->to]);
    std::ranges::copy(board, &lessons[at]);
  }
  return {std::move(lessons), result.cost, true, result.counters.expanded};
}

}  // namespace

Homes random_homes(const Puzzle& puzzle, std::mt19937_64& random) {
  Homes homes(puzzle.size.cells());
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

std::vector<Game> play(const Evaluator& evaluator, const Match& match, const Control& control) {
  Control alone;
  alone.limits = control.limits;
  alone.limits.nodes /= match.games;
  std::vector<Game> games(match.games);
  for_each_chunk(control, match.games, 1, [&](std::size_t i, std::size_t /*end*/) {
    games[i] = play_one(evaluator, match, match.first_seed + i, alone);
  });
  for (const Game& game : games) {
    if (!game.won) throw_if_reached(alone.limits, game.expanded);
  }
  return games;
}

}  // namespace loyd
