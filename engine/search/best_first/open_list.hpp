// Internal. The nodes that wait to be expanded, in the order that an algorithm wants them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "engine/search/best_first/binary_heap.hpp"
#include "engine/search/best_first/bucket_queue.hpp"

namespace loyd::best_first {

enum class QueueKind : std::uint8_t { heap, buckets, oldest_first, newest_first };

/// The discipline is chosen at run time. The branch is always predicted, and the search is compiled
/// once instead of four times.
template <class Entry>
class OpenList {
 public:
  OpenList(QueueKind queue_kind, MemoryBudget& budget)
      : queue_kind_(queue_kind), heap_(budget), buckets_(budget), line_(budget) {}

  [[nodiscard]] bool empty() const {
    if (queue_kind_ == QueueKind::buckets) return buckets_.empty();
    return queue_kind_ == QueueKind::heap ? heap_.empty() : front_ == line_.size();
  }

  /// A node that is pushed twice may come out twice.
  void push(Entry entry) {
    if (queue_kind_ == QueueKind::buckets) return buckets_.push(std::move(entry));
    if (queue_kind_ == QueueKind::heap) return heap_.push(std::move(entry));
    line_.push_back(entry.id);
  }

  /// The disciplines that go by age keep only the node's number.
  Entry pop() {
    if (queue_kind_ == QueueKind::buckets) return buckets_.pop();
    if (queue_kind_ == QueueKind::heap) return heap_.pop();
    if (queue_kind_ == QueueKind::oldest_first) return bare(line_[front_++]);
    const NodeId id = line_.back();
    line_.pop_back();
    return bare(id);
  }

  /// Visits entries, first to last, until `visit` returns false.
  template <class Visit>
  void in_order(Visit visit) const {
    if (queue_kind_ == QueueKind::buckets) return buckets_.in_order(visit);
    if (queue_kind_ == QueueKind::heap) return heap_.in_order(visit);
    const bool forward = queue_kind_ == QueueKind::oldest_first;
    for (std::size_t i = front_; i < line_.size(); ++i) {
      if (!visit(bare(line_[forward ? i : line_.size() - 1 - i]))) return;
    }
  }

  /// `visit` always returns true.
  template <class Visit>
  void in_any_order(Visit visit) const {
    if (queue_kind_ == QueueKind::heap) return heap_.in_any_order(visit);
    in_order(visit);
  }

 private:
  static Entry bare(NodeId id) { return {.rank = 0, .h = {}, .id = id, .value = {}}; }

  QueueKind queue_kind_;
  BinaryHeap<Entry> heap_;
  BucketQueue<Entry> buckets_;
  SegmentedVector<NodeId> line_;
  std::size_t front_ = 0;
};

}  // namespace loyd::best_first
