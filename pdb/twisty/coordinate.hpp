// Internal. Numbers the abstract states of a projection, so that a move is a table look-up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/base/control.hpp"
#include "pdb/twisty/projection.hpp"

namespace loyd::twisty {

inline constexpr std::size_t kMaxCoordinateValues = (std::size_t{1} << 24) - 1;

/// A value, with the symmetry of the fold that turns some state into the value's own state.
struct Transition {
  std::uint32_t bits;

  [[nodiscard]] static Transition of(std::uint32_t value, std::size_t symmetry) {
    return {(value << 8) | static_cast<std::uint32_t>(symmetry)};
  }
  [[nodiscard]] std::uint32_t value() const { return bits >> 8; }
  [[nodiscard]] std::uint32_t symmetry() const { return bits & 255; }
};

/// A value stands for a class of symmetric states, and its own state is the least of them. Values
/// are in the order of their states' hashes, so no state is needed to find a value later.
struct Coordinate {
  /// Finds the states by breadth-first search from the goal. `fold` is that of the projection.
  /// Throws Fault::stopped at a limit.
  Coordinate(const DerivedPuzzle& derived, const Projection& projection, const Subgroup& fold,
             std::size_t expected_values, const Limits& limits);

  [[nodiscard]] std::size_t size() const { return hashes.size(); }

  std::vector<std::uint64_t> hashes;
  std::vector<std::uint8_t> states;        ///< The values' own states, one after another.
  std::vector<Transition> transitions;     ///< For each value, one for each move.
  std::vector<std::uint16_t> class_sizes;  ///< How many states each value stands for.
};

/// The position in the fold of the inverse of each of its symmetries.
[[nodiscard]] std::vector<std::uint8_t> inverses_in(const SymmetryGroup& group,
                                                    const Subgroup& fold);

}  // namespace loyd::twisty
