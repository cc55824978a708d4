// Internal. Boards that stand for the nodes of a search, so that its size can be predicted.
//
// A search spends its time on boards that its estimate flatters, which uniform sampling never
// meets. So the boards are drawn from search trees under a reference estimate
// r. If raising the bound by 2 multiplies a tree by B, then so does lowering every estimate by 2
// (Korf, Reid and Edelkamp, 2001), and the mean of B^((r - h) / 2) over the sample predicts the
// nodes searched under another estimate h, relative to those under r.
#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "engine/base/control.hpp"
#include "heuristics/selection/stratified_sample.hpp"

namespace loyd::selection {

/// A number for each board of a sample.
using SampleEstimates = std::vector<std::uint8_t>;

[[nodiscard]] inline double mean_of(const SampleEstimates& gains) {
  return std::accumulate(gains.begin(), gains.end(), 0U) / static_cast<double>(gains.size());
}

class Sample {
 public:
  /// About `count` boards, from the trees of many random boards.
  static Sample of_random_boards(const pdb::Catalogue& reference, std::size_t count,
                                 std::uint64_t seed, const Control& control);
  /// About `count` boards, from the tree of one.
  static Sample of_one_board(const TreeSpec& spec, const tiles::TileAtCell& board, int bound,
                             std::size_t count, std::uint64_t seed, const Control& control);

  /// So many of its boards, evenly spaced.
  [[nodiscard]] Sample thinned(std::size_t count) const;

  [[nodiscard]] const tiles::Puzzle& puzzle() const { return puzzle_; }
  [[nodiscard]] std::size_t size() const { return drawn_.size(); }
  /// The mean of the trees' sizes.
  [[nodiscard]] double tree_size() const { return tree_size_; }

  /// For each board, half of what the pattern's distance adds to its tiles' Manhattan distance.
  /// That *gain* is additive as the distances are, and fits a byte.
  [[nodiscard]] SampleEstimates gains(tiles::CellSet tiles,
                                      const pdb::PatternDatabase& canonical) const;

  /// The nodes that a search expands with these total gains, the reference's being 1.
  [[nodiscard]] double relative_nodes(std::span<const std::uint8_t> gains) const;

 private:
  /// The part of a sketch that leads to the boards that were drawn from it.
  struct Subtree;

  Sample(const tiles::Puzzle& puzzle, std::span<const Subtree> draws);
  [[nodiscard]] int manhattan(const tiles::CellOfTile<32>& board, tiles::CellSet tiles) const;

  tiles::Puzzle puzzle_;
  /// The boards with their ancestors, since a distance follows from the parent's in one read. A
  /// root is its own parent.
  std::vector<StratifiedSample::Node> forest_;
  std::vector<std::uint32_t> drawn_;
  double tree_size_ = 0;
  std::vector<float> weights_;         // B to the power of the reference's gain.
  std::array<float, 256> discount_{};  // B to the power of minus a gain.
};

}  // namespace loyd::selection
