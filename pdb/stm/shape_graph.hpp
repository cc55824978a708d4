// Internal. The moves between the shapes of one pattern size, arranged for the PDB builder.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/base/control.hpp"
#include "pdb/stm/block.hpp"
#include "pdb/stm/shape_index.hpp"

namespace loyd::pdb {

/// With the cells coloured like a chessboard, every move changes the number of tiles on dark cells
/// by one. The graph is therefore bipartite, and each of its *sides* has the shapes of one parity.
/// A shape's *slot* is its index within its side.
///
/// One graph serves all patterns with the same board size and number of tiles. A caller that builds
/// several such PDBs should hold the result of `get` meanwhile, so that they share the graph.
class ShapeGraph {
 public:
  /// The edges of consecutive slots. An edge's target counts from the batch's first slot, and its
  /// source is a slot of the other side. The edges are sorted by *kind*, which is `from * count +
  /// to` if the target's tile at position `from` is at position `to` in the source.
  struct Batch {
    std::vector<Edge> edges;
    std::array<std::uint16_t, (kMaxPatternTiles * kMaxPatternTiles) + 1> kind_starts{};

    [[nodiscard]] std::span<const Edge> of_kind(std::size_t kind) const {
      return {edges.data() + kind_starts[kind], edges.data() + kind_starts[kind + 1]};
    }
  };
  struct Side {
    std::vector<std::uint32_t> shapes;  ///< The number in the ShapeIndex of each slot's shape.
    std::vector<Batch> batches;
  };

  /// Returns the graph, which is shared with any other current user. Throws Fault::stopped.
  static std::shared_ptr<const ShapeGraph> get(Size size, int count, const Control& control);

  /// The number of slots in every batch but a side's last. Their blocks fit in the level 1 cache.
  static std::size_t batch_size(int count);
  /// Estimates the number of edges without building the graph.
  static std::uint64_t estimate_edges(Size size, int count);
  /// Estimates the memory that the graph holds.
  static std::uint64_t estimate_bytes(Size size, int count);

  ShapeGraph(Size size, int count, const Control& control);

  [[nodiscard]] const std::shared_ptr<const ShapeIndex>& index() const { return index_; }
  [[nodiscard]] const Side& side(std::size_t parity) const { return sides_[parity]; }
  [[nodiscard]] std::size_t parity(CellSet occupied) const;

 private:
  std::shared_ptr<const ShapeIndex> index_;
  CellSet dark_cells_ = 0;
  std::array<Side, 2> sides_;
};

}  // namespace loyd::pdb
