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
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "heuristics/pdb/pdb_lookup.hpp"

namespace loyd::pdb {

/// No pattern has more than `Tiles` tiles.
template <int Tiles>
class IndexerAvx2 {
 public:
  using Cells = std::array<std::uint8_t, 16>;

  template <int Lanes>
  LOYD_AVX2 static unsigned slide(const tiles::CellOfTile<Lanes>& parent, unsigned from, int blank,
                                  tiles::CellOfTile<Lanes>& child) {
    const __m256i cells = load(parent.cell);
    const __m256i source = _mm256_set1_epi8(static_cast<char>(from));
    const __m256i target = _mm256_set1_epi8(static_cast<char>(parent.cell[blank]));
    const __m256i tile = _mm256_cmpeq_epi8(cells, source);
    store(cells ^ ((tile | _mm256_cmpeq_epi8(cells, target)) & (source ^ target)), child.cell);
    return _tzcnt_u32(_mm256_movemask_epi8(tile));
  }

  /// Maps the cells of the lookup's tiles and of the blank onto the PDB's canonical board.
  template <class Layout>
  LOYD_AVX2 static void pick(const PdbLookup<Layout>& lookup,
                             const tiles::CellOfTile<Layout::kLanes>& board, Cells& picked) {
    const __m128i unused = load16(lookup.unused.data());
    const __m128i low_map = load16(lookup.to_table.data());
    auto* const out = reinterpret_cast<__m128i*>(picked.data());
    if constexpr (Layout::kLanes == 16) {
      const __m128i cells = _mm_shuffle_epi8(load16(board.cell.data()), load16(lookup.pick.data()));
      _mm_store_si128(out, _mm_shuffle_epi8(low_map, cells) | unused);
    } else {
      const __m256i halves = _mm256_shuffle_epi8(load(board.cell), load(lookup.pick));
      const __m128i cells = _mm256_castsi256_si128(halves) | _mm256_extracti128_si256(halves, 1);
      const __m128i low = _mm_shuffle_epi8(low_map, cells);
      const __m128i high = _mm_shuffle_epi8(load16(&lookup.to_table[16]), cells);
      _mm_store_si128(out, _mm_blendv_epi8(low, high, _mm_slli_epi16(cells, 3)) | unused);
    }
  }

  /// The entries of one chunk of probes arrive from memory while the next chunk is computed.
  template <class Layout>
  LOYD_AVX2 static void locate(Probes<Layout>& probes, std::size_t count) {
    for (std::size_t begin = 0; begin < count; begin += kChunk) {
      locate_chunk(probes, begin, std::min(kChunk, count - begin));
    }
  }

  template <class Layout>
  LOYD_AVX2 static std::size_t first_tight_sum(const PdbValue<Layout>& value) {
    const __m256i none = _mm256_set1_epi8(static_cast<char>(PdbValue<Layout>::kNoSlack));
    const unsigned tight = _mm256_movemask_epi8(_mm256_cmpeq_epi8(load(value.slack), none));
    return std::countr_zero(Layout::kSums == 32 ? tight : tight | (1U << (Layout::kSums % 32)));
  }

  template <class Layout>
  LOYD_AVX2 static bool reduce_slack(const PdbValue<Layout>& value,
                                     const TileLookups<Layout>& moved, Layout::LookupSet rising,
                                     PdbValue<Layout>& child) {
    const __m256i bit = load(moved.bit_of_sum);
    const __m256i byte = _mm256_shuffle_epi8(_mm256_set1_epi64x(static_cast<std::int64_t>(rising)),
                                             load(moved.byte_of_sum));
    const __m256i slack = _mm256_add_epi8(load(value.slack), _mm256_cmpeq_epi8(byte & bit, bit));
    store(slack, child.slack);
    // In a narrow layout, the lanes past the last sum hold -1.
    return _mm256_movemask_epi8(slack) == -1;
  }

 private:
  static constexpr std::size_t kGroup = 32;
  static constexpr std::size_t kChunk = 2 * kGroup;
  static_assert(Tiles <= kMaxPatternTiles);

