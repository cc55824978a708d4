// Internal. A sample of the nodes of a search, from which the search's size can be predicted.
//
// A search spends its time on boards with unusually low estimates, which uniform sampling never
// finds. The boards are therefore drawn from search trees under a reference heuristic r. If raising
// the bound by 2 multiplies a tree's size by B, then so does lowering every estimate by 2 (Korf,
// Reid and Edelkamp, 2001). The mean of B^((r - h) / 2) over the sample thus predicts the nodes
// searched with another heuristic h, relative to those searched with r.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <random>
#include <span>
#include <vector>

#include "engine/base/control.hpp"
#include "engine/domains/tiles/pruning/automaton.hpp"
#include "heuristics/pdb/pdb_heuristic.hpp"

namespace loyd::selection {

using pdb::Catalogue, pdb::Partition, pdb::Pattern, pdb::PatternDatabase;
using tiles::all_cells, tiles::CellSet, tiles::for_each_cell, tiles::only, tiles::Puzzle;

/// Everything that a search tree depends on, apart from its root and its bound.
struct TreeSpec {
  Puzzle puzzle;
  const pdb::PdbHeuristic<pdb::WideLayout>& heuristic;
  const tiles::Automaton& automaton;
};

/// Stratified sampling (Chen, 1992). The tree is grown one level at a time, and only a few nodes of
/// each level are kept. A kept node's weight is the number of nodes that it represents.
class StratifiedSample {
 public:
  struct Node {
    tiles::CellOfTile<32> board;
    float weight;
    std::uint32_t parent;
    std::int16_t estimate;
    std::uint8_t tile;  ///< The tile that moved last.
    std::int8_t step;   ///< The change that the last move made to the Manhattan distance.
  };

  /// Keeps about `width` nodes of each level. If the root exceeds the bound, it is the only node.
  StratifiedSample(const TreeSpec& spec, const tiles::CellOfTile<32>& root, int bound,
                   std::size_t width, std::mt19937_64& random);

  /// Parents come before their children, and the root is first.
  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  /// The estimated size of the whole tree.
  [[nodiscard]] double size() const { return size_; }
  /// The estimated size of the tree under the previous bound.
  [[nodiscard]] double earlier_size() const { return earlier_size_; }
  [[nodiscard]] bool meets_goal() const { return meets_goal_; }

 private:
  std::vector<Node> nodes_;
  double size_ = 0;
  double earlier_size_ = 0;
  bool meets_goal_ = false;
};

/// One number for each board of a sample.
using SampleEstimates = std::vector<std::uint8_t>;

[[nodiscard]] inline double mean_of(const SampleEstimates& gains) {
  return std::accumulate(gains.begin(), gains.end(), 0U) / static_cast<double>(gains.size());
}

class Sample {
 public:
  /// Draws about `count` boards from the search trees of many random boards.
  static Sample of_random_boards(const Catalogue& reference, std::size_t count, std::uint64_t seed,
                                 const Control& control);
  /// Draws about `count` boards from the search tree of one board.
  static Sample of_one_board(const TreeSpec& spec, const tiles::TileAtCell& board, int bound,
                             std::size_t count, std::uint64_t seed, const Control& control);

  /// Returns an evenly spaced subsample of `count` boards.
  [[nodiscard]] Sample thinned(std::size_t count) const;

  [[nodiscard]] const Puzzle& puzzle() const { return puzzle_; }
  [[nodiscard]] std::size_t size() const { return drawn_.size(); }
  /// The mean of the trees' sizes.
  [[nodiscard]] double tree_size() const { return tree_size_; }

  /// Returns the pattern's *gain* on each board: half the amount by which its PDB distance exceeds
  /// its tiles' Manhattan distance. Gains are additive, as the distances are, and fit in a byte.
  [[nodiscard]] SampleEstimates gains(CellSet tiles, const PatternDatabase& canonical) const;

  /// Predicts the nodes that a search with these total gains expands, relative to the reference
  /// heuristic.
  [[nodiscard]] double relative_nodes(std::span<const std::uint8_t> gains) const;

 private:
  /// The boards drawn from one StratifiedSample, with their ancestors.
  struct Subtree;

  Sample(const Puzzle& puzzle, std::span<const Subtree> draws);
  [[nodiscard]] int manhattan(const tiles::CellOfTile<32>& board, CellSet tiles) const;

  Puzzle puzzle_;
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
