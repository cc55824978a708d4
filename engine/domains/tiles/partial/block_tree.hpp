// Internal. The structure of the cells that the blank can reach, which decides what moves can do.
#pragma once

#include <vector>

#include "engine/domains/tiles/partial/problem.hpp"

namespace loyd::partial {

/// For each cell, the cell in which the tile that is now there started.
using Origins = std::vector<int>;

/// The cells that the blank can reach form a graph, which falls into *blocks*: its largest parts
/// that no single cell disconnects. A block's *entry* is its cell nearest to the blank. A tour of
/// the blank leaves each tile in its block, and permutes the tiles of a block, apart from its
/// entry, independently of the other blocks. If a block is a cycle, as a 2x2 board is, its tiles
/// can only rotate. In any other block of a grid, they can take exactly the even permutations
/// (Wilson, "Graph puzzles, homotopy, and the alternating group", 1974).
struct Block {
  std::vector<int> cells;  ///< They lack the entry. A cycle's cells are in the order of the cycle.
  int back_edges = 0;

  /// A bridge counts as a cycle, with one cell and so with one rotation.
  [[nodiscard]] bool is_cycle() const { return back_edges <= 1; }
  /// Moves the tile in `cells[sources[i]]` to `cells[i]`, for each i.
  void permute(Origins& origins, const std::vector<std::size_t>& sources) const;
};

[[nodiscard]] bool is_odd(std::vector<std::size_t> permutation);

/// The blocks for a blank in the cell `root`, by a depth-first search (Hopcroft and Tarjan, 1973).
struct BlockTree {
  static constexpr int kUnreached = -1;

  std::vector<int> parent;    ///< A cell's parent in the search's tree, or kUnreached.
  std::vector<int> block_of;  ///< The block that has a cell, other than as its entry.
  std::vector<bool> is_entry;
  std::vector<Block> blocks;

  BlockTree(const Problem& problem, int root);

  /// The board after the blank has gone from the cell `blank` to the root.
  [[nodiscard]] Origins with_blank_at_root(int blank) const;
};

}  // namespace loyd::partial
