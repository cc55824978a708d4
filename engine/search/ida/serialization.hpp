// Internal. Serializes the types of snapshot.hpp. Checkpoints hold these bytes, so any change
// needs a new version of the checkpoint format.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/serialization.hpp"
#include "engine/search/ida/snapshot.hpp"

namespace loyd {

void transfer(auto& wire, Counters& it) { wire(it.expanded, it.generated, it.lookups); }
void transfer(auto& wire, Iteration<int>& it) { wire(it.bound, it.counters); }

}  // namespace loyd

namespace loyd::ida {

/// Neighbouring paths in a list have long common prefixes, so the list is front-coded. Each path
/// is written as the number of moves that it shares with the previous path, and its other moves.
template <class Item, class PathOf>
struct FrontCodedPaths {
  std::vector<Item>& items;
  PathOf path_of;

  friend void transfer(WireWriter& wire, FrontCodedPaths& list) {
    wire(list.items.size());
    std::span<const std::uint16_t> previous;
    for (Item& item : list.items) {
      const MovePath& path = list.path_of(wire, item);
      const std::size_t shared = std::ranges::mismatch(path, previous).in1 - path.begin();
      wire(shared, path.size() - shared);
      for (const std::uint16_t move : std::span(path).subspan(shared)) wire(move);
      previous = path;
    }
  }

  friend void transfer(WireReader& wire, FrontCodedPaths& list) {
    std::size_t count = 0;
    wire(count);
    for (MovePath previous, suffix; list.items.size() < count;) {
      MovePath& path = list.path_of(wire, list.items.emplace_back());
      std::size_t shared = 0;
      wire(shared, suffix);
      wire.require(shared <= previous.size());
      previous.resize(shared);
      previous.insert(previous.end(), suffix.begin(), suffix.end());
      path = previous;
    }
  }
};

void transfer_paths(auto& wire, std::vector<MovePath>& paths) {
  const auto itself = [](auto& /*wire*/, MovePath& path) -> MovePath& { return path; };
  FrontCodedPaths<MovePath, decltype(itself)> list{paths, itself};
  wire(list);
}

void transfer_units(auto& wire, std::vector<WorkUnit>& units) {
  const auto after_slot = [](auto& same_wire, WorkUnit& unit) -> MovePath& {
    same_wire(unit.slot);
    return unit.path;
  };
  FrontCodedPaths<WorkUnit, decltype(after_slot)> list{units, after_slot};
  wire(list);
}

void transfer(auto& wire, SubtreeDepth& it) { wire(it.slot, it.depth); }

void transfer(auto& wire, SearchOutcome& it) {
  wire(it.next_bound, it.goal, it.solutions);
  transfer_paths(wire, it.paths);
}

void transfer(auto& wire, WorkBatch& it) {
  wire(it.bound, it.node_limit);
  transfer_units(wire, it.units);
}

void transfer(auto& wire, BatchResult& it) {
  wire(it.counters, it.outcome, it.depths);
  transfer_units(wire, it.unsearched);
}

void transfer(auto& wire, Snapshot& it) {
  wire(it.bound, it.iterations, it.frontier_generated);
  transfer_paths(wire, it.frontier);
  wire(it.max_depths, it.begun, it.counters, it.outcome);
  transfer_units(wire, it.partial_units);
  wire(it.slots);
}

}  // namespace loyd::ida
