// Internal. Groups the features whose weights should be similar.
#pragma once

#include <cstddef>
#include <vector>

#include "heuristics/learned/features.hpp"

namespace loyd::training {

/// Each feature belongs to a few *families*, such as all the place features at one distance from
/// home, or all the pair features that are equal under a symmetry. Training updates a family as a
/// whole as well as each member, so a rare feature learns from similar ones. A finished model does
/// not store the families.
struct WeightSharing {
  static constexpr std::size_t kFamiliesEach = 3;

  std::size_t families = 0;
  std::vector<int> family;  ///< kFamiliesEach entries for each feature, where 0 means no family.

  explicit WeightSharing(const learned::Features& features);
};

}  // namespace loyd::training
