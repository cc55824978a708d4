// Internal. Turns the builder's blocks into the rows of a PDB.
#pragma once

#include <cstdint>
#include <span>

#include "engine/base/control.hpp"
#include "engine/base/cpu.hpp"
#include "engine/base/mapped_buffer.hpp"

namespace loyd::pdb {

/// `blocks` has `block_bytes(count)` for each shape. Bit r of block s becomes bit s of row r, and
/// bits past the last shape are 0. Throws Fault::stopped.
[[nodiscard]] MappedBuffer transpose_blocks(std::span<const std::uint8_t> blocks, int count,
                                            const Control& control, Isa isa);

}  // namespace loyd::pdb
