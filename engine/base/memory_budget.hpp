// Internal. Memory that is counted against a limit.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>
#include <vector>

#include "engine/base/error.hpp"
#include "engine/base/mapped_buffer.hpp"

namespace loyd {

/// The bytes that one thread's structures may hold.
class MemoryBudget {
 public:
  explicit MemoryBudget(std::size_t limit) : limit_(limit) {}

  /// Throws Fault::limit, and takes nothing, if that would pass the limit.
  void take(std::size_t bytes) {
    if (bytes > limit_ - used_) throw Error(Fault::limit, "the memory limit was reached");
    used_ += bytes;
    peak_ = std::max(peak_, used_);
  }
  void release(std::size_t bytes) { used_ -= bytes; }

  [[nodiscard]] std::size_t peak() const { return peak_; }

 private:
  std::size_t limit_;
  std::size_t used_ = 0;
  std::size_t peak_ = 0;
};

/// Zeroed bytes, aligned to a cache line. A large block is on huge pages, and goes straight back
/// to the system; a small one costs no system call.
class MemoryBlock {
 public:
  static constexpr std::size_t kLarge = std::size_t{2} << 20;

  MemoryBlock() = default;
  MemoryBlock(std::size_t bytes, MemoryBudget& budget) {
    budget.take(bytes);
    if (bytes >= kLarge) {
      pages_ = MappedBuffer::allocate(bytes);
    } else {
      lines_.resize((bytes + sizeof(Line) - 1) / sizeof(Line));
    }
    budget_ = &budget;
    bytes_ = bytes;
  }
  MemoryBlock(MemoryBlock&& other) noexcept { swap(other); }
  MemoryBlock& operator=(MemoryBlock&& other) noexcept {
    MemoryBlock(std::move(other)).swap(*this);
    return *this;
  }
  ~MemoryBlock() {
    if (budget_ != nullptr) budget_->release(bytes_);
  }

  template <class T>
  [[nodiscard]] T* as() {
    static_assert(alignof(T) <= alignof(Line));
    return static_cast<T*>(bytes_ >= kLarge ? static_cast<void*>(pages_.bytes().data())
                                            : static_cast<void*>(lines_.data()));
  }

 private:
  struct alignas(64) Line {
    std::array<std::byte, 64> bytes;
  };

  void swap(MemoryBlock& other) noexcept {
    std::swap(pages_, other.pages_);
    std::swap(lines_, other.lines_);
    std::swap(budget_, other.budget_);
    std::swap(bytes_, other.bytes_);
  }

  MappedBuffer pages_;
  std::vector<Line> lines_;
  MemoryBudget* budget_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace loyd
