// Internal. Finds the rank threshold that admits the right number of children to the next layer.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "tools/solver/fast/beam_layer.hpp"
#include "tools/solver/fast/parent_index.hpp"

namespace loyd::learned {

/// Selects by histogram instead of sorting. In a wide beam the histogram covers an evenly spaced
/// sample of the ranks, so its cost does not grow with the width.
class RankThreshold {
 public:
  /// Returns a threshold such that `wanted` ranks, or slightly fewer, satisfy `low` < rank <=
  /// threshold. Returns kNoRank - 1 if all the ranks are wanted. Ties and sampling error can admit
  /// a few more.
  [[nodiscard]] Rank find(const BeamLayer& layer, std::span<const ChildGroup> child_groups,
                          Rank low, std::size_t wanted);

  /// The least rank in the last call's sample.
  [[nodiscard]] Rank least() const { return least_; }

 private:
  /// Returns the nth least rank of the sample, counting from 0. It destroys the sample.
  Rank nth(std::size_t n, Rank greatest);

  std::vector<Rank> sample_;
  Rank least_ = kNoRank;
};

}  // namespace loyd::learned
