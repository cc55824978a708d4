// Internal. Serializes the types of snapshot.hpp. Checkpoints hold these bytes, so any change
// needs a new version of the checkpoint format.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/base/serialization.hpp"
#include "engine/search/ida/snapshot.hpp"

namespace loyd {

void serialize(auto& archive, Counters& it) { archive(it.expanded, it.generated, it.lookups); }
void serialize(auto& archive, Iteration<int>& it) { archive(it.bound, it.counters); }

}  // namespace loyd

namespace loyd::ida {

/// Serializes the members of a list item other than its path, and returns the path.
MovePath& serialize_except_path(auto& /*archive*/, MovePath& path) { return path; }
MovePath& serialize_except_path(auto& archive, WorkUnit& unit) {
  archive(unit.slot);
  return unit.path;
}

/// Neighbouring paths in a list have long common prefixes, so the list is front-coded. Each path
/// is written as the number of moves that it shares with the previous path, and its other moves.
void serialize_paths(BinaryWriter& archive, auto& items) {
  archive(items.size());
  std::span<const std::uint16_t> previous;
  for (auto& item : items) {
    const MovePath& path = serialize_except_path(archive, item);
    const std::size_t shared = std::ranges::mismatch(path, previous).in1 - path.begin();
    archive(shared, path.size() - shared);
    for (const std::uint16_t move : std::span(path).subspan(shared)) archive(move);
    previous = path;
  }
}

void serialize_paths(BinaryReader& archive, auto& items) {
  std::size_t count = 0;
  archive(count);
  for (MovePath previous, suffix; items.size() < count;) {
    MovePath& path = serialize_except_path(archive, items.emplace_back());
    std::size_t shared = 0;
    archive(shared, suffix);
    archive.require(shared <= previous.size());
    previous.resize(shared);
    previous.insert(previous.end(), suffix.begin(), suffix.end());
    path = previous;
  }
}

void serialize(auto& archive, SubtreeDepth& it) { archive(it.slot, it.depth); }

void serialize(auto& archive, SearchOutcome& it) {
  archive(it.next_bound, it.goal, it.solutions);
  serialize_paths(archive, it.paths);
}

void serialize(auto& archive, WorkBatch& it) {
  archive(it.bound, it.node_limit);
  serialize_paths(archive, it.units);
}

void serialize(auto& archive, BatchResult& it) {
  archive(it.counters, it.outcome, it.depths);
  serialize_paths(archive, it.unsearched);
}

void serialize(auto& archive, Snapshot& it) {
  archive(it.bound, it.iterations, it.frontier_generated);
  serialize_paths(archive, it.frontier);
  archive(it.max_depths, it.begun, it.counters, it.outcome);
  serialize_paths(archive, it.partial_units);
  archive(it.slots);
}

}  // namespace loyd::ida
