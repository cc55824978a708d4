// Internal. Applies a move to a whole block of entries at once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/cpu.hpp"
#include "pdb/stm/block.hpp"

namespace loyd::pdb {

/// Returns the rank of the order that results from `rank` when the tile at position `from` moves to
/// position `to`, and the tiles in between shift by one position.
[[nodiscard]] std::uint32_t moved_rank(std::uint32_t rank, int from, int to);

/// A fixed permutation of a block's bits, whose cost does not depend on how many bits are set. A
/// move has up to three parts:
///
/// - among positions 0 to 4, it *shuffles* the bits within each group;
/// - between positions 4 and 5, it *swaps* bytes within each *section* of six groups;
/// - among positions 5 and higher, it moves whole groups.
///
/// A section fits in three AVX2 registers, where it stays from the load to the OR.
class BlockPermutation {
 public:
  /// The permutation for `count` tiles, one of which moves from position `from` to position `to`.
  BlockPermutation(int count, int from, int to, Isa isa);

  /// For each edge, ORs bit moved_rank(r, from, to) of its block in `sources` into bit r of its
  /// block in `targets`.
  void merge(std::span<const Edge> edges, const Group* sources, Group* targets) const;

 private:
  static constexpr std::size_t kSectionGroups = kGroupPositions + 1;
  using Section = std::array<Group, kSectionGroups>;
  using Lane = std::array<std::uint8_t, sizeof(Group)>;

  void plan_shuffle(int count, int from, int to);
  void plan_swap();
  void plan_group_moves(int from, int to);

  void merge_portable(const Group* in, Group* out) const;
  [[nodiscard]] Group shuffled(const Group& group) const;
  [[nodiscard]] static Section swapped(const Section& section);

  class Avx2;
  void merge_groups_avx2(std::span<const Edge> edges, const Group* sources, Group* targets) const;
  void merge_unmoved_avx2(std::span<const Edge> edges, const Group* sources, Group* targets) const;
  void merge_sections_avx2(std::span<const Edge> edges, const Group* sources, Group* targets) const;

  Isa isa_;
  std::size_t groups_;
  // If the tile moves to a higher position, the parts apply to the source in the order: group
  // moves, swap, shuffle. Otherwise, they apply in the opposite order.
  bool rises_;
  bool shuffles_ = false;
  bool swaps_ = false;

  // For the vector code: bit b of each output byte is the bit source_bit_[b] of the input byte
  // source_byte_[b].
  std::array<Lane, 8> source_byte_{};
  std::array<Lane, 8> source_bit_{};
  // For the portable code: the output bits for each value of each input byte of a group.
  std::vector<std::array<Group, 256>> spread_;

  // For the vector code: swap_bytes_[i][j] picks the bytes that group j takes from group i.
  std::array<std::array<Lane, kSectionGroups>, kSectionGroups> swap_bytes_{};

  // Where each group is read from if the tile rises, and written to otherwise. It is empty if no
  // groups move.
  std::vector<std::uint16_t> group_places_;
};

}  // namespace loyd::pdb
