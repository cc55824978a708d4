// Internal. The AVX2 version of PortableOps.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/base/cpu.hpp"
#include "heuristics/learned/vector_ops.hpp"

#if LOYD_HAS_AVX2
#include <immintrin.h>

namespace loyd::learned {

struct Avx2Ops {
  LOYD_AVX2 static void copy_chunk(const std::uint8_t* from, std::uint8_t* to) {
    store(to, load(from));
  }

  LOYD_AVX2 static void shift(const std::int16_t* sums, const HiddenUnits& shift,
                              std::int16_t* shifted) {
#pragma GCC unroll 4
    for (int i = 0; i < Model::kUnits; i += 16) {
      store(shifted + i, _mm256_add_epi16(load(sums + i), load(&shift.values[i])));
    }
  }

  LOYD_AVX2 static int output(const std::int16_t* sums, const HiddenUnits& shift,
                              const HiddenUnits& outputs) {
    __m256i total = _mm256_setzero_si256();
#pragma GCC unroll 4
    for (int i = 0; i < Model::kUnits; i += 16) {
      const __m256i units = _mm256_max_epi16(
          _mm256_add_epi16(load(sums + i), load(&shift.values[i])), _mm256_setzero_si256());
      total = _mm256_add_epi32(total, _mm256_madd_epi16(units, load(&outputs.values[i])));
    }
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
    half = _mm_add_epi32(half, _mm_shuffle_epi32(half, 0x4E));
    half = _mm_add_epi32(half, _mm_shuffle_epi32(half, 0xB1));
    return _mm_cvtsi128_si32(half) >> Model::kOutputShift;
  }

  LOYD_AVX2 static int conflicts(const std::uint8_t* board, const std::uint8_t* displacements,
                                 const Crossing& crossing, LineChange line_change,
                                 std::uint8_t tile) {
    const Crossing::Line& line = crossing.lines[static_cast<int>(line_change)];
    const __m256i tiles = _mm256_set1_epi8(static_cast<char>(tile));
    const __m256i mask = _mm256_set1_epi8(static_cast<char>(crossing.displacement_mask));
    const __m256i at_home = _mm256_set1_epi8(static_cast<char>(crossing.displacement_at_home));
    const auto in_part = [&](std::ptrdiff_t part) LOYD_AVX2 {
      const std::ptrdiff_t cell = crossing.first + (part * Crossing::kPart);
      const std::uint32_t in_home_line =
          equal(_mm256_and_si256(load(displacements + cell), mask), at_home);
      const std::uint32_t lesser = equal(_mm256_max_epu8(load(board + cell), tiles), tiles);
      const Crossing::Cells cells = line.parts[part];
      return _mm_popcnt_u32(cells.others & in_home_line & (lesser ^ cells.earlier));
    };
    int found = in_part(0);
    if (crossing.parts > 1) found += in_part(1);
    for (int part = 2; part < crossing.parts; ++part) found += in_part(part);
    return found * line.weight;
  }

  LOYD_AVX2 static std::uint64_t within(const Rank* ranks, int count, Rank low, Rank high) {
    const __m256i lows = _mm256_set1_epi64x(low);
    const __m256i highs = _mm256_set1_epi64x(high);
    std::uint64_t bits = 0;
    for (int i = 0; i < count; i += 4) {
      const __m256i four = load(ranks + i);
      const __m256i inside =
          _mm256_andnot_si256(_mm256_cmpgt_epi64(four, highs), _mm256_cmpgt_epi64(four, lows));
      bits |= static_cast<std::uint64_t>(_mm256_movemask_pd(_mm256_castsi256_pd(inside))) << i;
    }
    return bits & (~std::uint64_t{0} >> (64 - count));
  }

 private:
  LOYD_AVX2 static __m256i load(const void* from) {
    return _mm256_loadu_si256(static_cast<const __m256i*>(from));
  }
  LOYD_AVX2 static void store(void* to, __m256i value) {
    _mm256_storeu_si256(static_cast<__m256i*>(to), value);
  }
  LOYD_AVX2 static std::uint32_t equal(__m256i a, __m256i b) {
    return _mm256_movemask_epi8(_mm256_cmpeq_epi8(a, b));
  }
};

}  // namespace loyd::learned
#endif
