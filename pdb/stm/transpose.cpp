#include "pdb/stm/transpose.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "engine/base/parallel/chunks.hpp"
#include "pdb/stm/bit_squares.hpp"
#include "pdb/stm/order.hpp"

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

}  // namespace

MappedBuffer transpose_blocks(std::span<const std::uint8_t> blocks, int count,
                              const Control& control) {
  const std::size_t orders = kFactorial[count];
  const std::size_t block = block_bytes(count);
  const std::size_t row = row_bytes(blocks.size() / block);
  MappedBuffer rows = MappedBuffer::allocate(orders * row);
  std::uint8_t* const out = rows.bytes().data();
  for_each_chunk(
      control, blocks.size() / block, kShapesAcross, [=](std::size_t begin, std::size_t end) {
        for (std::size_t order = 0; order < orders; order += 64) {
          std::array<RowPart, 64> lines{};
          for (std::size_t i = 0; i < end - begin; ++i) {
            std::uint64_t word = 0;
            copy_up_to<8>(&word, &blocks[((begin + i) * block) + (order / 8)], block - (order / 8));
            lines[i % 64][i / 64] = word;
          }
          transpose_squares(lines);
          for (std::size_t i = 0; i < std::min<std::size_t>(64, orders - order); ++i) {
            copy_up_to<64>(out + ((order + i) * row) + (begin / 8), &lines[i],
                           row_bytes(end - begin));
          }
        }
      });
  return rows;
}

}  // namespace loyd::pdb
