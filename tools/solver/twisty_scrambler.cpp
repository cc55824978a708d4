#include "tools/solver/twisty_scrambler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <utility>

#include "tools/solver/option_rules.hpp"
#include "tools/solver/twisty/twisty_solver.hpp"

namespace loyd {
namespace {

/// Whether `move`, with some of the last moves of `path` that commute with it, amounts to one move
/// or to none. U D U' is an example.
bool merges_with_path(const twisty::Puzzle& puzzle, const twisty::MoveList& path,
                      const twisty::Permutation& move) {
  constexpr int kMaxLookBack = 8;
  const auto is_short = [&](const twisty::Permutation& product) {
    return std::ranges::is_sorted(product) || std::ranges::count(puzzle.moves(), product) > 0;
  };
  twisty::Permutation run = move;
  for (const auto earlier : path | std::views::reverse | std::views::take(kMaxLookBack)) {
    const twisty::Permutation& other = puzzle.moves()[earlier];
    const twisty::Permutation pair = twisty::permuted(other, move);
    if (is_short(pair)) return true;
    if (pair != twisty::permuted(move, other)) break;
    run = twisty::permuted(other, run);
    if (is_short(run)) return true;
  }
  return false;
}

}  // namespace

TwistyScrambler::TwistyScrambler(TwistyPuzzle puzzle, std::uint64_t seed, SolveOptions options)
    : puzzle_(std::move(puzzle)), options_(std::move(options)), seed_(seed), random_(seed) {}

TwistyPosition TwistyScrambler::uniform(Solver& solver) {
  return solver::TwistySolver(context_of(solver), puzzle_.structure())
      .random_position(seed_, uniform_positions_++, options_);
}

TwistyPosition TwistyScrambler::walk(int moves) {
  if (moves < 0) throw Error(Fault::input, "a number of moves cannot be negative");
  TwistyPosition position{puzzle_.structure()->solved(), twisty::MoveList()};
  extend(position, moves, solver::limits_from_now(options_));
  return position;
}

/// A walk of n moves changes the distance by at most n, so the walks never pass `distance`.
TwistyPosition TwistyScrambler::at_distance(int distance, Solver& solver) {
  const Limits limits = solver::limits_from_now(options_);
  SolveOptions options = options_;
  options.deterministic = true;
  for (TwistyPosition position = walk(distance);;) {
    if (options.time_limit) options.time_limit = std::max(0.0, seconds_until(limits.deadline));
    const Solution solution = solver.solve(puzzle_, position, options);
    if (solution.status != Status::optimal || solution.stopped()) {
      throw Error(Fault::stopped,
                  fmt::format("found no position at distance {}: {}", distance, solution.reason));
    }
    position.scramble = puzzle_.structure()->reversed(solution.tiles);
    if (solution.length == distance) return position;
    if (limits.reached()) {
      throw Error(Fault::stopped,
                  fmt::format("found no position at distance {}, and there may be none: {}",
                              distance, limit_reason(limits, 0)));
    }
    extend(position, distance - solution.length, Limits{.stop = options.stop});
  }
}

void TwistyScrambler::extend(TwistyPosition& position, int moves, const Limits& limits) {
  const twisty::Puzzle& puzzle = *puzzle_.structure();
  twisty::State state = *puzzle.state_of(position.stickers);
  twisty::MoveList& path = *position.scramble;
  for (int made = 0; made < moves; ++made) {
    if (made % 1024 == 1023) throw_if_reached(limits);
    std::optional<std::uint16_t> chosen;
    // The moves are tried in random order, until one is legal and does not merge.
    for (twisty::MoveList untried = twisty::identity(puzzle.moves().size()); !untried.empty();) {
      std::swap(untried[random_.below(untried.size())], untried.back());
      const std::uint16_t move = untried.back();
      untried.pop_back();
      if (!puzzle.is_legal(twisty::permuted(state, puzzle.moves()[move]))) continue;
      chosen = move;
      if (!merges_with_path(puzzle, path, puzzle.moves()[move])) break;
    }
    if (!chosen)
      throw Error(Fault::input, "the puzzle has no legal move with which to scramble it");
    state = twisty::permuted(state, puzzle.moves()[*chosen]);
    path.push_back(*chosen);
  }
  position.stickers = puzzle.stickers_of(state);
}

}  // namespace loyd
