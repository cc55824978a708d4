// Internal. The maximum over several lookups in multi-tile PDBs.
//
// The lookups are not additive, because one slide moves tiles of several kinds. A PDB's goal is a
// row class, which fixes the blank's row but not its column. Any symmetry that maps the line of the
// last move to that row therefore gives a lookup, and there are at least two such symmetries.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/base/cpu.hpp"
#include "engine/domains/tiles/mtm/mtm_node.hpp"
#include "engine/domains/tiles/symmetry.hpp"
#include "pdb/mtm/mtm_pdb.hpp"

namespace loyd::pdb {

using MtmPdbList = std::vector<std::shared_ptr<const MtmPdb>>;

/// One PDB, read through one symmetry.
struct MtmPdbLookup {
  /// What a lookup needs for one axis and one cell of the blank.
  struct AxisLayout {
    Lanes string;         ///< The cells that form the string, padded with kNoLane.
    std::uint64_t first;  ///< The first entry of the line's first block.
    std::uint32_t block_bits;
    /// For each group, the entries between one order and the next.
    std::array<std::uint16_t, 2> strides;
  };

  std::array<std::array<AxisLayout, 16>, 2> axis_layouts{};
  Lanes kinds{};  ///< Maps a tile's four bits in an MtmNode to its kind byte.
  const std::uint8_t* bits;
  const std::uint16_t* shape_numbers;
  const Lanes* shape_places;
  std::array<const std::uint16_t*, 2> order_numbers;
  const MtmPdb* table;
  tiles::Symmetry symmetry;

  MtmPdbLookup(const tiles::Puzzle& puzzle, const MtmPdb& read, const tiles::Symmetry& through);

  [[nodiscard]] std::uint64_t entry(const tiles::MtmNode& node) const;
  /// Finds the full distance by following decreasing entries to the goal. Throws Fault::damaged if
  /// they do not lead there.
  [[nodiscard]] int distance(const tiles::MtmNode& start) const;
};

/// Implements MtmBatchHeuristic.
class MtmPdbHeuristic {
 public:
  /// For each axis of the last move, some PDB must have a matching goal.
  MtmPdbHeuristic(const tiles::Puzzle& puzzle, MtmPdbList tables, Isa isa = best_isa());

  void evaluate(tiles::MtmNode& node) const;
  std::size_t evaluate_and_prune(std::span<tiles::MtmNode> nodes, int bound, std::uint16_t* kept,
                                 Counters& counters) const;

  [[nodiscard]] const MtmPdbList& tables() const { return tables_; }

 private:
  template <class Indexer>
  std::size_t evaluate_and_prune_with(Indexer compute_indexes, std::span<tiles::MtmNode> nodes,
                                      int bound, std::uint16_t* kept, Counters& counters) const;
  std::size_t evaluate_and_prune_avx2(std::span<tiles::MtmNode> nodes, int bound,
                                      std::uint16_t* kept, Counters& counters) const;

  MtmPdbList tables_;
  [[maybe_unused]] Isa isa_;
  std::size_t count_;  // The number of lookups for each axis of the last move.
  // First those for a last move along a row, then those for a column.
  std::vector<MtmPdbLookup> lookups_;
};

}  // namespace loyd::pdb
