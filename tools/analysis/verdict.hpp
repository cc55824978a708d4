// Internal. Checks a solution, and gives the finding as JSON and as text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "tools/analysis/move_analysis.hpp"
#include "tools/analysis/phase_analysis.hpp"
#include "tools/io/boards/move_reader.hpp"
#include "tools/io/records/record.hpp"
#include "tools/text/text_writer.hpp"

namespace loyd::analysis {

/// The proved bounds on the cost of an optimal solution.
struct CostBounds {
  CostBounds(std::int64_t lower, std::int64_t upper) : least(lower), most(upper) {}
  CostBounds(Distance distance) : least(distance.least), most(distance.most) {}

  std::int64_t least;
  std::int64_t most;
};

// The verdicts of all kinds of puzzle share these parts. `distance` is that of the start, if it was
// measured, and `cost` is that of the moves, in the metric.

[[nodiscard]] std::string count_of_moves(std::int64_t count);
[[nodiscard]] std::string verdict_status(bool illegal, bool solves, std::int64_t cost,
                                         std::optional<CostBounds> distance);
/// Says how far from optimal a solution is. `moves` is set only if a move need not cost 1.
[[nodiscard]] std::string solved_summary(std::int64_t cost, std::optional<CostBounds> distance,
                                         std::optional<std::size_t> moves = {});
/// `cost` is set only if the moves are a solution. An exact distance goes in the field `optimum`.
void add_distance(io::Json& json, CostBounds distance, std::optional<std::int64_t> cost,
                  const char* optimum = "optimal_length");

/// What is wanted beyond the number of moves that a solution could have saved.
struct AnalysisRequest {
  PhaseChoice phases = {};
  /// On a board of more than 16 cells, the distances to the whole goal are seldom within reach.
  /// Once the phases are analysed, they get at most this long.
  double large_board_seconds = std::numeric_limits<double>::infinity();
};

class Verdict {
 public:
  /// The time limit of `measure` if the user gives no limit.
  static constexpr double kUsualSeconds = 10;
  /// Likewise for `AnalysisRequest::large_board_seconds`.
  static constexpr double kUsualLargeBoardSeconds = 1;

  /// Replays `moves` on `board`, towards the goal of `options`. Throws Fault::input.
  Verdict(Board board, std::string_view moves, Notation notation, SolveOptions options);

  /// Finds how far the moves are from optimal, within the limits of the options. The time limit
  /// counts from `start`. Without an `analysis`, it does not measure moves that fail, or those of a
  /// board that is too large for the metric. Throws Fault::input if listed phases do not fit.
  void measure(Solver& solver, const std::optional<AnalysisRequest>& analysis,
               Clock::time_point start = Clock::now());

  /// Whether every move is legal, and the last reaches the goal.
  [[nodiscard]] bool solves() const {
    return !played_.illegal && options_.goal.is_met_by(played_.reached);
  }
  [[nodiscard]] bool solvable() const { return solvable_; }
  /// Whether a limit left part of the measuring undone.
  [[nodiscard]] bool cut_short() const;
  [[nodiscard]] const PhaseAnalysis& phases() const { return phases_; }
  [[nodiscard]] Notation notation() const { return played_.notation; }

  [[nodiscard]] io::Json json() const;
  /// The record, in which the list `analysis` is left empty.
  [[nodiscard]] io::Json outline() const;
  /// The record as one line, without holding the analysis of every move in memory.
  void write_json(text::TextWriter& out) const;
  /// Several lines.
  void write_text(text::TextWriter& out) const;
  /// The lines of the text that judge single moves, each after a newline. If more than `max_listed`
  /// moves are wasteful, they are only counted.
  void write_move_analysis(text::TextWriter& out,
                           int max_listed = std::numeric_limits<int>::max()) const;

  /// A solve that is one of several has an id, which the record and the text then show.
  std::optional<std::string> id;

 private:
  [[nodiscard]] std::optional<Distance> distance() const;
  [[nodiscard]] std::string summary() const;
  [[nodiscard]] std::string hint() const;
  [[nodiscard]] io::Json move_json(int index, const Board& before,
                                   std::span<const Tile> steps) const;
  /// Visits each move with its index and the board from which it is played.
  void for_each_move(
      const std::function<void(int, const Board&, std::span<const Tile>)>& visit) const;
  void write_wasteful_moves(text::TextWriter& out, int max_listed) const;

  Board board_;
  SolveOptions options_;
  bool solvable_;
  io::ReplayResult played_;
  int length_;                              // The number of legal moves, in the metric.
  std::string pointer_;                     // Two lines that show where the illegal move is.
  std::optional<Notation> other_notation_;  // The moves solve the board in this notation.
  std::optional<Goal> other_goal_;          // The moves reach this standard goal instead.
  std::optional<MoveAnalysis> analysis_;
  PhaseAnalysis phases_;
  bool analyzed_ = false;
};

}  // namespace loyd::analysis
