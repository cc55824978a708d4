// Internal. The multi-tile tables that a solver has in hand.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "loyd/heuristics/slide_presets.hpp"
#include "loyd/heuristics/slide_search.hpp"
#include "loyd/tools/solver/once_each.hpp"
#include "loyd/tools/solver/shelf.hpp"

namespace loyd {

/// What it takes to get a multi-tile preset. The fields are those of a Plan.
struct SlidePlan {
  std::vector<SlidePattern> tables;
  Pruning pruning;
  std::uint64_t table_bytes = 0;
  std::uint64_t missing_bytes = 0;
  std::uint64_t solve_bytes = 0;
  double build_seconds = 0;
  std::size_t room = 0;  ///< The memory limit, less the other tables in hand.
};

[[nodiscard]] int mtm_automaton_depth(Size size);

/// Shares its store and its memory limit with the shelf of single-tile tables.
class SlideShelf {
 public:
  explicit SlideShelf(Shelf& shelf) : shelf_(shelf) {}

  [[nodiscard]] SlidePlan plan(Preset preset, const Puzzle& puzzle) const {
    return plan(slide_patterns(preset, puzzle), mtm_automaton_depth(puzzle.size), puzzle);
  }

  /// Loads or builds what it needs, once. Throws Fault::limit if that cannot fit in memory.
  std::shared_ptr<const SlideSearch> search(const std::vector<SlidePattern>& patterns, int depth,
                                            const Puzzle& puzzle, const Control& control);

 private:
  [[nodiscard]] SlidePlan plan(const std::vector<SlidePattern>& patterns, int depth,
                               const Puzzle& puzzle) const;

  Shelf& shelf_;
  OnceEach<std::tuple<std::vector<SlidePattern>, int, Puzzle>, SlideSearch> searches_;
};

}  // namespace loyd
