// Internal. Finds the rank threshold that admits the right number of children to the next layer.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "tools/solver/fast/beam_layer.hpp"

namespace loyd::learned {

/// Selects by histogram instead of sorting. In a wide beam the histogram covers an evenly spaced
/// sample of the ranks, so its cost does not grow with the width.
class RankThreshold {
 public:
  /// Returns a threshold such that `wanted` ranks, or slightly fewer, satisfy `low` < rank <=
  /// threshold. Returns kNoRank - 1 if all the ranks are wanted. Ties and sampling error can admit
  /// a few more.
  [[nodiscard]] Rank find(const BeamLayer& layer, std::span<const ChildGroup> child_groups,
                          Rank low, std::size_t wanted) {
    constexpr std::size_t kMostSampled = 8192;
    constexpr std::size_t kAlwaysSampled = 1024;
    constexpr double kDeviations = 2.5;
    std::size_t total = 0;
    for (const ChildGroup& child_group : child_groups) total += child_group.parents;
    if (total == 0) return kNoRank - 1;
    const std::size_t size = std::min(kAlwaysSampled + (total / 32), kMostSampled);
    const std::size_t stride = std::max<std::size_t>(1, total / size);

    sample_.resize((total / stride) + 2);
    std::size_t taken = 0;
    std::size_t at = 0;
    for (const ChildGroup& child_group : child_groups) {
      const Rank* const ranks = layer.ranks(child_group.direction) + child_group.first_parent;
      for (; at < child_group.parents; at += stride) {
        sample_[taken] = ranks[at];
        taken += static_cast<int>(ranks[at] > low) & static_cast<int>(ranks[at] != kNoRank);
      }
      at -= child_group.parents;
    }
    sample_.resize(taken);
    Rank least = kNoRank;
    Rank greatest = low;
    for (const Rank rank : sample_) {
      least = std::min(least, rank);
      greatest = std::max(greatest, rank);
    }
    least_ = least;

    double share = static_cast<double>(wanted) / static_cast<double>(stride);
    if (stride > 1) share -= kDeviations * std::sqrt(share);
    const auto count = static_cast<std::size_t>(std::max(share, 1.0));
    return count >= taken ? kNoRank - 1 : nth(count - 1, greatest);
  }

  /// The least rank in the last call's sample.
  [[nodiscard]] Rank least() const { return least_; }

 private:
  /// Returns the nth least rank of the sample, counting from 0. It destroys the sample.
  Rank nth(std::size_t n, Rank greatest) {
    constexpr int kBinBits = 8;
    const auto above_least = [least = least_](Rank rank) {
      return static_cast<std::uint64_t>(rank) - static_cast<std::uint64_t>(least);
    };
    const int shift =
        std::max(0, static_cast<int>(std::bit_width(above_least(greatest))) - kBinBits);
    std::array<std::uint32_t, 1 << kBinBits> histogram{};
    for (const Rank rank : sample_) ++histogram[above_least(rank) >> shift];
    std::size_t bin = 0;
    for (; n >= histogram[bin]; ++bin) n -= histogram[bin];
    std::erase_if(sample_, [&](Rank rank) { return above_least(rank) >> shift != bin; });
    std::ranges::nth_element(sample_, sample_.begin() + n);
    return sample_[n];
  }

  std::vector<Rank> sample_;
  Rank least_ = kNoRank;
};

}  // namespace loyd::learned
