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

namespace loyd {

using SlideTables = std::vector<std::shared_ptr<const SlideTable>>;

/// One table, seen through one symmetry.
struct SlideReading {
  /// What a look-up needs for one axis and cell of the blank.
  struct View {
    Lanes string;         ///< The cells that make the string, then kNoLane.
    std::uint64_t first;  ///< The first entry of the line's first block.
    std::uint32_t block_bits;
    std::array<std::uint16_t, 2> strides;  ///< Entries from one order to the next, by group.
  };

  std::array<std::array<View, 16>, 2> views{};
  Lanes kinds{};  ///< Kind bytes, by a tile's four bits in a SlideNode.
  const std::uint8_t* bits;
  const std::uint16_t* shape_numbers;
  const Lanes* shape_places;
  std::array<const std::uint16_t*, 2> order_numbers;
  const SlideTable* table;
  Symmetry symmetry;

  SlideReading(const Puzzle& puzzle, const SlideTable& read, const Symmetry& through);

  [[nodiscard]] std::uint64_t entry(const SlideNode& node) const;
  /// The whole distance, found by walking downhill. Throws Fault::damaged if the walk gets nowhere.
  [[nodiscard]] int distance(const SlideNode& start) const;
};

/// A SlideBatchHeuristic.
class SlideHeuristic {
 public:
  /// Each axis of the last move needs a table whose goal fits it.
  SlideHeuristic(const Puzzle& puzzle, SlideTables tables, Isa isa = best_isa());

  void evaluate(SlideNode& node) const;
  std::size_t sift(std::span<SlideNode> nodes, int bound, std::uint16_t* kept,
                   Counters& counters) const;

  [[nodiscard]] const SlideTables& tables() const { return tables_; }

 private:
  template <class Locate>
  std::size_t sift_with(Locate locate, std::span<SlideNode> nodes, int bound, std::uint16_t* kept,
                        Counters& counters) const;
  std::size_t sift_avx2(std::span<SlideNode> nodes, int bound, std::uint16_t* kept,
                        Counters& counters) const;

  SlideTables tables_;
  [[maybe_unused]] Isa isa_;
  std::size_t count_;                   // Of readings for each axis of the last move.
  std::vector<SlideReading> readings_;  // Those for a row, then those for a column.
};

}  // namespace loyd
