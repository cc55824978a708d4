// Internal. Rebuilds nodes from their encoded paths.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/search/ida/kernel.hpp"

namespace loyd::ida {

/// Rebuilds a node by expanding each node on its path, so stored work never depends on the layout
/// of nodes. Paths share most of their moves, so the nodes along them are cached in a trie.
template <SerializableKernel K>
class PathReplayer {
 public:
  using Node = K::Node;

  PathReplayer(const K& kernel, Node root) : kernel_(kernel), root_(std::move(root)) {}

  /// Throws Fault::damaged if the path leaves the search tree.
  [[nodiscard]] Node node(const MovePath& path, std::uint32_t slot) {
    Node found = follow(path);
    found.slot = slot;
    return found;
  }

 private:
  static constexpr std::size_t kMaxCachedNodes = 1 << 17;

  struct TrieEntry {
    std::uint16_t move = 0;  // The move that leads to this node.
    std::uint16_t child_count = 0;
    std::uint32_t first_child = 0;  // This is 0 until the node is expanded.
  };

  Node follow(std::span<const std::uint16_t> path) {
    if (nodes_.empty() || nodes_.size() > kMaxCachedNodes) {
      nodes_.assign(1, root_);
      trie_.assign(1, {});
    }
    std::size_t at = 0;
    for (std::size_t i = 0; i < path.size(); ++i) {
      if constexpr (requires { K::kEncodedMoves; }) {
        if (i == K::kEncodedMoves) return kernel_.decode_deep(nodes_[at], path.subspan(i));
      }
      if (trie_[at].first_child == 0) expand(at);
      const auto children = std::span(trie_).subspan(trie_[at].first_child, trie_[at].child_count);
      const auto child = std::ranges::find(children, path[i], &TrieEntry::move);
      if (child == children.end()) throw_invalid_work_unit();
      at = &*child - trie_.data();
    }
    return nodes_[at];
  }

  void expand(std::size_t at) {
    const Node parent = nodes_[at];
    Counters uncounted;
    kernel_.branch({&parent, 1}, nodes_, uncounted);
    assert(std::in_range<std::uint16_t>(nodes_.size() - trie_.size()));
    trie_[at].first_child = trie_.size();
    trie_[at].child_count = nodes_.size() - trie_.size();
    while (trie_.size() < nodes_.size()) {
      trie_.push_back({.move = kernel_.encode(nodes_[trie_.size()]).back()});
    }
  }

  const K& kernel_;
  Node root_;
  std::vector<Node> nodes_;
  std::vector<TrieEntry> trie_;  // It has one entry for each of `nodes_`.
};

}  // namespace loyd::ida
