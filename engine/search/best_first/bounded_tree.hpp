// Internal. The search tree of SMA*, which forgets its worst leaves to stay within its room.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory_resource>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "engine/search/containers/key.hpp"
#include "engine/search/cost.hpp"

namespace loyd::best_first {

/// A node remembers an f for each successor that is not in the tree: its own at first, and the
/// backed-up value once the successor has been forgotten. The least of those is the node's `f`, so
/// the least `f` in the tree bounds every solution that has not been ruled out.
template <Domain D, class Value>
class BoundedTree {
 public:
  using Cost = D::Cost;

  struct Successor {
    D::Move move;
    Cost f;  ///< kInfiniteCost while it is in the tree, and when nothing below it can be reached.
  };
  struct Node {
    D::State state;
    Value value;
    Cost g{};
    Cost f{};
    Node* parent = nullptr;
    std::size_t place = 0;  ///< Among the parent's successors.
    std::size_t depth = 0;
    std::vector<Successor> successors = {};
    std::size_t children = 0;  ///< In the tree.
    std::uint64_t serial = 0;
    bool goal = false;
    bool expanded = false;
  };
  /// The least f first, then the deepest, then the newest.
  struct Better {
    bool operator()(const Node* a, const Node* b) const {
      return std::tie(a->f, b->depth, b->serial) < std::tie(b->f, a->depth, a->serial);
    }
  };

  BoundedTree(const D& domain, std::size_t most_nodes, std::size_t most_bytes)
      : domain_(domain), most_nodes_(most_nodes), most_bytes_(most_bytes) {}

  /// The nodes whose f is finite, the best first.
  [[nodiscard]] const std::pmr::set<Node*, Better>& open() const { return open_; }
  [[nodiscard]] std::size_t peak_nodes() const { return pool_.size(); }
  [[nodiscard]] std::size_t peak_bytes() const { return peak_bytes_; }

  /// Forgets leaves until `node` fits, and adds it. Returns false if only its ancestors are left.
  bool add(Node node) {
    const std::size_t bytes = bytes_of(node);
    while (pool_.size() - free_.size() >= most_nodes_ || bytes_ + bytes > most_bytes_) {
      auto worst = leaves_.rbegin();
      if (worst != leaves_.rend() && *worst == node.parent) ++worst;
      if (worst == leaves_.rend()) return false;
      forget(**worst);
    }
    peak_bytes_ = std::max(peak_bytes_, bytes_ += bytes);
    if (free_.empty()) free_.push_back(&pool_.emplace_back());
    Node& added = *free_.back() = std::move(node);
    free_.pop_back();
    added.serial = ++serial_;
    enter(added);
    if (added.parent != nullptr) revise(*added.parent, added.place, kInfiniteCost<Cost>, 1);
    return true;
  }

  /// Notes that a successor is not worth making again.
  void rule_out(Node& parent, std::size_t place) { revise(parent, place, kInfiniteCost<Cost>, 0); }

 private:
  [[nodiscard]] std::size_t bytes_of(const Node& node) const {
    constexpr std::size_t kTwoSetEntries = 112;
    return sizeof(Node) + kTwoSetEntries + owned_bytes(key_of(domain_, node.state)) +
           (node.successors.capacity() * sizeof(Successor));
  }

  void enter(Node& node) {
    if (!node.goal) {
      node.f = kInfiniteCost<Cost>;
      for (const Successor& successor : node.successors) node.f = std::min(node.f, successor.f);
    }
    if (node.f != kInfiniteCost<Cost>) open_.insert(&node);
    if (node.children == 0) leaves_.insert(&node);
  }

  void leave(Node& node) {
    if (node.f != kInfiniteCost<Cost>) open_.erase(&node);
    if (node.children == 0) leaves_.erase(&node);
  }

  void revise(Node& parent, std::size_t place, Cost f, int more_children) {
    leave(parent);
    parent.successors[place].f = f;
    parent.children += more_children;
    enter(parent);
  }

  void forget(Node& leaf) {
    leave(leaf);
    revise(*leaf.parent, leaf.place, leaf.f, -1);
    bytes_ -= bytes_of(leaf);
    leaf = {};
    free_.push_back(&leaf);
  }

  const D& domain_;
  std::size_t most_nodes_;
  std::size_t most_bytes_;
  std::deque<Node> pool_;
  std::vector<Node*> free_;
  // The sets are never destroyed, and go with their arena: freeing a million entries one by one
  // would overrun a time limit.
  using Set = std::pmr::set<Node*, Better>;
  std::pmr::unsynchronized_pool_resource arena_;
  Set& open_ = *std::pmr::polymorphic_allocator<>(&arena_).new_object<Set>();
  Set& leaves_ = *std::pmr::polymorphic_allocator<>(&arena_).new_object<Set>();
  std::uint64_t serial_ = 0;
  std::size_t bytes_ = 0;
  std::size_t peak_bytes_ = 0;
};

}  // namespace loyd::best_first
