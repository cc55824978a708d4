// Internal. Numbers byte strings of one length, in the order in which they are first inserted.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/hash.hpp"

namespace loyd::twisty {

/// The set is also the queue of a breadth-first search, which visits the numbers in order.
class StateSet {
 public:
  using Bytes = std::span<const std::uint8_t>;

  explicit StateSet(std::size_t width) : width_(width), buckets_(16, kEmpty) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  /// The bytes stay valid until the next insertion.
  [[nodiscard]] Bytes operator[](std::size_t number) const {
    return {states_.data() + (number * width_), width_};
  }

  /// Returns the number of the state, which is the former `size()` if the state is new.
  std::uint32_t insert(Bytes state) {
    if (2 * size_ >= buckets_.size()) grow();
    std::uint32_t& bucket = find(state);
    if (bucket == kEmpty) {
      states_.insert(states_.end(), state.begin(), state.end());
      bucket = size_++;
    }
    return bucket;
  }

 private:
  static constexpr std::uint32_t kEmpty = UINT32_MAX;

  std::uint32_t& find(Bytes state) {
    for (std::size_t at = hash_bytes(state);; ++at) {
      std::uint32_t& bucket = buckets_[at & (buckets_.size() - 1)];
      if (bucket == kEmpty || std::ranges::equal((*this)[bucket], state)) return bucket;
    }
  }

  void grow() {
    buckets_.assign(2 * buckets_.size(), kEmpty);
    for (std::size_t number = 0; number < size_; ++number) find((*this)[number]) = number;
  }

  std::size_t width_;
  std::size_t size_ = 0;
  std::vector<std::uint8_t> states_;
  std::vector<std::uint32_t> buckets_;
};

}  // namespace loyd::twisty
