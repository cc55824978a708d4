// Internal. A sample of the nodes of a search, from which the search's size can be predicted.
//
// A search spends its time on boards with unusually low estimates, which uniform sampling never
// finds. The boards are therefore drawn from search trees under a reference heuristic r. If raising
// the bound by 2 multiplies a tree's size by B, then so does lowering every estimate by 2 (Korf,
// Reid and Edelkamp, 2001). The mean of B^((r - h) / 2) over the sample thus predicts the nodes
// searched with another heuristic h, relative to those searched with r.
#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "engine/base/control.hpp"
#include "heuristics/selection/stratified_sample.hpp"

namespace loyd::selection {

/// One number for each board of a sample.
using SampleEstimates = std::vector<std::uint8_t>;

[[nodiscard]] inline double mean_of(const SampleEstimates& gains) {
  return std::accumulate(gains.begin(), gains.end(), 0U) / static_cast<double>(gains.size());
}

class Sample {
 public:
  /// Draws about `count` boards from the search trees of many random boards.
  static Sample of_random_boards(const pdb::Catalogue& reference, std::size_t count,
                                 std::uint64_t seed, const Control& control);
  /// Draws about `count` boards from the search tree of one board.
  static Sample of_one_board(const TreeSpec& spec, const tiles::TileAtCell& board, int bound,
                             std::size_t count, std::uint64_t seed, const Control& control);

  /// Returns an evenly spaced subsample of `count` boards.
  [[nodiscard]] Sample thinned(std::size_t count) const;

  [[nodiscard]] const tiles::Puzzle& puzzle() const { return puzzle_; }
  [[nodiscard]] std::size_t size() const { return drawn_.size(); }
  /// The mean of the trees' sizes.
  [[nodiscard]] double tree_size() const { return tree_size_; }

  /// Returns the pattern's *gain* on each board: half the amount by which its PDB distance exceeds
  /// its tiles' Manhattan distance. Gains are additive, as the distances are, and fit in a byte.
  [[nodiscard]] SampleEstimates gains(tiles::CellSet tiles,
                                      const pdb::PatternDatabase& canonical) const;

  /// Predicts the nodes that a search with these total gains expands, relative to the reference
  /// heuristic.
  [[nodiscard]] double relative_nodes(std::span<const std::uint8_t> gains) const;

 private:
  /// The boards drawn from one StratifiedSample, with their ancestors.
  struct Subtree;

  Sample(const tiles::Puzzle& puzzle, std::span<const Subtree> draws);
  [[nodiscard]] int manhattan(const tiles::CellOfTile<32>& board, tiles::CellSet tiles) const;

  tiles::Puzzle puzzle_;
  /// The drawn boards and their ancestors, which are kept because one PDB read derives a child's
  /// distance from its parent's. A root is its own parent.
  std::vector<StratifiedSample::Node> forest_;
  std::vector<std::uint32_t> drawn_;
  double tree_size_ = 0;
  // For each board, B to the power of the reference heuristic's gain.
  std::vector<float> weights_;
  std::array<float, 256> discount_{};  // For each gain g, B to the power of -g.
};

}  // namespace loyd::selection
