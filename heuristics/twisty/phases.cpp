#include "heuristics/twisty/phases.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "engine/base/limit_reason.hpp"
#include "heuristics/twisty/partial_colourings.hpp"

namespace loyd::twisty {
namespace {

/// A phase of this many states takes about a second with small tables.
constexpr double kMaxPhaseStates = 1e14;
/// The two phases together may have this many times the states of the puzzle. Only one in so many
/// solutions of the first phase can then be completed.
constexpr double kMaxSurplusOfPhases = 4;
constexpr std::size_t kMaxSubgroupsTried = 256;

/// The puzzle with every power of its moves, as far as the limit on moves allows.
Puzzle with_all_powers(const Puzzle& puzzle, std::vector<MoveList>& spellings) {
  std::vector<Permutation> moves = puzzle.moves();
  const std::size_t own = moves.size();
  for (const std::uint16_t move : identity(own)) spellings.push_back({move});
  for (std::size_t i = 0; i < moves.size() && moves.size() + 2 <= kMaxMoves; ++i) {
    MoveList spelling = spellings[i];
    spelling.push_back(spelling.front());
    const Permutation power = permuted(moves[i], moves[spelling.front()]);
    if (std::ranges::is_sorted(power) || std::ranges::count(moves, power) > 0) continue;
    moves.push_back(power);
    spellings.push_back(spelling);
    if (power == inverse(power)) continue;
    moves.push_back(inverse(power));
    spellings.push_back(puzzle.reversed(spelling));
  }
  return {puzzle.slots(), std::move(moves), puzzle.goal()};
}

Puzzle with_moves(const Puzzle& puzzle, const MoveList& numbers) {
  std::vector<Permutation> moves;
  for (const std::uint16_t number : numbers) moves.push_back(puzzle.moves()[number]);
  return {puzzle.slots(), std::move(moves), puzzle.goal()};
}

MoveList moves_that_keep(const Colouring& colouring, const Puzzle& puzzle) {
  MoveList numbers = identity(puzzle.moves().size());
  std::erase_if(numbers, [&](std::uint16_t number) {
    return permuted(colouring, puzzle.moves()[number]) != colouring;
  });
  return numbers;
}

}  // namespace

std::optional<Phases> derive_phases(const DerivedPuzzle& derived, const Limits& limits) {
  constexpr std::size_t kRounds = 16;
  if (!derived.puzzle.illegal().empty()) return std::nullopt;
  const StateCounter counter(derived.puzzle);
  const double states = counter.count(derived.puzzle.goal());
  if (states > kMaxPhaseStates * kMaxPhaseStates) return std::nullopt;
  std::vector<MoveList> spellings;
  const DerivedPuzzle powers(with_all_powers(derived.puzzle, spellings));
  const Puzzle& puzzle = powers.puzzle;

  std::set<Colouring> tried;
  std::optional<Colouring> best;
  double least = kMaxPhaseStates;
  Random random(1);
  for (const Subgroup& symmetries : powers.symmetries.subgroups()) {
    for (const Colouring& colouring : subgroup_colourings(powers, symmetries, kRounds, random)) {
      throw_if_reached(limits);
      const double first = counter.count(colouring);
      if (first >= least || first * least < states) continue;
      if (tried.size() == kMaxSubgroupsTried || !tried.insert(colouring).second) continue;
      const Puzzle subgroup = with_moves(puzzle, moves_that_keep(colouring, puzzle));
      const double second = StateCounter(subgroup).count(subgroup.goal());
      if (second >= least || first * second > kMaxSurplusOfPhases * states ||
          first * second * kMaxSurplusOfPhases < states) {
        continue;
      }
      least = std::max(first, second);
      best = colouring;
    }
  }
  if (!best) return std::nullopt;
  MoveList second_moves = moves_that_keep(*best, puzzle);
  return Phases{Puzzle(puzzle.slots(), puzzle.moves(), *best), with_moves(puzzle, second_moves),
                std::move(spellings), std::move(second_moves)};
}

}  // namespace loyd::twisty
