// Internal. Finds the rank that lets the right number of children into the tile beam.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "tools/solver/fast/beam_layer.hpp"
#include "tools/solver/fast/parent_index.hpp"

namespace loyd::learned {

/// Nothing is sorted. A histogram of the ranks finds the one that is wanted, and in a wide beam it
/// is taken of an even sample, so that its cost does not grow with the width.
class RankThreshold {
 public:
  /// A rank such that at most `wanted` of the broods' ranks are above `low` and not above it, and
  /// not many fewer. It is kNoRank - 1 if that is all of them. Ties and the chance of a sample can
  /// let in a few more.
  [[nodiscard]] Rank find(const BeamLayer& layer, std::span<const ChildGroup> child_groups,
                          Rank low, std::size_t wanted);

  /// The least rank that the last call saw.
  [[nodiscard]] Rank least() const { return least_; }

 private:
  /// From 0. Spoils the sample.
  Rank nth(std::size_t n, Rank greatest);

  std::vector<Rank> sample_;
  Rank least_ = kNoRank;
};

}  // namespace loyd::learned
