// Internal. Sets of features whose weights should be alike.
#pragma once

#include <cstddef>
#include <vector>

#include "heuristics/learned/features.hpp"

namespace loyd::training {

/// Each feature belongs to a few *families*: the places that are equally far from home, say, or the
/// pairs that a turn of the board makes the same. Training moves a family as one, as well as each
/// of its members, so a rare feature learns from its kin. A finished model has no trace of this.
struct WeightSharing {
  static constexpr std::size_t kFamiliesEach = 3;

  std::size_t families = 0;
  std::vector<int> family;  ///< kFamiliesEach for each feature; 0 stands for none.

  explicit WeightSharing(const learned::Features& features);
};

}  // namespace loyd::training
