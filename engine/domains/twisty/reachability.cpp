#include "engine/domains/twisty/reachability.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <utility>

#include "engine/base/limit_checker.hpp"
#include "engine/domains/twisty/state_set.hpp"

namespace loyd::twisty {
namespace {

/// The permutation that a state makes of some sorted colours.
Permutation action_of(const State& state, const std::vector<Point>& colours) {
  Permutation action;
  for (const Point colour : colours) {
    action.push_back(std::ranges::lower_bound(colours, state[colour]) - colours.begin());
  }
  return action;
}

}  // namespace

MembershipTest::MembershipTest(const Puzzle& puzzle, const Limits& limits)
    : goal_(puzzle.goal()), is_complete_(puzzle.illegal().empty()) {
  const Colouring& orbits = puzzle.orbits();
  std::vector<bool> splits_colours(puzzle.points());
  for (const Permutation& move : puzzle.moves()) {
    for (std::size_t x = 0; x < goal_.size(); ++x) {
      if (goal_[move[x]] != goal_[move[goal_[x]]]) splits_colours[orbits[x]] = true;
    }
  }
  std::vector<Point> colours;
  std::map<Point, std::vector<Point>> colours_by_orbit;
  for (std::size_t x = 0; x < goal_.size(); ++x) {
    if (splits_colours[orbits[x]]) continue;
    tested_points_.push_back(x);
    if (goal_[x] != x) continue;
    colours.push_back(x);
    colours_by_orbit[orbits[x]].push_back(x);
  }
  std::erase_if(colours, [&](Point x) { return colours_by_orbit[orbits[x]].size() == 1; });
  if (tested_points_.size() < goal_.size()) is_complete_ = false;
  if (colours.size() <= kMaxChainPoints) {
    add_action(puzzle, std::move(colours), limits);
    return;
  }
  is_complete_ = false;
  for (auto& [orbit, own] : colours_by_orbit) {
    if (own.size() <= kMaxChainPoints) add_action(puzzle, std::move(own), limits);
  }
}

void MembershipTest::add_action(const Puzzle& puzzle, std::vector<Point> colours,
                                const Limits& limits) {
  std::vector<Permutation> generators;
  for (const Permutation& move : puzzle.moves()) {
    generators.push_back(action_of(permuted(goal_, move), colours));
  }
  StabilizerChain chain(colours.size(), generators, limits);
  actions_.push_back({std::move(colours), std::move(chain)});
}

Solvability MembershipTest::operator()(const State& state) const {
  const auto splits_a_colour = [&](Point x) { return state[x] != state[goal_[x]]; };
  const auto is_outside = [&](const Action& action) {
    return !action.chain.contains(action_of(state, action.colours));
  };
  if (std::ranges::any_of(tested_points_, splits_a_colour) ||
      std::ranges::any_of(actions_, is_outside)) {
    return Solvability::unsolvable;
  }
  return is_complete_ ? Solvability::solvable : Solvability::unknown;
}

std::size_t MembershipTest::bytes() const {
  std::size_t sum = 2 * sizeof(Point) * goal_.size();
  for (const Action& action : actions_) sum += action.chain.bytes();
  return sum;
}

Solvability solvability_by_search(const Puzzle& puzzle, const State& start, std::size_t max_states,
                                  const Limits& limits) {
  const std::size_t width = sizeof(Point) * start.size();
  StateSet seen(width);
  const auto insert = [&](const State& state) {
    seen.insert({reinterpret_cast<const std::uint8_t*>(state.data()), width});
  };
  insert(start);
  LimitChecker checker(limits);
  State state = start;
  for (std::size_t i = 0; i < seen.size(); ++i) {
    std::memcpy(state.data(), seen[i].data(), width);
    if (state == puzzle.goal()) return Solvability::solvable;
    if (seen.size() >= max_states) return Solvability::unknown;
    checker.spend(puzzle.moves().size() * (32 + (width / 8)));
    for (const Permutation& move : puzzle.moves()) {
      if (const State child = permuted(state, move); puzzle.is_legal(child)) insert(child);
    }
  }
  return Solvability::unsolvable;
}

}  // namespace loyd::twisty
