// Internal. The board representation of the batched search.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "engine/domains/tiles/puzzle.hpp"

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace loyd::tiles {

/// Holds each tile's cell in one byte, so that a single byte shuffle extracts a pattern. `Lanes` is
/// 16 or 32, and a lane past the end of the board holds its own index.
template <int Lanes>
struct CellOfTile {
  std::array<std::uint8_t, Lanes> cell;

  static CellOfTile of(const TileAtCell& homes) {
    CellOfTile places{};
    for (std::size_t i = 0; i < Lanes; ++i) places.cell[i < homes.size() ? homes[i] : i] = i;
    return places;
  }

  [[nodiscard]] unsigned tile_in_portable(unsigned wanted) const {
    return std::ranges::find(cell, wanted) - cell.begin();
  }

  [[nodiscard]] unsigned tile_in(unsigned wanted) const {
#if defined(__SSE2__)  // Part of every x86-64 processor.
    const __m128i key = _mm_set1_epi32(static_cast<int>(wanted * 0x01010101U));
    unsigned found = 0;
    for (int first = 0; first < Lanes; first += 16) {
      const __m128i part = _mm_loadu_si128(reinterpret_cast<const __m128i*>(&cell[first]));
      found |= static_cast<unsigned>(_mm_movemask_epi8(_mm_cmpeq_epi8(part, key))) << first;
    }
    return __builtin_ctz(found);
#else
    return tile_in_portable(wanted);
#endif
  }
};

}  // namespace loyd::tiles
