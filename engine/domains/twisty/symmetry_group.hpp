// Internal. The symmetries of a twisty puzzle, found from its moves alone.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/domains/twisty/puzzle.hpp"

namespace loyd::twisty {

inline constexpr std::size_t kMaxSymmetries = 256;

/// A renaming of the points that turns moves into moves, slots into slots, and the colours of the
/// goal into each other. Rotations and mirrors are both symmetries. A state and its image are
/// equally far from the goal, if Illegal rules are disregarded.
struct Symmetry {
  Permutation image;  ///< The new name of each point.
  Permutation move;   ///< The move that each move becomes.
};

/// Symmetries, as indexes into a SymmetryGroup in ascending order.
using Subgroup = std::vector<std::uint8_t>;

/// Two renamings that do the same to the moves count as one symmetry. The symmetries are sorted by
/// what they do to the moves, so symmetry 0 is the identity. If the puzzle has more than
/// kMaxSymmetries, this is a subgroup of them.
class SymmetryGroup {
 public:
  explicit SymmetryGroup(const Puzzle& puzzle);

  [[nodiscard]] std::size_t size() const { return symmetries_.size(); }
  [[nodiscard]] const Symmetry& operator[](std::size_t index) const { return symmetries_[index]; }
  /// The symmetry that is `first` followed by `second`.
  [[nodiscard]] std::uint8_t product(std::size_t first, std::size_t second) const {
    return products_[(first * size()) + second];
  }
  [[nodiscard]] std::uint8_t inverse(std::size_t index) const;

  /// One subgroup of each conjugacy class, with the largest first. A group that has very many
  /// classes gives only some of them, which always include the trivial subgroup.
  [[nodiscard]] std::vector<Subgroup> subgroups() const;

 private:
  [[nodiscard]] Subgroup generated_by(const std::vector<std::uint8_t>& generators) const;
  /// The members of the subgroup's conjugate by a symmetry.
  [[nodiscard]] std::bitset<kMaxSymmetries> conjugate(const Subgroup& subgroup,
                                                      std::size_t by) const;

  std::vector<Symmetry> symmetries_;
  std::vector<std::uint8_t> products_;
};

}  // namespace loyd::twisty
