#include "pdb/stm/block_permutation.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>

#include "pdb/stm/order.hpp"

#if LOYD_HAS_AVX2
#include <immintrin.h>
#endif

namespace loyd::pdb {
namespace {

/// Returns the rank after swapping the tiles at `position` and `position` + 1.
std::uint32_t swapped_rank(std::uint32_t rank, int position) {
  const std::uint32_t first_weight = kFactorial[position];
  const std::uint32_t second_weight = kFactorial[position + 1];
  const std::uint32_t first = rank / first_weight % (position + 1);
  const std::uint32_t second = rank / second_weight % (position + 2);
  rank -= (first * first_weight) + (second * second_weight);
  // The first tile has the larger label exactly when the second has the larger digit.
  if (second > first) return rank + ((second - 1) * first_weight) + (first * second_weight);
  return rank + (second * first_weight) + ((first + 1) * second_weight);
}

/// Copies `Copied` bytes for each run of `run_bytes`. The next run overwrites the excess.
template <std::size_t Copied>
void copy_runs(const std::vector<std::uint16_t>& sources, std::size_t run_bytes,
               const std::uint8_t* in, std::uint8_t* out) {
#pragma GCC unroll 6
  for (const std::uint16_t source : sources) {
    std::memcpy(out, in + source, Copied);
    out += run_bytes;
  }
}

}  // namespace

std::uint32_t moved_rank(std::uint32_t rank, int from, int to) {
  for (; from < to; ++from) rank = swapped_rank(rank, from);
  for (; from > to; --from) rank = swapped_rank(rank, from - 1);
  return rank;
}

std::size_t padded_block_bytes(int count) { return (block_bytes(count) + 32) / 32 * 32; }

BlockPermutation::BlockPermutation(int count, int from, int to, Isa isa)
    : isa_(count > kGroupPositions ? isa : Isa::portable), runs_first_(from < to) {
  assert(from != to && std::max(from, to) < count);
  const int low_from = std::min(from, kGroupPositions - 1);
  const int low_to = std::min(to, kGroupPositions - 1);
  const int high_from = std::max(from, kGroupPositions - 1);
  const int high_to = std::max(to, kGroupPositions - 1);
  if (low_from != low_to) plan_groups(count, low_from, low_to);
  if (high_from != high_to) plan_runs(count, high_from, high_to);
}

void BlockPermutation::plan_groups(int count, int from, int to) {
  const std::uint32_t orders = kFactorial[std::min(count, kGroupPositions)];
  groups_ = kFactorial[count] / orders;
  if (isa_ == Isa::portable) spread_.resize((orders + 7) / 8);
  for (std::uint32_t rank = 0; rank < orders; ++rank) {
    const std::uint32_t source = moved_rank(rank, from, to);
    source_byte_[rank % 8][rank / 8] = source / 8;
    source_bit_[rank % 8][rank / 8] = 1U << (source % 8);
    for (std::uint64_t value = 0; value < 256 && !spread_.empty(); ++value) {
      spread_[source / 8][value][rank / 64] |= ((value >> (source % 8)) & 1) << (rank % 64);
    }
  }
}

void BlockPermutation::plan_runs(int count, int from, int to) {
  const std::uint32_t run = kFactorial[std::min(from, to)];
  run_bytes_ = run / 8;
  assert(run % 8 == 0);
  for (std::uint32_t rank = 0; rank < kFactorial[count]; rank += run) {
    run_sources_.push_back(moved_rank(rank, from, to) / 8);
  }
}

void BlockPermutation::apply(const std::uint8_t* in, std::uint8_t* out,
                             std::uint8_t* scratch) const {
  if (run_sources_.empty()) {
    shuffle_groups(in, out);
  } else if (groups_ == 0) {
    move_runs(in, out);
  } else if (runs_first_) {
    move_runs(in, scratch);
    shuffle_groups(scratch, out);
  } else {
    shuffle_groups(in, scratch);
    move_runs(scratch, out);
  }
}

void BlockPermutation::move_runs(const std::uint8_t* in, std::uint8_t* out) const {
  if (run_bytes_ < 4) {
    copy_runs<4>(run_sources_, run_bytes_, in, out);
  } else if (run_bytes_ < 16) {
    copy_runs<16>(run_sources_, run_bytes_, in, out);
  } else {
    for (const std::uint16_t source : run_sources_) out = std::copy_n(in + source, run_bytes_, out);
  }
}

void BlockPermutation::shuffle_groups(const std::uint8_t* in, std::uint8_t* out) const {
#if LOYD_HAS_AVX2
  if (isa_ == Isa::avx2) {
    shuffle_groups_avx2(in, out);
    return;
  }
#endif

  for (std::size_t group = 0; group < groups_; ++group, in += kGroupBytes, out += kGroupBytes) {
    std::array<std::uint64_t, 2> bits{};
    for (std::size_t i = 0; i < spread_.size(); ++i) {
      bits[0] |= spread_[i][in[i]][0];
      bits[1] |= spread_[i][in[i]][1];
    }
    std::memcpy(out, bits.data(), sizeof bits);
  }
}

#if LOYD_HAS_AVX2
// Handles two groups at a time. A block of six or more tiles has an even number of groups.
LOYD_AVX2 void BlockPermutation::shuffle_groups_avx2(const std::uint8_t* in,
                                                     std::uint8_t* out) const {
  __m256i bytes[8];
  __m256i bits[8];
  for (int b = 0; b < 8; ++b) {
    const auto* const byte = reinterpret_cast<const __m128i*>(source_byte_[b].data());
    const auto* const bit = reinterpret_cast<const __m128i*>(source_bit_[b].data());
    bytes[b] = _mm256_loadu2_m128i(byte, byte);
    bits[b] = _mm256_loadu2_m128i(bit, bit);
  }
  const std::uint8_t* const end = in + (groups_ * kGroupBytes);
  for (; in != end; in += 2 * kGroupBytes, out += 2 * kGroupBytes) {
    const __m256i source = _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(in + kGroupBytes),
                                               reinterpret_cast<const __m128i*>(in));
    __m256i result = _mm256_setzero_si256();
    for (int b = 7; b >= 0; --b) {
      const __m256i picked = _mm256_and_si256(_mm256_shuffle_epi8(source, bytes[b]), bits[b]);
      result = _mm256_sub_epi8(_mm256_add_epi8(result, result), _mm256_cmpeq_epi8(picked, bits[b]));
    }
    _mm_storeu_si128(reinterpret_cast<__m128i*>(out), _mm256_castsi256_si128(result));
    _mm_storeu_si128(reinterpret_cast<__m128i*>(out + kGroupBytes),
                     _mm256_extracti128_si256(result, 1));
  }
}
#endif

}  // namespace loyd::pdb
