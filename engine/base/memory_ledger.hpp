// Internal. Counts the memory that is set aside within a limit.
#pragma once

#include <algorithm>
#include <atomic>
#include <cassert>
#include <cstddef>
#include <memory>
#include <utility>

namespace loyd {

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

/// Threads may share a ledger.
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
