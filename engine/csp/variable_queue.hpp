// Internal. Which variable backtracking should assign next.
#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/base/limit_checker.hpp"

namespace loyd::csp {

/// Each variable has a key, and the least key is next; among equals, the lowest variable.
///
///     bit 63: assigned | bits 32 to 62: values left | bits 0 to 31: 2^32 - 1 - free neighbours
///
/// Keys change far more often than `next` is called. So a change only marks its block of 32 keys as
/// stale, and `next` updates a tournament tree above the stale blocks.
class VariableQueue {
 public:
  VariableQueue(std::uint32_t variables, std::uint32_t values, bool by_values, bool by_neighbours,
                LimitChecker& checker)
      : mask_(kAssigned | (by_values ? kAssigned - kValue : 0) | (by_neighbours ? kValue - 1 : 0)),
        leaves_(std::bit_ceil((variables / kBlock) + 1)) {
    checker.fill(keys_, variables, (values * kValue) + (kValue - 1));
    tree_.resize(2 * leaves_);
    is_stale_.resize(leaves_);
    for (std::uint32_t variable = 0; variable < variables; variable += kBlock) mark_stale(variable);
  }

  [[nodiscard]] bool assigned(std::uint32_t variable) const { return keys_[variable] >= kAssigned; }
  /// Never true of an assigned variable.
  [[nodiscard]] bool wiped_out(std::uint32_t variable) const { return keys_[variable] < kValue; }

  void toggle_assigned(std::uint32_t variable) { add(variable, kAssigned); }
  void add_values(std::uint32_t variable, std::int64_t count) { add(variable, count * kValue); }
  void add_neighbours(std::uint32_t variable, std::int64_t count) { add(variable, -count); }

  /// Some variable must be unassigned.
  [[nodiscard]] std::uint32_t next() {
    for (const std::uint32_t block : stale_) {
      is_stale_[block] = 0;
      Entry least;
      const std::uint32_t end = std::min<std::size_t>((block + 1) * kBlock, keys_.size());
      for (std::uint32_t variable = block * kBlock; variable < end; ++variable) {
        const std::uint64_t key = keys_[variable] & mask_;
        least = key < least.key ? Entry{key, variable} : least;
      }
      std::size_t node = leaves_ + block;
      for (tree_[node] = least; (node /= 2) > 0;) {
        tree_[node] = tree_[(2 * node) + (tree_[(2 * node) + 1].key < tree_[2 * node].key ? 1 : 0)];
      }
    }
    stale_.clear();
    assert(!assigned(tree_[1].variable));
    return tree_[1].variable;
  }

 private:
  static constexpr std::uint64_t kAssigned = std::uint64_t{1} << 63;
  static constexpr std::uint64_t kValue = std::uint64_t{1} << 32;
  static constexpr std::uint32_t kBlock = 32;

  struct Entry {
    std::uint64_t key = UINT64_MAX;
    std::uint32_t variable = 0;
  };

  void add(std::uint32_t variable, std::uint64_t amount) {
    keys_[variable] += amount;
    mark_stale(variable);
  }
  void mark_stale(std::uint32_t variable) {
    if (is_stale_[variable / kBlock] != 0) return;
    is_stale_[variable / kBlock] = 1;
    stale_.push_back(variable / kBlock);
  }

  std::uint64_t mask_;
  std::size_t leaves_;
  std::vector<std::uint64_t> keys_;
  std::vector<Entry> tree_;
  std::vector<std::uint16_t> is_stale_;
  std::vector<std::uint32_t> stale_;
};

}  // namespace loyd::csp
