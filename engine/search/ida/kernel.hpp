// Internal. The contract between the IDA* driver and the depth-first searches under it.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/error.hpp"
#include "engine/base/result.hpp"

namespace loyd::ida {

template <class K>
class Worker;

/// The moves from the root of a search to one of its nodes, each encoded in 16 bits.
using MovePath = std::vector<std::uint16_t>;

/// A kernel searches subtrees. The driver chooses the subtrees, the bound and the threads.
///
/// A `Node` is self-contained and holds the moves that lead to it, so any node can be a work unit.
/// Its `slot` is the index of the frontier node that it descends from, and is set by the driver.
///
///  - `f_value(node)` is g + h, and `depth(node)` counts the moves from the root.
///  - `is_goal(node)` says whether the node is a goal.
///  - `branch(parents, children, counters)` appends every child, whatever its f-value.
///  - `search(worker)` searches the units that the worker supplies, until none is left.
///    Many threads call it at once, each with its own worker.
template <class K>
concept Kernel =
    requires(K& kernel, const K::Node& node, std::span<const typename K::Node> parents,
             std::vector<typename K::Node>& children, Counters& counters, Worker<K>& worker) {
      { kernel.f_value(node) } -> std::same_as<typename K::Cost>;
      { kernel.depth(node) } -> std::convertible_to<std::uint32_t>;
      { kernel.is_goal(node) } -> std::same_as<bool>;
      { node.slot } -> std::convertible_to<std::uint32_t>;
      kernel.branch(parents, children, counters);
      kernel.search(worker);
    };

/// A kernel whose work units can be written to a file or sent to another process.
///
/// `encode(node)` gives the encoding of the node's parent and one more word. If a node stores only
/// its first `K::kEncodedMoves` moves, the encoding of a deeper node continues with words from
/// which `decode_deep(ancestor, words)` rebuilds that node.
template <class K>
concept SerializableKernel =
    Kernel<K> && std::same_as<typename K::Cost, int> && requires(K& kernel, const K::Node& node) {
      { kernel.encode(node) } -> std::same_as<MovePath>;
    };

[[noreturn]] inline void throw_invalid_work_unit() {
  throw Error(Fault::damaged, "a saved work unit is not part of this search");
}

}  // namespace loyd::ida
