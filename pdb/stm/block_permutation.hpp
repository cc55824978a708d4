// Internal. Applies a move that changes the tiles' order to a whole block of entries at once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/base/cpu.hpp"
#include "pdb/stm/order.hpp"

namespace loyd::pdb {

/// Returns the rank of the order that results from `rank` when the tile at position `from` moves to
/// position `to`, and the tiles in between shift by one position.
[[nodiscard]] std::uint32_t moved_rank(std::uint32_t rank, int from, int to);

/// The size of a block, plus padding that the vector code may read and write.
[[nodiscard]] std::size_t padded_block_bytes(int count);

/// A fixed permutation of a block's bits, whose cost does not depend on how many bits are set. A
/// move among positions 0 to 4 shuffles bits within each group of 120, which fits in one vector
/// lane. A move among positions 4 and higher copies runs of whole bytes. A move that crosses
/// position 4 does both in turn.
class BlockPermutation {
 public:
  BlockPermutation() = default;
  /// The permutation for `count` tiles, one of which moves from position `from` to a different
  /// position `to`.
  BlockPermutation(int count, int from, int to, Isa isa);

  /// Sets bit r of `out` to bit moved_rank(r, from, to) of `in`. All three blocks must be padded,
  /// and the padding of `out` is left undefined.
  void apply(const std::uint8_t* in, std::uint8_t* out, std::uint8_t* scratch) const;

 private:
  static constexpr int kGroupPositions = 5;
  static constexpr std::size_t kGroupBytes = 15;
  static_assert(8 * kGroupBytes == kFactorial[kGroupPositions] &&
                block_bytes(kMaxPatternTiles) <= 0xFFFF);
  using Lane = std::array<std::uint8_t, 16>;

  void plan_groups(int count, int from, int to);
  void plan_runs(int count, int from, int to);
  void shuffle_groups(const std::uint8_t* in, std::uint8_t* out) const;

  void shuffle_groups_avx2(const std::uint8_t* in, std::uint8_t* out) const;
  void move_runs(const std::uint8_t* in, std::uint8_t* out) const;

  Isa isa_ = Isa::portable;
  bool runs_first_ = false;

  std::size_t groups_ = 0;
  // For the vector code: bit b of each output byte is the bit source_bit_[b] of the input byte
  // source_byte_[b].
  std::array<Lane, 8> source_byte_{};
  std::array<Lane, 8> source_bit_{};
  // For the portable code: the output bits for each value of each input byte of a group.
  std::vector<std::array<std::array<std::uint64_t, 2>, 256>> spread_;

  std::size_t run_bytes_ = 0;
  std::vector<std::uint16_t> run_sources_;  // Byte offsets.
};

}  // namespace loyd::pdb
