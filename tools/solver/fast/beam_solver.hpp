// Internal. Finds short solutions, with no proof of optimality, by beam search with a learned model
// or the hand-written formula.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/control.hpp"
#include "engine/base/result.hpp"
#include "engine/domains/tiles/puzzle.hpp"

namespace loyd::learned {
class Evaluator;
struct Model;
}  // namespace loyd::learned

namespace loyd::solver {

/// Solves boards in the single-tile metric. Construction takes a millisecond or two, and copies
/// share their tables. Threads may share a solver.
///
/// A model applies to boards of its own size whose goal has the blank in the model's cell, or in a
/// reflection or rotation of that cell. Every constructor and factory throws Fault::input if the
/// model does not apply to the puzzle. No model applies to more than kMostCells cells.
class BeamSolver {
 public:
  static constexpr int kMostCells = 256;
  static constexpr int kAnyLength = std::numeric_limits<int>::max();
  static constexpr std::string_view kFormulaName = "formula";
  static constexpr std::string_view kBuiltInName = "learned";

  /// Uses the built-in model if there is one for the puzzle, and otherwise the formula.
  explicit BeamSolver(const tiles::Puzzle& puzzle);
  BeamSolver(const tiles::Puzzle& puzzle, learned::Model model, std::string name);

  [[nodiscard]] static BeamSolver formula(const tiles::Puzzle& puzzle);
  [[nodiscard]] static BeamSolver built_in(const tiles::Puzzle& puzzle);
  /// Also throws as `read_model` does.
  [[nodiscard]] static BeamSolver from_file(const tiles::Puzzle& puzzle,
                                            const std::filesystem::path& path);

  /// The name of the evaluator, as --heuristic spells it.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// The name that `BeamSolver(puzzle)` would have.
  [[nodiscard]] static std::string_view default_name(const tiles::Puzzle& puzzle);

  /// Keeps at most `width` boards at each depth. The status is `feasible` if the solution has fewer
  /// moves than `shorter_than`. Otherwise it is `limit`: a limit was reached, no solution was short
  /// enough, or the search stagnated, as a narrow beam can on a large board. The lower bound is the
  /// Manhattan distance.
  ///
  /// Given a length to beat, the beam narrows as far as it must to finish within the time and node
  /// limits. Apart from that, the result depends on neither the clock nor the number of threads.
  [[nodiscard]] Result<tiles::TileMove, int> solve(const tiles::TileAtCell& board,
                                                   std::size_t width, int shorter_than,
                                                   const Control& control) const;

  /// Returns the best solution of a series of ever wider beams. The status is never `optimal`.
  [[nodiscard]] Result<tiles::TileMove, int> solve(const tiles::TileAtCell& board,
                                                   const Control& control) const;

  /// Runs one beam in the multi-tile metric, for up to kMaxSlideBeamCells. The path has the blank's
  /// cell after each single-tile step.
  [[nodiscard]] Result<std::uint16_t, int> solve_in_slides(const tiles::TileAtCell& board,
                                                           std::size_t width,
                                                           const Control& control) const;

  /// Returns the greatest width that fits in memory, or 0 if no width does.
  [[nodiscard]] std::size_t widest(std::size_t memory_bytes, int expected_length) const;

  /// Estimates the moves that the board needs. The estimate is 0 only for the goal, and it is not
  /// admissible.
  [[nodiscard]] int estimate(const tiles::TileAtCell& board) const;
  /// The memory of the evaluator, which copies share.
  [[nodiscard]] std::size_t bytes() const;

 private:
  [[nodiscard]] tiles::TileAtCell as_model_sees(const tiles::TileAtCell& board) const;

  std::shared_ptr<const learned::Evaluator> evaluator_;
  std::string name_;
  std::vector<std::uint8_t> to_model_;  // The symmetry that maps the puzzle's cells to the model's.
  std::vector<std::uint8_t> from_model_;
};

}  // namespace loyd::solver
