// Internal. Fills the table of a partial goal's pattern.
#pragma once

#include <cstdint>

#include "engine/base/mapped_buffer.hpp"
#include "pdb/partial/abstract_space.hpp"

namespace loyd::partial {

/// The entries take a whole number of pairs of 64-bit words.
[[nodiscard]] constexpr std::uint64_t bytes_of_entries(std::uint64_t entries) {
  return (entries + 63) / 64 * 16;
}

/// Searches breadth-first from every goal state at once, on all the threads of the control. Beside
/// the table, it needs one bit for each entry. Throws Fault::stopped at a limit.
[[nodiscard]] MappedBuffer build_entries(const AbstractSpace& space, const Control& control);

}  // namespace loyd::partial
