// Internal. The maximum of several readings of multi-tile tables.
//
// Nothing is added up: one slide moves tiles of several kinds. A table's goal is a row class, which
// fixes the blank's row and not its column, so any flip or turn of the board that takes the line of
// the last move to that row gives a reading. There are at least two.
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

/// One table, seen through one symmetry.
struct MtmPdbLookup {
  /// What a look-up needs for one axis and cell of the blank.
  struct AxisLayout {
    Lanes string;         ///< The cells that make the string, then kNoLane.
    std::uint64_t first;  ///< The first entry of the line's first block.
    std::uint32_t block_bits;
    std::array<std::uint16_t, 2> strides;  ///< Entries from one order to the next, by group.
  };

  std::array<std::array<AxisLayout, 16>, 2> axis_layouts{};
  Lanes kinds{};  ///< Kind bytes, by a tile's four bits in a MtmNode.
  const std::uint8_t* bits;
  const std::uint16_t* shape_numbers;
  const Lanes* shape_places;
  std::array<const std::uint16_t*, 2> order_numbers;
  const MtmPdb* table;
  tiles::Symmetry symmetry;

  MtmPdbLookup(const tiles::Puzzle& puzzle, const MtmPdb& read, const tiles::Symmetry& through);

  [[nodiscard]] std::uint64_t entry(const tiles::MtmNode& node) const;
  /// The whole distance, found by walking downhill. Throws Fault::damaged if the walk gets nowhere.
  [[nodiscard]] int distance(const tiles::MtmNode& start) const;
};

/// A MtmBatchHeuristic.
class MtmPdbHeuristic {
 public:
  /// Each axis of the last move needs a table whose goal fits it.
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
  std::size_t count_;                  // Of readings for each axis of the last move.
  std::vector<MtmPdbLookup> lookups_;  // Those for a row, then those for a column.
};

}  // namespace loyd::pdb
