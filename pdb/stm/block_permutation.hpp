// Internal. Carries a whole block of orders across a move that changes a tile's place.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/base/cpu.hpp"

namespace loyd::pdb {

/// A block with room for the vector code to read and write a little past its end.
[[nodiscard]] std::size_t padded_block_bytes(int count);

/// A fixed permutation of the bits of a block, at a cost that does not depend on how many are set.
/// Among places 0 to 4 it shuffles bits inside each group of 120, which fits one vector lane. Among
/// places 4 and up it moves runs of whole bytes. A move that crosses place 4 is one, then the
/// other.
class BlockPermutation {
 public:
  BlockPermutation() = default;
  /// For `count` tiles, of which one goes from place `from` to a different place `to`.
  BlockPermutation(int count, int from, int to, Isa isa);

  /// Sets bit r of `out` to bit moved_rank(r, from, to) of `in`. All three blocks are padded, and
  /// the padding of `out` is left with junk.
  void apply(const std::uint8_t* in, std::uint8_t* out, std::uint8_t* scratch) const;

 private:
  static constexpr int kGroupPlaces = 5;
  static constexpr std::size_t kGroupBytes = 15;
  using Lane = std::array<std::uint8_t, 16>;

  void plan_groups(int count, int from, int to);
  void plan_runs(int count, int from, int to);
  void shuffle_groups(const std::uint8_t* in, std::uint8_t* out) const;
  void shuffle_groups_portable(const std::uint8_t* in, std::uint8_t* out) const;
  void shuffle_groups_avx2(const std::uint8_t* in, std::uint8_t* out) const;
  void move_runs(const std::uint8_t* in, std::uint8_t* out) const;

  Isa isa_ = Isa::portable;
  bool runs_first_ = false;

  std::size_t groups_ = 0;
  // For the vector code: bit b of each byte comes from source_byte_[b] under source_bit_[b].
  std::array<Lane, 8> source_byte_{};
  std::array<Lane, 8> source_bit_{};
  // For the portable code: what each value of each byte of a group becomes.
  std::vector<std::array<std::array<std::uint64_t, 2>, 256>> spread_;

  std::size_t run_bytes_ = 0;
  std::vector<std::uint16_t> run_sources_;  // Byte offsets.
};

}  // namespace loyd::pdb
