#include "pdb/twisty/coordinate.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "engine/base/hash.hpp"
#include "engine/base/limit_checker.hpp"
#include "engine/domains/twisty/state_set.hpp"

namespace loyd::twisty {
namespace {

/// Appends the transitions of the states in the order in which the search finds them.
StateSet enumerate_states(const DerivedPuzzle& derived, const Projection& projection,
                          const Subgroup& fold, std::vector<Transition>& transitions,
                          LimitChecker& checker) {
  constexpr Transition kUnknown{UINT32_MAX};
  const std::size_t moves = derived.puzzle.moves().size();
  const std::vector<std::uint8_t> inverses = inverses_in(derived.symmetries, fold);
  StateSet found(projection.width());
  found.insert(projection.goal());
  transitions.resize(moves, kUnknown);
  std::vector<std::uint8_t> child(projection.width());
  std::vector<std::uint8_t> least(projection.width());
  for (std::size_t value = 0; value < found.size(); ++value) {
    checker.spend(32 * moves);
    for (std::size_t move = 0; move < moves; ++move) {
      if (transitions[(value * moves) + move].bits != kUnknown.bits) continue;
      projection.apply(found[value], move, child);
      const std::size_t symmetry = projection.canonicalize(child, least);
      const std::uint32_t next = found.insert(least);
      if (next >= kMaxCoordinateValues) throw Error(Fault::limit, "a table has too many rows");
      transitions.resize(found.size() * moves, kUnknown);
      // The image of the inverse move leads back, which halves the work.
      const std::size_t back =
          derived.symmetries[fold[symmetry]].move[derived.puzzle.inverse_move(move)];
      transitions[(next * moves) + back] = Transition::of(value, inverses[symmetry]);
      transitions[(value * moves) + move] = Transition::of(next, symmetry);
    }
  }
  return found;
}

}  // namespace

std::vector<std::uint8_t> inverses_in(const SymmetryGroup& group, const Subgroup& fold) {
  std::vector<std::uint8_t> inverses;
  for (const std::uint8_t symmetry : fold) {
    inverses.push_back(std::ranges::find(fold, group.inverse(symmetry)) - fold.begin());
  }
  return inverses;
}

Coordinate::Coordinate(const DerivedPuzzle& derived, const Projection& projection,
                       const Subgroup& fold, std::size_t expected_values, const Limits& limits) {
  const std::size_t moves = derived.puzzle.moves().size();
  LimitChecker checker(limits);
  std::vector<Transition> unsorted;
  unsorted.reserve(expected_values * moves);
  const StateSet found = enumerate_states(derived, projection, fold, unsorted, checker);

  std::vector<std::pair<std::uint64_t, std::uint32_t>> order(found.size());
  for (std::size_t i = 0; i < order.size(); ++i) order[i] = {hash_bytes(found[i]), i};
  std::ranges::sort(order);
  std::vector<std::uint32_t> value_of(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) value_of[order[i].second] = i;

  hashes.reserve(order.size());
  states.reserve(order.size() * projection.width());
  transitions.reserve(unsorted.size());
  for (const auto& [hash, number] : order) {
    checker.spend(4 * moves);
    if (!hashes.empty() && hashes.back() == hash) {
      throw std::logic_error("two states of a table have one hash, which is a bug in loyd");
    }
    hashes.push_back(hash);
    states.insert(states.end(), found[number].begin(), found[number].end());
    class_sizes.push_back(fold.size() / projection.stabilizer_size(found[number]));
    for (const Transition next : std::span(unsorted).subspan(number * moves, moves)) {
      transitions.push_back(Transition::of(value_of[next.value()], next.symmetry()));
    }
  }
}

}  // namespace loyd::twisty
