#include "engine/domains/twisty/puzzle.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "engine/base/hash.hpp"
#include "engine/base/serialization.hpp"

namespace loyd::twisty {

Puzzle::Puzzle(std::vector<Slot> slots, std::vector<Permutation> moves, Stickers solved,
               const std::vector<IllegalSticker>& illegal)
    : slots_(std::move(slots)),
      moves_(std::move(moves)),
      solved_(std::move(solved)),
      orbits_(identity(solved_.size())) {
  assert(solved_.size() <= kMaxPoints && moves_.size() <= kMaxMoves);
  for (const Slot& slot : slots_) slot_of_.insert(slot_of_.end(), slot.orientations, slot.first);
  assert(slot_of_.size() == solved_.size());
  for (const Permutation& move : moves_) {
    inverses_.push_back(std::ranges::find(moves_, inverse(move)) - moves_.begin());
    assert(inverses_.back() < moves_.size());
    merge_colours(orbits_, move);
  }
  goal_ = meet(solved_, orbits_);
  for (std::size_t x = 0; x < points(); ++x) {
    if (goal_[x] == x) homes_.push_back({orbits_[x], solved_[x], goal_[x]});
  }
  std::ranges::sort(homes_);

  BinaryWriter structure;
  structure(slot_of_, moves_, solved_);
  for (const auto& [point, colour] : illegal) {
    const std::optional<Point> home = home_of(colour, orbits_[point]);
    if (!home) continue;
    illegal_.push_back({point, *home});
    structure(point, *home);
  }
  digest_ = hash_bytes(std::span(structure.bytes));
}

std::optional<Point> Puzzle::home_of(std::uint16_t colour, Point orbit) const {
  const auto home = std::ranges::lower_bound(homes_, Home{orbit, colour, 0});
  if (home == homes_.end() || home->orbit != orbit || home->colour != colour) return std::nullopt;
  return home->point;
}

std::optional<State> Puzzle::state_of(const Stickers& stickers) const {
  assert(stickers.size() == points());
  State state(points());
  std::vector<int> surplus(points());
  for (std::size_t x = 0; x < points(); ++x) {
    const std::optional<Point> home = home_of(stickers[x], orbits_[x]);
    if (!home) return std::nullopt;
    ++surplus[state[x] = *home];
    --surplus[goal_[x]];
  }
  if (std::ranges::any_of(surplus, [](int count) { return count != 0; })) return std::nullopt;
  return state;
}

bool Puzzle::is_legal(const State& state) const {
  return std::ranges::none_of(
      illegal_, [&](const IllegalSticker& rule) { return state[rule.point] == rule.colour; });
}

bool Puzzle::solves(State state, std::span<const std::uint16_t> path) const {
  for (const std::uint16_t move : path) {
    if (move >= moves_.size()) return false;
    state = permuted(state, moves_[move]);
    if (!is_legal(state)) return false;
  }
  return state == goal_;
}

MoveList Puzzle::reversed(std::span<const std::uint16_t> path) const {
  MoveList undoing(path.rbegin(), path.rend());
  for (std::uint16_t& move : undoing) move = inverses_[move];
  return undoing;
}

MoveList Puzzle::simplified(std::span<const std::uint16_t> path) const {
  MoveList shorter;
  for (const std::uint16_t move : path) {
    shorter.push_back(move);
    while (shorter.size() >= 2) {
      const std::uint16_t first = shorter[shorter.size() - 2];
      const auto both = std::ranges::find(moves_, permuted(moves_[first], moves_[shorter.back()]));
      if (both == moves_.end() && first != inverses_[shorter.back()]) break;
      shorter.resize(shorter.size() - 2);
      if (both != moves_.end()) shorter.push_back(both - moves_.begin());
    }
  }
  return shorter;
}

MoveList Puzzle::cliques() const {
  MoveList firsts;
  for (std::size_t move = 0, first = 0; move < moves_.size(); ++move) {
    for (std::size_t other = first; other < move && first < move; ++other) {
      const Permutation between = permuted(moves_[inverses_[other]], moves_[move]);
      if (std::ranges::find(moves_, between) == moves_.end()) first = move;
    }
    firsts.push_back(first);
  }
  return firsts;
}

}  // namespace loyd::twisty
