// Internal. The heuristic that a list of names stands for, ready to use.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <utility>

#include "loyd/engine/tiles/relabelling.hpp"
#include "loyd/heuristics/classic.hpp"
#include "loyd/tools/solver/pdb_spec.hpp"
#include "loyd/tools/solver/slide_shelf.hpp"

namespace loyd {

/// The maximum of its parts.
struct TileEstimate {
  ClassicHeuristic classic;
  std::shared_ptr<const TableSearch> tables = {};  ///< Null if there are none.
  // These two are for multi-tile moves.
  std::shared_ptr<const SlideSearch> slides = {};
  bool slide_bound = false;
  PdbSpec pdbs = {};  ///< Of `tables` before any were fitted to the board, and of `slides`.

  /// Its value for a solvable board.
  [[nodiscard]] int of(const Puzzle& puzzle, const Homes& homes) const;

  /// Of its tables; 0 if it has none.
  [[nodiscard]] std::uint64_t digest() const {
    return (tables ? tables->digest() : 0) + (slides ? slides->digest() : 0);
  }

  /// Whether some part can overestimate multi-tile moves.
  [[nodiscard]] bool counts_single_tiles() const {
    return tables || classic.choice() != Classics{};
  }
};

/// Makes estimates, and keeps their tables from one board to the next. Threads may share it.
class Estimates {
 public:
  explicit Estimates(Shelf& shelf);

  /// The names are known to be valid, and none is "auto". Builds what is missing. Throws
  /// Fault::input if one does not serve the board, and the faults of tables. `saved` is what the
  /// names meant when the search was begun, by another run or rank.
  [[nodiscard]] TileEstimate named(std::span<const std::string> names, const Relabelling& labels,
                                   const Control& control, Metric metric = Metric::stm,
                                   const PdbSpec* saved = nullptr);

  [[nodiscard]] const SlideShelf& slides() const { return slides_; }

  /// For a name of which `names_evaluator` holds. Throws Fault::input if it does not serve the
  /// puzzle, and the faults of a model's file.
  [[nodiscard]] BeamSolver evaluator(const std::string& name, const Puzzle& puzzle);

  /// The memory that the tables in hand leave.
  [[nodiscard]] std::size_t room();
  /// The time that building tables has taken so far.
  [[nodiscard]] double build_seconds();

 private:
  PdbSpec spec_of(std::span<const std::string> names, const Relabelling& labels, Metric metric,
                  const PdbSpec* saved);
  WalkingDistance walking(const Puzzle& puzzle, Limits limits);
  /// Makes again the tables that another run or rank fitted to a board.
  std::shared_ptr<const TableSearch> fitted(const std::string& name, const TableSearch& stock,
                                            const Relabelling& labels, Control control);

  Shelf& shelf_;
  SlideShelf slides_;
  OnceEach<std::string, PdbSpec> specs_;
  std::mutex mutex_;
  std::map<Puzzle, WalkingDistance> walking_;
  std::map<std::pair<std::string, Puzzle>, BeamSolver> evaluators_;
  TableMap last_fitted_;  // A rank is asked for much the same tables again and again.
  double walking_seconds_ = 0;
};

}  // namespace loyd
