// Internal. Short solutions without a proof, from a beam search under a model or the formula.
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

/// For single-tile moves. Making one takes a millisecond or two, and a copy shares its tables.
/// Threads may share it.
///
/// A model serves the boards of its size whose goal has the blank in the model's cell, or in a flip
/// or turn of that cell. Every way to make a solver throws Fault::input if its evaluator does not
/// serve the puzzle; none serves more than kMostCells.
class BeamSolver {
 public:
  static constexpr int kMostCells = 256;
  static constexpr int kAnyLength = std::numeric_limits<int>::max();
  static constexpr std::string_view kFormulaName = "formula";
  static constexpr std::string_view kBuiltInName = "learned";

  /// With the built-in model if one serves the puzzle, and otherwise with the formula.
  explicit BeamSolver(const tiles::Puzzle& puzzle);
  BeamSolver(const tiles::Puzzle& puzzle, learned::Model model, std::string name);

  [[nodiscard]] static BeamSolver formula(const tiles::Puzzle& puzzle);
  [[nodiscard]] static BeamSolver built_in(const tiles::Puzzle& puzzle);
  /// Also throws as `read_model` does.
  [[nodiscard]] static BeamSolver from_file(const tiles::Puzzle& puzzle,
                                            const std::filesystem::path& path);

  /// The evaluator's, as --heuristic takes it.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// That of `BeamSolver(puzzle)`.
  [[nodiscard]] static std::string_view default_name(const tiles::Puzzle& puzzle);

  /// Keeps at most `width` boards at each depth. The status is `feasible`, with fewer moves than
  /// `shorter_than`, or else `limit`: a limit was reached, the beam found nothing so short, or it
  /// lost its way, as a narrow one can on a large board. The lower bound is Manhattan distance.
  ///
  /// Given a length to beat, the beam narrows itself as far as it must to arrive before the time
  /// or node limit. Apart from that, the result depends on neither the clock nor the threads.
  [[nodiscard]] Result<tiles::TileMove, int> solve(const tiles::TileAtCell& homes,
                                                   std::size_t width, int shorter_than,
                                                   const Control& control) const;

  /// The best of ever wider beams, as `beam` gives with no width. It is never `optimal`.
  [[nodiscard]] Result<tiles::TileMove, int> solve(const tiles::TileAtCell& homes,
                                                   const Control& control) const;

  /// The greatest width that fits; 0 if none does.
  [[nodiscard]] std::size_t widest(std::size_t memory_bytes, int expected_length) const;

  /// About how many moves the board needs: 0 for the goal, and for no other. It can be too high.
  [[nodiscard]] int estimate(const tiles::TileAtCell& homes) const;

 private:
  std::shared_ptr<const learned::Evaluator> evaluator_;
  std::string name_;
  std::vector<std::uint8_t> to_model_;  // The flip or turn, by cell.
  std::vector<std::uint8_t> from_model_;
};

}  // namespace loyd::solver
