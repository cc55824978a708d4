#include "pdb/stm/block_permutation.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>
#include <numeric>

#include "pdb/stm/order.hpp"

namespace loyd::pdb {
namespace {

/// Returns the rank after swapping the tiles at `position` and `position` + 1.
constexpr std::uint32_t swapped_rank(std::uint32_t rank, int position) {
  const std::uint32_t first_weight = kFactorial[position];
  const std::uint32_t second_weight = kFactorial[position + 1];
  const std::uint32_t first = rank / first_weight % (position + 1);
  const std::uint32_t second = rank / second_weight % (position + 2);
  rank -= (first * first_weight) + (second * second_weight);
  // The first tile has the larger label exactly when the second has the larger digit.
  if (second > first) return rank + ((second - 1) * first_weight) + (first * second_weight);
  return rank + (second * first_weight) + ((first + 1) * second_weight);
}

/// A swap of positions 4 and 5 keeps *runs* of 4! orders together.
constexpr std::uint32_t kRunOrders = kFactorial[kGroupPositions - 1];
constexpr std::size_t kRunBytes = kRunOrders / 8;

/// Returns the byte of a block that holds the order.
constexpr std::size_t byte_of_order(std::uint32_t rank) {
  return (rank / kGroupOrders * sizeof(Group)) + (rank % kGroupOrders / 8);
}

/// Calls `visit(output, input)` with the first bytes of each run that a swap moves.
void for_each_swapped_run(auto visit) {
  constexpr std::uint32_t kSectionOrders = kFactorial[kGroupPositions + 1];
#pragma GCC unroll 30
  for (std::uint32_t rank = 0; rank < kSectionOrders; rank += kRunOrders) {
    visit(byte_of_order(rank), byte_of_order(swapped_rank(rank, kGroupPositions - 1)));
  }
}

}  // namespace

std::uint32_t moved_rank(std::uint32_t rank, int from, int to) {
  for (; from < to; ++from) rank = swapped_rank(rank, from);
  for (; from > to; --from) rank = swapped_rank(rank, from - 1);
  return rank;
}

BlockPermutation::BlockPermutation(int count, int from, int to, Isa isa)
    : isa_(isa), groups_(block_groups(count)), rises_(from < to) {
  assert(std::max(from, to) < count);
  if (from == to) return;
  constexpr int kLast = kGroupPositions - 1;
  const auto [low, high] = std::minmax(from, to);
  if (low < kLast) plan_shuffle(count, std::min(from, kLast), std::min(to, kLast));
  if (low <= kLast && high > kLast) plan_swap();
  if (high > kLast + 1) plan_group_moves(std::max(from, kLast + 1), std::max(to, kLast + 1));
}

void BlockPermutation::plan_shuffle(int count, int from, int to) {
  shuffles_ = true;
  const std::uint32_t orders = kFactorial[std::min(count, kGroupPositions)];
  // An unused output bit copies the group's last bit, which is 0.
  for (Lane& lane : source_byte_) lane.fill(sizeof(Group) - 1);
  for (Lane& lane : source_bit_) lane.fill(0x80);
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

void BlockPermutation::plan_swap() {
  swaps_ = true;
  for (auto& lanes : swap_bytes_) {
    for (Lane& lane : lanes) lane.fill(sizeof(Group) - 1);
  }
  for_each_swapped_run([&](std::size_t output, std::size_t input) {
    Lane& lane = swap_bytes_[input / sizeof(Group)][output / sizeof(Group)];
    std::iota(&lane[output % sizeof(Group)], &lane[(output % sizeof(Group)) + kRunBytes],
              input % sizeof(Group));
  });
}

void BlockPermutation::plan_group_moves(int from, int to) {
  for (std::uint32_t group = 0; group < groups_; ++group) {
    const std::uint32_t rank = group * kGroupOrders;
    group_places_.push_back(moved_rank(rank, std::min(from, to), std::max(from, to)) /
                            kGroupOrders);
  }
}

void BlockPermutation::merge(std::span<const Edge> edges, const Group* sources,
                             Group* targets) const {
#if LOYD_HAS_AVX2
  if (isa_ == Isa::avx2) {
    if (groups_ == 1) {
      merge_groups_avx2(edges, sources, targets);
    } else if (shuffles_ || swaps_ || !group_places_.empty()) {
      merge_sections_avx2(edges, sources, targets);
    } else {
      merge_unmoved_avx2(edges, sources, targets);
    }
    return;
  }
#endif
  for (const Edge edge : edges) {
    merge_portable(sources + (edge.source * groups_), targets + (edge.target * groups_));
  }
}

void BlockPermutation::merge_portable(const Group* in, Group* out) const {
  const std::size_t groups = groups_;
  if (!swaps_ && group_places_.empty()) {
    for (std::size_t i = 0; i < groups; ++i) out[i] |= shuffles_ ? shuffled(in[i]) : in[i];
    return;
  }
  const auto place = [&](std::size_t i) { return group_places_.empty() ? i : group_places_[i]; };
  const auto shuffle = [&](const Group& group) { return shuffled(group); };
  for (std::size_t first = 0; first < groups; first += kSectionGroups) {
    Section section;
    for (std::size_t i = 0; i < kSectionGroups; ++i) {
      section[i] = in[rises_ ? place(first + i) : first + i];
    }
    if (swaps_ && rises_) section = swapped(section);
    if (shuffles_) std::ranges::transform(section, section.begin(), shuffle);
    if (swaps_ && !rises_) section = swapped(section);
    for (std::size_t i = 0; i < kSectionGroups; ++i) {
      out[rises_ ? first + i : place(first + i)] |= section[i];
    }
  }
}

Group BlockPermutation::shuffled(const Group& group) const {
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(&group);
  Group result{};
  for (std::size_t i = 0; i < spread_.size(); ++i) result |= spread_[i][bytes[i]];
  return result;
}

BlockPermutation::Section BlockPermutation::swapped(const Section& section) {
  Section result{};
  for_each_swapped_run([&](std::size_t output, std::size_t input) {
    std::memcpy(reinterpret_cast<std::uint8_t*>(result.data()) + output,
                reinterpret_cast<const std::uint8_t*>(section.data()) + input, kRunBytes);
  });
  return result;
}

}  // namespace loyd::pdb
