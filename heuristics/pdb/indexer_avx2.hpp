// Internal. Computes PDB indexes for 32 nodes at a time. It is the AVX2 version of IndexerPortable.
//
// A byte shuffle extracts the cells of the pattern's tiles from each node. A transposition then
// gives each tile a vector with one node in each byte. Ranking the permutation compares every pair
// of tiles, and in this form it costs only a few instructions per node.
#pragma once

#include "engine/base/cpu.hpp"

#if LOYD_HAS_AVX2

#include <immintrin.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "heuristics/pdb/pdb_lookup.hpp"

namespace loyd::pdb {

/// No pattern has more than `Tiles` tiles.
template <int Tiles>
class IndexerAvx2 {
 public:
  template <class Layout, class Node>
  LOYD_AVX2 static void compute_indexes(std::span<Probe<Layout>> probes, const Node* nodes) {
    Group group;  // Lanes past the last probe hold garbage, which is never used.
    for (std::size_t first = 0; first < probes.size(); first += kGroup) {
      const auto part = probes.subspan(first, std::min(kGroup, probes.size() - first));
      for (std::size_t i = 0; i < part.size(); ++i) {
        _mm_store_si128(reinterpret_cast<__m128i*>(&group.picked[i]),
                        pick(*part[i].lookup, nodes[part[i].node].board.cell));
      }
      __m256i cells[16];
      transpose(group, cells);
      rank(cells, group);
      occupy<Layout::kLanes>(cells, group);
      // The shape's record is prefetched too. Until it is read, the probe holds its address, the
      // rank and the blank's cell.
      for (std::size_t i = 0; i < part.size(); ++i) {
        part[i].byte = part[i].lookup->index.record(group.occupied[i]);
        __builtin_prefetch(part[i].byte);
        part[i].shift = (group.rank[i] << 8) | group.picked[i][PdbLookup<Layout>::kBlankLane];
      }
    }
    for (Probe<Layout>& probe : probes) {
      const PdbLookup<Layout>& lookup = *probe.lookup;
      const std::size_t shape = lookup.index.shape(probe.byte, probe.shift & 0xFF);
      probe.byte = lookup.bits + ((probe.shift >> 8) * lookup.row_bytes) + (shape / 8);
      probe.shift = shape % 8;
      __builtin_prefetch(probe.byte);
    }
  }

  template <std::size_t Sums>
  LOYD_AVX2 static bool reduce_slack(std::array<std::uint8_t, Sums>& slack,
                                     const std::array<std::uint8_t, Sums>& charge) {
    if constexpr (Sums == 32) {
      const __m256i left = _mm256_sub_epi8(load32(slack.data()), load32(charge.data()));
      _mm256_storeu_si256(reinterpret_cast<__m256i*>(slack.data()), left);
      return _mm256_movemask_epi8(left) == -1;
    } else {
      return IndexerPortable::reduce_slack(slack, charge);
    }
  }

 private:
  static constexpr std::size_t kGroup = 32;
  static_assert(Tiles <= kMaxPatternTiles &&
                kFactorial.back() < 1U << 24);  // Probe::shift holds a rank.

  struct alignas(32) Group {
    // Each node's cells, indexed by label.
    std::array<std::array<std::uint8_t, 16>, kGroup> picked;
    std::array<std::uint32_t, kGroup> rank;
    std::array<CellSet, kGroup> occupied;
  };

