#include "pdb/stm/block_permutation.hpp"

#if LOYD_HAS_AVX2
#include <immintrin.h>

#include <algorithm>

namespace loyd::pdb {

/// The parts of a permutation, on registers that each hold two groups.
class BlockPermutation::Avx2 {
 public:
  static constexpr std::size_t kPairs = kSectionGroups / 2;
  using Pairs = __m256i[kPairs];

  LOYD_AVX2 static __m256i load(const void* pair) {
    return _mm256_loadu_si256(static_cast<const __m256i*>(pair));
  }
  LOYD_AVX2 static __m256i load(const void* low, const void* high) {
    return _mm256_loadu2_m128i(static_cast<const __m128i*>(high), static_cast<const __m128i*>(low));
  }
  LOYD_AVX2 static void merge(__m256i pair, Group* out) {
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(out), _mm256_or_si256(load(out), pair));
  }
  LOYD_AVX2 static void merge(__m256i pair, Group& low, Group& high) {
    low |= reinterpret_cast<Group>(_mm256_castsi256_si128(pair));
    high |= reinterpret_cast<Group>(_mm256_extracti128_si256(pair, 1));
  }

  /// Calls `visit(in, out, first)` with the blocks of each edge, and each section's first group.
  LOYD_AVX2 static void for_each_section(std::size_t groups, std::span<const Edge> edges,
                                         const Group* sources, Group* targets, auto visit) {
    constexpr std::size_t kGroupsAhead = 72;
    const std::size_t edges_ahead = (kGroupsAhead + groups - 1) / groups;
    for (std::size_t i = 0; i < edges.size(); ++i) {
      const Group* const in = sources + (edges[i].source * groups);
      Group* const out = targets + (edges[i].target * groups);
      const std::size_t ahead = std::min(i + edges_ahead, edges.size() - 1);
      const Group* const later = sources + (edges[ahead].source * groups);
      for (std::size_t first = 0; first < groups; first += kSectionGroups) {
        __builtin_prefetch(later + first);
        __builtin_prefetch(later + first + kSectionGroups - 1);
        visit(in, out, first);
      }
    }
  }

  /// Shuffles `Count` registers. The average with 0 or 255 shifts a bit in at the top of a byte.
  template <std::size_t Count>
  LOYD_AVX2 static void shuffle(const BlockPermutation& plan, __m256i (&pairs)[Count]) {
    __m256i results[Count] = {};
#pragma GCC unroll 8
    for (std::size_t b = 0; b < 8; ++b) {
      const __m256i byte = twice(plan.source_byte_[b]);
      const __m256i bit = twice(plan.source_bit_[b]);
      for (std::size_t i = 0; i < Count; ++i) {
        const __m256i picked = _mm256_and_si256(_mm256_shuffle_epi8(pairs[i], byte), bit);
        results[i] = _mm256_avg_epu8(results[i], _mm256_cmpeq_epi8(picked, bit));
      }
    }
    for (std::size_t i = 0; i < Count; ++i) pairs[i] = results[i];
  }

  LOYD_AVX2 static void swap(const BlockPermutation& plan, Pairs& pairs) {
    Pairs results = {};
#pragma GCC unroll 6
    for (std::size_t from = 0; from < kSectionGroups; ++from) {
      const __m256i pair = pairs[from / 2];
      const __m256i group = from % 2 == 0 ? _mm256_permute2x128_si256(pair, pair, 0x00)
                                          : _mm256_permute2x128_si256(pair, pair, 0x11);
      for (std::size_t i = 0; i < kPairs; ++i) {
        const __m256i picked = _mm256_shuffle_epi8(group, load(&plan.swap_bytes_[from][2 * i]));
        results[i] = _mm256_or_si256(results[i], picked);
      }
    }
    for (std::size_t i = 0; i < kPairs; ++i) pairs[i] = results[i];
  }

 private:
  LOYD_AVX2 static __m256i twice(const Lane& lane) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(&lane)));
  }
};

// A register holds the blocks of two edges. An odd last edge is merged twice, which does no harm.
LOYD_AVX2_ENTRY void BlockPermutation::merge_groups_avx2(std::span<const Edge> edges,
                                                         const Group* sources,
                                                         Group* __restrict targets) const {
  if (!shuffles_) {
    for (const Edge edge : edges) targets[edge.target] |= sources[edge.source];
    return;
  }
  for (std::size_t i = 0; i < edges.size(); i += 2) {
    const Edge first = edges[i];
    const Edge second = edges[i + 1 < edges.size() ? i + 1 : i];
    __m256i pair[] = {Avx2::load(&sources[first.source], &sources[second.source])};
    Avx2::shuffle(*this, pair);
    Avx2::merge(pair[0], targets[first.target], targets[second.target]);
  }
}

LOYD_AVX2_ENTRY void BlockPermutation::merge_unmoved_avx2(std::span<const Edge> edges,
                                                          const Group* sources,
                                                          Group* targets) const {
  const auto merge_section = [](const Group* in, Group* out, std::size_t first) LOYD_AVX2 {
    for (std::size_t i = 0; i < kSectionGroups; i += 2) {
      Avx2::merge(Avx2::load(in + first + i), out + first + i);
    }
  };
  Avx2::for_each_section(groups_, edges, sources, targets, merge_section);
}

LOYD_AVX2_ENTRY void BlockPermutation::merge_sections_avx2(std::span<const Edge> edges,
                                                           const Group* sources,
                                                           Group* targets) const {
  const std::uint16_t* const places = group_places_.data();
  const bool gathers = rises_ && !group_places_.empty();
  const bool scatters = !rises_ && !group_places_.empty();
  const bool swaps_first = swaps_ && rises_;
  const bool swaps_last = swaps_ && !rises_;
  const bool shuffles = shuffles_;
  const auto merge_section = [&](const Group* in, Group* out, std::size_t first) LOYD_AVX2 {
    Avx2::Pairs pairs;
    for (std::size_t i = 0; i < Avx2::kPairs; ++i) {
      const std::size_t at = first + (2 * i);
      pairs[i] = gathers ? Avx2::load(in + places[at], in + places[at + 1]) : Avx2::load(in + at);
    }
    if (swaps_first) Avx2::swap(*this, pairs);
    if (shuffles) Avx2::shuffle(*this, pairs);
    if (swaps_last) Avx2::swap(*this, pairs);
    for (std::size_t i = 0; i < Avx2::kPairs; ++i) {
      const std::size_t at = first + (2 * i);
      scatters ? Avx2::merge(pairs[i], out[places[at]], out[places[at + 1]])
               : Avx2::merge(pairs[i], out + at);
    }
  };
  Avx2::for_each_section(groups_, edges, sources, targets, merge_section);
}

}  // namespace loyd::pdb
#endif
