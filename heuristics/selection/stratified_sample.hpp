// Internal. A small weighted sample of a search tree, which represents the whole tree.
#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

#include "engine/domains/tiles/pruning/automaton.hpp"
#include "heuristics/pdb/pdb_heuristic.hpp"

namespace loyd::selection {

/// Everything that a search tree depends on, apart from its root and its bound.
struct TreeSpec {
  tiles::Puzzle puzzle;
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

}  // namespace loyd::selection
