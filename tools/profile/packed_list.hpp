// Internal. A compact list of integers, which is written and read in order.
#pragma once

#include <cstdint>
#include <deque>

namespace loyd::profile {

/// Each integer takes one byte for every seven bits (LEB128). A deque grows without copying itself.
class PackedList {
 public:
  class Reader {
   public:
    explicit Reader(const PackedList& list) : next_(list.bytes_.begin()) {}

    /// The list must have another integer.
    template <class T = std::uint64_t>
    T next() {
      std::uint64_t value = 0;
      for (int shift = 0;; shift += 7) {
        const std::uint64_t byte = *next_++;
        value |= (byte & 127) << shift;
        if (byte < 128) return static_cast<T>(value);
      }
    }

   private:
    std::deque<std::uint8_t>::const_iterator next_;
  };

  void add(std::uint64_t value) {
    for (; value >= 128; value >>= 7) bytes_.push_back(128 | (value & 127));
    bytes_.push_back(value);
  }

 private:
  std::deque<std::uint8_t> bytes_;
};

}  // namespace loyd::profile
