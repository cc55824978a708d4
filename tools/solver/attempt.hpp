// Internal. The work on one solvable board, which may take several searches with ever better
// tables.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "loyd/engine/tiles/shortest_paths.hpp"
#include "loyd/heuristics/presets.hpp"
#include "loyd/tools/solver/custody.hpp"
#include "loyd/tools/solver/tile_search.hpp"
#include "loyd/tools/solver/workshop.hpp"

namespace loyd {

using InHand = decltype(Control::in_hand);

/// Fills in a solution, with the reason if a limit stops it.
class Attempt {
 public:
  Attempt(const Board& board, const Relabelling& labels, const SolveOptions& options,
          Workshop& workshop, Solution& solution, Custody* custody = nullptr);

  /// `in_hand` serves the searches that use tables and have no team to keep waiting.
  void run(const InHand& in_hand);

 private:
  void choose_and_search();
  void with_named(std::span<const std::string> names);
  void with_ladder(Ladder& ladder);
  [[nodiscard]] Ladder::Rung pinned_rung(Ladder& ladder) const;
  [[nodiscard]] double price(Preset preset) const;

  /// Loads or builds the heuristic, and names it in the solution.
  TileEstimate prepare(std::span<const std::string> names, const Control& control);
  /// Runs a search of at most `nodes` expansions, and adds what it found to the solution.
  void search(TileEstimate estimate, std::uint64_t nodes);
  [[nodiscard]] TileResult search_once(const TileEstimate& estimate, const Control& control) const;
  TileResult search_storing(const TileEstimate& estimate, Control control);
  /// Whether the search is one whose tables are fitted to the board, if that proves hard.
  [[nodiscard]] bool fits_tables() const;
  /// Leaves in `estimate` the tables that it ended with.
  TileResult search_fitting(TileEstimate& estimate, Control control);
  void absorb(const TileResult& result);
  /// Time that was not spent searching does not count against the limit.
  void excuse(Clock::time_point since);

  /// Whether an optimal solution is in hand, and the options ask for more than that.
  [[nodiscard]] bool wants_more() const;
  void look_further(const TileEstimate& estimate, const Control& control);
  Swept count_solutions(const Sweeper& sweeper, const Control& control);
  [[nodiscard]] std::vector<Tile> tiles_of(const Trail& trail) const;

  const Relabelling& labels_;
  const SolveOptions& options_;
  Workshop& workshop_;
  Solution& solution_;
  Custody* custody_;                // May be null.
  std::vector<std::string> names_;  // Of the heuristic last prepared.
  TileTask task_;
  Control control_;
  InHand in_hand_;
  Trail trail_;  // Of the solution in hand.
};

}  // namespace loyd
