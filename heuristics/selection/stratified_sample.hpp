// Internal. A thin random part of a search tree that stands for the whole.
#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

#include "engine/domains/tiles/pruning/automaton.hpp"
#include "heuristics/pdb/pdb_heuristic.hpp"

namespace loyd::selection {

/// What a search's tree depends on, beside its root and its bound.
struct TreeSpec {
  tiles::Puzzle puzzle;
  const pdb::PdbHeuristic<pdb::WideLayout>& heuristic;
  const tiles::Automaton& automaton;
};

/// Stratified sampling (Chen, 1992): the tree is grown a level at a time, and a few nodes of each
/// level are kept, each with the number of nodes that it stands for.
class StratifiedSample {
 public:
  struct Node {
    tiles::CellOfTile<32> board;
    float weight;
    std::uint32_t parent;
    std::int16_t estimate;
    std::uint8_t tile;  ///< The one that moved last.
    std::int8_t step;   ///< What that added to its Manhattan distance.
  };

  /// Keeps about `width` nodes of a level. If the root is over the bound, it stands alone.
  StratifiedSample(const TreeSpec& spec, const tiles::CellOfTile<32>& root, int bound,
                   std::size_t width, std::mt19937_64& random);

  /// Parents come before their children, and the root is first.
  [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }
  /// Of the whole tree.
  [[nodiscard]] double size() const { return size_; }
  /// Of the tree under the bound before.
  [[nodiscard]] double earlier_size() const { return earlier_size_; }
  [[nodiscard]] bool meets_goal() const { return meets_goal_; }

 private:
  std::vector<Node> nodes_;
  double size_ = 0;
  double earlier_size_ = 0;
  bool meets_goal_ = false;
};

}  // namespace loyd::selection
