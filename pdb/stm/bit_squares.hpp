// Internal. Transposes square matrices of bits.
#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <type_traits>

namespace loyd::pdb {

/// `Row` is a vector of words of `Side` bits, so `rows` holds one square matrix in each lane. The
/// function swaps the off-diagonal quarters of every square, and then recurses into the quarters.
template <class Row, std::size_t Side, std::size_t Half = Side / 2>
void transpose_squares(std::array<Row, Side>& rows) {
  using Word = std::remove_reference_t<decltype(rows[0][0])>;
  constexpr Word kLowColumns = std::numeric_limits<Word>::max() / ((Word{1} << Half) + 1);
#pragma GCC unroll 64
  for (std::size_t i = 0; i < Side; ++i) {
    if ((i & Half) != 0) continue;
    const Row differing = ((rows[i] >> Half) ^ rows[i + Half]) & kLowColumns;
    rows[i + Half] ^= differing;
    rows[i] ^= differing << Half;
  }
  if constexpr (Half > 1) transpose_squares<Row, Side, Half / 2>(rows);
}

}  // namespace loyd::pdb
