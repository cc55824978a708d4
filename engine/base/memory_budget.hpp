// Internal. Memory that is counted against a limit.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cassert>
#include <cstddef>
#include <memory>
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
  void release(std::size_t bytes) {
    assert(bytes <= used_);
    used_ -= bytes;
  }

  [[nodiscard]] std::size_t peak() const { return peak_; }

 private:
  std::size_t limit_;
  std::size_t used_ = 0;
  std::size_t peak_ = 0;
};

/// Zeroed bytes, aligned to a cache line. A large block lies on huge pages, and is returned to the
/// system when it is freed. A small block needs no system call.
class MemoryBlock {
 public:
  static constexpr std::size_t kLarge = std::size_t{2} << 20;

  MemoryBlock() = default;
  MemoryBlock(std::size_t bytes, MemoryBudget& budget) {
    budget.take(bytes);
    charge_ = {&budget, Release{bytes}};
    if (bytes >= kLarge) {
      pages_ = MappedBuffer::allocate(bytes);
    } else {
      lines_.resize((bytes + sizeof(Line) - 1) / sizeof(Line));
    }
  }

  template <class T>
  [[nodiscard]] T* as() {
    static_assert(alignof(T) <= alignof(Line));
    return static_cast<T*>(lines_.empty() ? static_cast<void*>(pages_.bytes().data())
                                          : static_cast<void*>(lines_.data()));
  }

 private:
  struct alignas(64) Line {
    std::array<std::byte, 64> bytes;
  };

  struct Release {
    std::size_t bytes;
    void operator()(MemoryBudget* budget) const { budget->release(bytes); }
  };

  std::unique_ptr<MemoryBudget, Release> charge_;  // Returns the bytes to the budget.
  MappedBuffer pages_;
  std::vector<Line> lines_;
};

/// Bytes that count in a MemoryLedger until the reservation is destroyed. It may outlive the
/// ledger.
class Reservation {
 public:
  Reservation() = default;
  Reservation(Reservation&& other) noexcept = default;
  Reservation& operator=(Reservation&& other) noexcept {
    std::swap(total_, other.total_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Reservation() {
    if (!total_) return;
    assert(*total_ >= bytes_);
    *total_ -= bytes_;
  }

  [[nodiscard]] std::size_t bytes() const { return total_ ? bytes_ : 0; }

 private:
  friend class MemoryLedger;

  std::shared_ptr<std::atomic<std::size_t>> total_;
  std::size_t bytes_ = 0;
};

/// Counts the memory that is reserved within a limit. Unlike a budget, a ledger is thread-safe.
class MemoryLedger {
 public:
  explicit MemoryLedger(std::size_t limit) : limit_(limit) {}

  [[nodiscard]] std::size_t limit() const { return limit_; }
  [[nodiscard]] std::size_t reserved() const { return *total_; }
  [[nodiscard]] std::size_t available() const { return limit_ - std::min(limit_, reserved()); }

  /// Never refuses, because it also counts memory that is already in use. Ask `available` first.
  [[nodiscard]] Reservation reserve(std::size_t bytes) {
    Reservation reservation;
    reservation.total_ = total_;
    reservation.bytes_ = bytes;
    *total_ += bytes;
    return reservation;
  }

 private:
  std::size_t limit_;
  std::shared_ptr<std::atomic<std::size_t>> total_ = std::make_shared<std::atomic<std::size_t>>(0);
};

}  // namespace loyd
