// Internal. Checks a solution of a twisty puzzle, and gives the finding as JSON and as text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/domains/twisty/definition/sequences.hpp"
#include "tools/analysis/move_analysis.hpp"
#include "tools/io/records/record.hpp"

namespace loyd::analysis {

class TwistyVerdict {
 public:
  /// Replays `moves` from the problem's position.
  TwistyVerdict(solver::TwistyProblem problem, std::string_view moves, SolveOptions options);

  /// If the moves solve the position, finds how far they are from optimal, within the limits of the
  /// options. The time limit counts from `start`.
  void measure(Solver& solver, Clock::time_point start = Clock::now());

  /// Whether every move is allowed and legal, and the last reaches the goal.
  [[nodiscard]] bool solves() const { return played_.solves && played_.error.empty(); }
  /// Whether a limit left the optimal length unknown.
  [[nodiscard]] bool cut_short() const { return distance_ && !distance_->exact(); }

  [[nodiscard]] io::Json json() const;
  /// Two lines.
  [[nodiscard]] std::string text() const;

 private:
  [[nodiscard]] int cost() const { return static_cast<int>(played_.moves.size()); }
  [[nodiscard]] std::string summary() const;

  solver::TwistyProblem problem_;
  SolveOptions options_;
  twisty::SolutionCheck played_;
  std::optional<Distance> distance_;
};

}  // namespace loyd::analysis
