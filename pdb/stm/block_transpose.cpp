#include "pdb/stm/block_transpose.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "engine/base/dispatch.hpp"
#include "engine/base/parallel/chunks.hpp"
#include "pdb/stm/bit_squares.hpp"
#include "pdb/stm/pattern_database.hpp"

namespace loyd::pdb {
namespace {

/// A cache line of the result.
using RowPart = std::uint64_t __attribute__((vector_size(64)));
constexpr std::size_t kShapesAcross = 8 * sizeof(RowPart);

/// Copies `bytes` bytes, which is at most `Most` and nearly always exactly `Most`.
template <std::size_t Most>
void copy_up_to(void* to, const void* from, std::size_t bytes) {
  bytes >= Most ? std::memcpy(to, from, Most) : std::memcpy(to, from, bytes);
}

/// Transposes up to `kShapesAcross` blocks into the rows at `out`, which are `row` bytes apart.
void transpose_strip(std::span<const std::uint8_t> blocks, int count, std::uint8_t* out,
                     std::size_t row) {
  const std::size_t orders = kFactorial[count];
  const std::size_t block = block_bytes(count);
  const std::size_t shapes = blocks.size() / block;
  for (std::size_t order = 0; order < orders; order += 64) {
    std::array<RowPart, 64> lines{};
    for (std::size_t i = 0; i < shapes; ++i) {
      // The bits past the end of a block land in lines that are not stored.
      const std::size_t at = (i * block) + (order / 8);
      std::uint64_t word = 0;
      copy_up_to<8>(&word, &blocks[at], blocks.size() - at);
      lines[i % 64][i / 64] = word;
    }
    transpose_squares(lines);
    for (std::size_t i = 0; i < std::min<std::size_t>(64, orders - order); ++i) {
      copy_up_to<64>(out + ((order + i) * row), &lines[i], row_bytes(shapes));
    }
  }
}

}  // namespace

MappedBuffer transpose_blocks(std::span<const std::uint8_t> blocks, int count,
                              const Control& control, Isa isa) {
  const std::size_t block = block_bytes(count);
  const std::size_t shapes = blocks.size() / block;
  MappedBuffer rows = MappedBuffer::allocate(kFactorial[count] * row_bytes(shapes));
  // Neighbouring strips share cache lines of the result, so a thread takes several.
  for_each_chunk(control, shapes, 4 * kShapesAcross, [&](std::size_t begin, std::size_t end) {
    for (; begin < end; begin += kShapesAcross) {
      const auto strip =
          blocks.subspan(begin * block, std::min(kShapesAcross, end - begin) * block);
      std::uint8_t* const out = &rows.bytes()[begin / 8];
      call_with(isa, [&] { transpose_strip(strip, count, out, row_bytes(shapes)); });
    }
  });
  return rows;
}

}  // namespace loyd::pdb
