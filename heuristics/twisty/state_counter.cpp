#include "heuristics/twisty/state_counter.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "engine/domains/twisty/stabilizer_chain.hpp"

namespace loyd::twisty {
namespace {

/// The order of an orbit's group takes about a millisecond to find for this many points.
constexpr std::size_t kMaxPointsForOrder = 48;
/// Larger counts are all far too large for a table, and must not overflow when multiplied.
constexpr double kMaxCount = 1e150;

bool is_even_permutation(const Permutation& move, const Puzzle& puzzle,
                         const std::vector<Slot>& slots) {
  std::vector<bool> seen(move.size());
  std::size_t cycles = 0;
  for (const Slot& slot : slots) {
    cycles += seen[slot.first] ? 0 : 1;
    for (Point x = slot.first; !seen[x]; x = puzzle.slot_of()[move[x]]) seen[x] = true;
  }
  return (slots.size() - cycles) % 2 == 0;
}

void find_invariants(StateCounter::PieceOrbit& orbit, const Puzzle& puzzle) {
  const auto [first, sides] = orbit.slots.front();
  const auto own = std::span(puzzle.orbits()).subspan(first, sides);
  orbit.orientations = std::ranges::count(own, own.front());
  std::size_t divisor = sides;
  std::vector<Permutation> actions;
  for (const Permutation& move : puzzle.moves()) {
    std::size_t twist = 0;
    for (const Slot& slot : orbit.slots) {
      twist += move[slot.first] - puzzle.slot_of()[move[slot.first]];
    }
    divisor = std::gcd(divisor, twist);
    orbit.is_even = orbit.is_even && is_even_permutation(move, puzzle, orbit.slots);
    if (orbit.points.size() > kMaxPointsForOrder) continue;
    Permutation& action = actions.emplace_back();
    for (const Point x : orbit.points) {
      action.push_back(std::ranges::lower_bound(orbit.points, move[x]) - orbit.points.begin());
    }
  }
  // The sum of the twists stays the same modulo `divisor`. A factor of sides / orientations in that
  // divisor rules out nothing, because no single piece can be twisted by less.
  orbit.twist_sums = std::max<std::size_t>(1, divisor * orbit.orientations / sides);
  if (!actions.empty()) orbit.group_order = StabilizerChain(orbit.points.size(), actions).order();
}

}  // namespace

StateCounter::StateCounter(const Puzzle& puzzle) {
  Colouring connected = puzzle.orbits();
  merge_colours(connected, puzzle.slot_of());
  std::map<Point, PieceOrbit> found;
  for (const Slot& slot : puzzle.slots()) {
    PieceOrbit& orbit = found[connected[slot.first]];
    orbit.slots.push_back(slot);
    for (std::size_t i = 0; i < slot.orientations; ++i) orbit.points.push_back(slot.first + i);
  }
  for (auto& [least, orbit] : found) {
    if (std::ranges::all_of(orbit.points, [&](Point x) { return puzzle.orbits()[x] == x; }))
      continue;
    find_invariants(orbit, puzzle);
    orbits_.push_back(std::move(orbit));
  }
}

double StateCounter::count(const PieceOrbit& orbit, const Colouring& colouring) {
  std::vector<Point> kinds;  // Pieces look alike if they have the same least colour.
  kinds.reserve(orbit.slots.size());
  double states = 1;
  std::size_t twist_sums = orbit.twist_sums;
  for (const Slot& slot : orbit.slots) {
    const auto colours = std::span(colouring).subspan(slot.first, slot.orientations);
    std::size_t period = 1;
    while (period < colours.size() && colours[period] != colours.front()) ++period;
    const std::size_t appearances = period * orbit.orientations / slot.orientations;
    // A twist that leaves a piece looking the same hides that much of the sum.
    twist_sums = std::gcd(twist_sums, appearances);
    states = std::min(states * static_cast<double>(appearances), kMaxCount);
    kinds.push_back(*std::ranges::min_element(colours));
  }
  std::ranges::sort(kinds);
  bool are_distinct = kinds.size() > 1;
  for (std::size_t i = 1, alike = 1; i < kinds.size(); ++i) {
    alike = kinds[i] == kinds[i - 1] ? alike + 1 : 1;
    are_distinct = are_distinct && alike == 1;
    states = std::min(states * static_cast<double>(i + 1) / static_cast<double>(alike), kMaxCount);
  }
  states /= static_cast<double>(twist_sums) * (orbit.is_even && are_distinct ? 2 : 1);
  return std::min(std::round(states), orbit.group_order);
}

double StateCounter::count(const Colouring& colouring) const {
  double states = 1;
  for (const PieceOrbit& orbit : orbits_) {
    states = std::min(states * count(orbit, colouring), kMaxCount);
  }
  return states;
}

}  // namespace loyd::twisty