  LOYD_AVX2 static __m128i load16(const std::uint8_t* bytes) {
    return _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes));
  }
  LOYD_AVX2 static __m256i load32(const std::uint8_t* bytes) {
    return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(bytes));
  }
  /// Looks up each byte of `index` in a 16-byte table, which is given as two words.
  LOYD_AVX2 static __m256i look_up(std::int64_t low, std::int64_t high, __m256i index) {
    return _mm256_shuffle_epi8(_mm256_setr_epi64x(low, high, low, high), index);
  }

  /// Returns the cells of the lookup's tiles and of the blank, mapped onto the PDB's canonical
  /// board.
  template <class Layout>
  LOYD_AVX2 static __m128i pick(const PdbLookup<Layout>& lookup,
                                const std::array<std::uint8_t, Layout::kLanes>& board) {
    const __m128i unused = load16(lookup.unused.data());
    const __m128i low_map = load16(lookup.to_table.data());
    if constexpr (Layout::kLanes == 16) {
      const __m128i cells = _mm_shuffle_epi8(load16(board.data()), load16(lookup.pick.data()));
      return _mm_shuffle_epi8(low_map, cells) | unused;
    } else {
      const __m256i halves = _mm256_shuffle_epi8(load32(board.data()), load32(lookup.pick.data()));
      const __m128i cells = _mm256_castsi256_si128(halves) | _mm256_extracti128_si256(halves, 1);
      const __m128i low = _mm_shuffle_epi8(low_map, cells);
      const __m128i high = _mm_shuffle_epi8(load16(&lookup.to_table[16]), cells);
      return _mm_blendv_epi8(low, high, _mm_slli_epi16(cells, 3)) | unused;
    }
  }

  /// Sets cells[label] to that tile's cell in every node. The nodes alternate between the two
  /// 128-bit lanes in groups of four, so that widening to 32 bits restores their order. The
  /// compiler removes the unused rows.
  LOYD_AVX2 static void transpose(const Group& group, __m256i (&cells)[16]) {
    const auto* const picked = reinterpret_cast<const __m128i*>(group.picked.data());
#pragma GCC unroll 16
    for (int row = 0; row < 16; ++row) {
      const int node = (row / 4 * 8) + (row % 4);
      cells[row] = _mm256_loadu2_m128i(picked + node + 4, picked + node);
    }
#pragma GCC unroll 4
    for (int round = 0; round < 4; ++round) {
      __m256i mixed[16];
#pragma GCC unroll 8
      for (std::size_t row = 0; row < 8; ++row) {
        mixed[2 * row] = _mm256_unpacklo_epi8(cells[row], cells[row + 8]);
        mixed[(2 * row) + 1] = _mm256_unpackhi_epi8(cells[row], cells[row + 8]);
      }
#pragma GCC unroll 16
      for (int row = 0; row < 16; ++row) cells[row] = mixed[row];
    }
  }

  /// Combines 16-bit values into the 32 words of `out`, as `low` + `scale` * `high`. If `scale` is
  /// 0, it concatenates them instead.
  LOYD_AVX2 static void widen(const __m256i (&low)[2], const __m256i (&high)[2], int scale,
                              std::array<std::uint32_t, kGroup>& out) {
    auto* const words = reinterpret_cast<__m256i*>(out.data());
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) {
      const __m256i pairs = i % 2 == 0 ? _mm256_unpacklo_epi16(low[i / 2], high[i / 2])
                                       : _mm256_unpackhi_epi16(low[i / 2], high[i / 2]);
      words[i] =
          scale == 0 ? pairs : _mm256_madd_epi16(pairs, _mm256_set1_epi32((scale << 16) | 1));
    }
  }

  /// Computes `order_rank` for every node. So that each weight fits in a byte, positions 0 to 5 are
  /// summed with the weights p!, and positions 6 to 8 separately with the weights p! / 720.
  LOYD_AVX2 static void rank(const __m256i (&cells)[16], Group& group) {
    __m256i key[Tiles];
    __m256i digit[Tiles];
    __m256i position[Tiles];
#pragma GCC unroll 9
    for (int i = 0; i < Tiles; ++i) {
      key[i] = cells[i] ^ _mm256_set1_epi8(-128);
      digit[i] = _mm256_setzero_si256();
      position[i] = _mm256_set1_epi8(static_cast<char>(i));
    }
#pragma GCC unroll 9
    for (int i = 0; i < Tiles; ++i) {
#pragma GCC unroll 9
      for (int j = i + 1; j < Tiles; ++j) {
        const __m256i inverted = _mm256_cmpgt_epi8(key[i], key[j]);
        digit[i] = _mm256_sub_epi8(digit[i], inverted);
        position[j] = _mm256_add_epi8(position[j], inverted);
      }
      position[i] = _mm256_add_epi8(position[i], digit[i]);
    }
    __m256i low[2] = {};
    __m256i high[2] = {};
#pragma GCC unroll 8
    for (int step = 0; step < Tiles / 2 * 2; ++step) {  // The last label's digit is always 0.
      const int i = step / 2 * 2;
      const int half = step % 2;
      const __m256i digits = interleave(digit[i], digit[i + 1], half);
      const __m256i positions = interleave(position[i], position[i + 1], half);
      low[half] = _mm256_add_epi16(
          low[half], _mm256_maddubs_epi16(digits, look_up(0x0000'7818'0602'0101, 0, positions)));
      if constexpr (Tiles > 6) {
        high[half] = _mm256_add_epi16(
            high[half],
            _mm256_maddubs_epi16(digits, look_up(0x0701'0000'0000'0000, 56, positions)));
      }
    }
    widen(low, high, Tiles > 6 ? 720 : 0, group.rank);
  }

  LOYD_AVX2 static __m256i interleave(__m256i first, __m256i second, int half) {
    return half == 0 ? _mm256_unpacklo_epi8(first, second) : _mm256_unpackhi_epi8(first, second);
  }

  /// Computes every node's set of occupied cells, one byte of the set at a time.
  template <int Lanes>
  LOYD_AVX2 static void occupy(const __m256i (&cells)[16], Group& group) {
    constexpr auto kBits = static_cast<std::int64_t>(0x8040'2010'0804'0201);
    __m256i bytes[4] = {};
#pragma GCC unroll 9
    for (int i = 0; i < Tiles; ++i) {
      // An index with its top bit set gives 0.
      const __m256i low =
          Lanes == 16 ? cells[i] : _mm256_adds_epu8(cells[i], _mm256_set1_epi8(0x70));
      bytes[0] |= look_up(kBits, 0, low);
      bytes[1] |= look_up(0, kBits, low);
      if constexpr (Lanes > 16) {
        const __m256i high = _mm256_sub_epi8(cells[i], _mm256_set1_epi8(16));
        bytes[2] |= look_up(kBits, 0, high);
        bytes[3] |= look_up(0, kBits, high);
      }
    }
    widen({interleave(bytes[0], bytes[1], 0), interleave(bytes[0], bytes[1], 1)},
          {interleave(bytes[2], bytes[3], 0), interleave(bytes[2], bytes[3], 1)}, 0,
          group.occupied);
  }
};

}  // namespace loyd::pdb

#endif