  template <class Layout>
  LOYD_AVX2 static void locate_chunk(Probes<Layout>& probes, std::size_t begin, std::size_t count) {
    const Cells* const picked = &probes.cells[begin];
    const PdbLookup<Layout>* const* const lookups = &probes.lookups[begin];
    const std::uint8_t** const bytes = &probes.bytes[begin];
    std::uint8_t* const shifts = &probes.shifts[begin];
    alignas(32) std::array<std::uint32_t, kChunk> ranks;
    alignas(32) std::array<CellSet, kChunk> occupied;
    // The lanes past the last probe hold garbage, which is never used.
    for (std::size_t first = 0; first < count; first += kGroup) {
      __m256i cells[16];
      transpose(picked + first, cells);
      rank(cells, &ranks[first]);
      occupy<Layout::kLanes>(cells, &occupied[first]);
    }
    // The indexes of all pattern sizes differ in only two members, so the rest stay in registers.
    // Until a shape's record is read, the probe holds the record's address.
    ShapeIndex::Lookup index = lookups[0]->index;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) {
      index.high = lookups[i]->index.high;
      index.records = lookups[i]->index.records;
      __builtin_prefetch(bytes[i] = index.record(occupied[i]));
    }
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t shape = index.shape(bytes[i], picked[i][PdbLookup<Layout>::kBlankLane]);
      bytes[i] = lookups[i]->bits + (ranks[i] * lookups[i]->row_bytes) + (shape / 8);
      shifts[i] = shape;
    }
    // A loop of their own lets the most prefetches be in flight at once.
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) __builtin_prefetch(bytes[i]);
  }

  /// Loads 8, 16 or 32 bytes. The other lanes are 0.
  template <std::size_t Size>
  LOYD_AVX2 static __m256i load(const std::array<std::uint8_t, Size>& bytes) {
    if constexpr (Size == 32) {
      return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(bytes.data()));
    } else {
      const auto* const low = reinterpret_cast<const __m128i*>(bytes.data());
      return _mm256_zextsi128_si256(Size == 16 ? _mm_loadu_si128(low) : _mm_loadl_epi64(low));
    }
  }
  template <std::size_t Size>
  LOYD_AVX2 static void store(__m256i vector, std::array<std::uint8_t, Size>& bytes) {
    std::memcpy(bytes.data(), &vector, Size);
  }
  LOYD_AVX2 static __m128i load16(const std::uint8_t* bytes) {
    return _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes));
  }
  /// Looks up each byte of `index` in a 16-byte table, which is given as two words.
  LOYD_AVX2 static __m256i look_up(std::int64_t low, std::int64_t high, __m256i index) {
    return _mm256_shuffle_epi8(_mm256_setr_epi64x(low, high, low, high), index);
  }

  /// Sets cells[label] to that tile's cell in every node. The nodes alternate between the two
  /// 128-bit lanes in groups of four, so that widening to 32 bits restores their order. The
  /// compiler removes the unused rows.
  LOYD_AVX2 static void transpose(const Cells* group, __m256i (&cells)[16]) {
    const auto* const picked = reinterpret_cast<const __m128i*>(group);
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
                              std::uint32_t* out) {
    auto* const words = reinterpret_cast<__m256i*>(out);
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i) {
      const __m256i pairs = i % 2 == 0 ? _mm256_unpacklo_epi16(low[i / 2], high[i / 2])
                                       : _mm256_unpackhi_epi16(low[i / 2], high[i / 2]);
      _mm256_store_si256(
          words + i,
          scale == 0 ? pairs : _mm256_madd_epi16(pairs, _mm256_set1_epi32((scale << 16) | 1)));
    }
  }

  /// Computes `order_rank` for every node. So that each weight fits in a byte, positions 0 to 5 are
  /// summed with the weights p!, and positions 6 to 8 separately with the weights p! / 720.
  LOYD_AVX2 static void rank(const __m256i (&cells)[16], std::uint32_t* ranks) {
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
    widen(low, high, Tiles > 6 ? 720 : 0, ranks);
  }

  LOYD_AVX2 static __m256i interleave(__m256i first, __m256i second, int half) {
    return half == 0 ? _mm256_unpacklo_epi8(first, second) : _mm256_unpackhi_epi8(first, second);
  }

  /// Computes every node's set of occupied cells, one byte of the set at a time.
  template <int Lanes>
  LOYD_AVX2 static void occupy(const __m256i (&cells)[16], CellSet* occupied) {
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
          {interleave(bytes[2], bytes[3], 0), interleave(bytes[2], bytes[3], 1)}, 0, occupied);
  }
};

}  // namespace loyd::pdb

#endif
