// Internal. An array that grows without ever holding two copies of itself.
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "engine/base/memory_budget.hpp"

namespace loyd {

/// Items lie in chunks of a huge page or two. The first chunk starts small and doubles, so
/// `push_back` may move items, as a vector's does.
template <class T>
class SegmentedVector {
 public:
  explicit SegmentedVector(MemoryBudget& budget) : budget_(budget) {}
  SegmentedVector(const SegmentedVector&) = delete;
  SegmentedVector& operator=(const SegmentedVector&) = delete;
  ~SegmentedVector() {
    if constexpr (!std::is_trivially_destructible_v<T>) {
      while (size_ > 0) pop_back();
    }
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] T& operator[](std::size_t i) { return chunks_[i / kChunk][i % kChunk]; }
  [[nodiscard]] const T& operator[](std::size_t i) const { return chunks_[i / kChunk][i % kChunk]; }
  [[nodiscard]] T& back() { return (*this)[size_ - 1]; }

  /// Throws Fault::limit when the budget is spent.
  void push_back(T item) {
    if (size_ == capacity_) grow();
    std::construct_at(&(*this)[size_], std::move(item));
    ++size_;
  }
  void pop_back() {
    assert(!empty());
    std::destroy_at(&(*this)[--size_]);
  }

 private:
  static constexpr std::size_t kChunk =
      std::bit_ceil((MemoryBlock::kLarge + sizeof(T) - 1) / sizeof(T));
  static constexpr std::size_t kFirst = kChunk < 64 ? kChunk : 64;

  [[gnu::noinline]] void grow() {
    const bool doubling = capacity_ > 0 && capacity_ < kChunk;
    const std::size_t items = capacity_ == 0 ? kFirst : std::min(2 * capacity_, kChunk);
    MemoryBlock block(items * sizeof(T), budget_);
    T* const chunk = block.as<T>();
    if (doubling) {
      std::uninitialized_move_n(chunks_[0], size_, chunk);
      std::destroy_n(chunks_[0], size_);
      blocks_[0] = std::move(block);
      chunks_[0] = chunk;
      capacity_ = items;
    } else {
      blocks_.push_back(std::move(block));
      chunks_.push_back(chunk);
      capacity_ += items;
    }
  }

  MemoryBudget& budget_;
  std::vector<MemoryBlock> blocks_;
  std::vector<T*> chunks_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace loyd
