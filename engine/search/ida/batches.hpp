// Internal. The loop of a kernel that searches depth-first over batches of nodes.
//
// A table read takes over 100 ns when the next step waits for it, and about a tenth of that when
// many reads are in flight. So such a kernel takes a batch off its stack, generates all the
// children, and has its heuristic evaluate them together. The batch is topped up with further work
// units, so it stays full where subtrees are small.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "engine/search/ida/work_queue.hpp"

namespace loyd::ida {

template <class Node>
class NodeStack {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Adds `count` nodes on top, and returns their address for the caller to fill.
  Node* extend(std::size_t count) {
    if (size_ + count > nodes_.size()) nodes_.resize(2 * (size_ + count));
    return nodes_.data() + std::exchange(size_, size_ + count);
  }
  /// Removes and returns at most `count` nodes, which stay valid until the next `extend`.
  std::span<const Node> pop(std::size_t count) {
    count = std::min(count, size_);
    size_ -= count;
    return {nodes_.data() + size_, count};
  }
  /// Takes out every other node, which is about half of the work at each depth.
  std::vector<Node> split() {
    std::vector<Node> taken;
    for (std::size_t i = 0; i < size_; i += 2) {
      taken.push_back(nodes_[i]);
      if (i + 1 < size_) nodes_[i / 2] = nodes_[i + 1];
    }
    size_ /= 2;
    return taken;
  }

 private:
  std::vector<Node> nodes_;
  std::size_t size_ = 0;
};

/// Works until the iteration has nothing left for this thread. `push_unit(unit, stack)` puts a
/// frontier node on the stack. `expand(batch, stack)` puts there the children of up to `max_batch`
/// nodes that are within the bound, and returns false if the iteration has ended.
template <class K, class Admit, class Expand>
void search_in_batches(Worker<K>& worker, std::size_t max_batch, Admit push_unit, Expand expand) {
  using Node = K::Node;
  NodeStack<Node> stack;
  for (std::size_t turn = 0;; ++turn) {
    // A full batch is quickest for each node, but near a solution it expands nodes that a plain
    // depth-first search would never reach. So batches start small, and grow as the work goes on.
    const std::size_t size = std::min(max_batch, 16 + (turn / 64));
    while (stack.size() < size) {
      const Node* const unit = worker.next_unit();
      if (unit == nullptr) break;
      push_unit(*unit, stack);
    }
    if (stack.size() == 0) {
      const std::vector<Node> donation = worker.wait_for_donation();
      if (donation.empty()) return;
      std::ranges::copy(donation, stack.extend(donation.size()));
    }
    const std::span<const Node> batch = stack.pop(std::min<std::size_t>(size, worker.allowance()));
    if (batch.empty()) break;
    if (!expand(batch, stack)) return;
    if (worker.has_idle_peer() && stack.size() > size) worker.donate(stack.split());
  }
  while (worker.keeps_unsearched() && stack.size() > 0)
    worker.return_unsearched(stack.pop(1).front());
}

}  // namespace loyd::ida
