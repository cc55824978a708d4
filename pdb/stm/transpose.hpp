// Internal. Converts a PDB from one block for each shape to one row for each order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "engine/base/control.hpp"
#include "engine/base/mapped_buffer.hpp"

namespace loyd::pdb {

/// The bytes that hold one bit for each of `shapes` shapes.
[[nodiscard]] constexpr std::uint64_t row_bytes(std::uint64_t shapes) { return (shapes + 7) / 8; }

/// `blocks` has `block_bytes(count)` for each shape. Bit r of block s becomes bit s of row r, and
/// bits past the last shape are 0. Throws Fault::stopped.
[[nodiscard]] MappedBuffer transpose_blocks(std::span<const std::uint8_t> blocks, int count,
                                            const Control& control);

}  // namespace loyd::pdb
