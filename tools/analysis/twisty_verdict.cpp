#include "tools/analysis/twisty_verdict.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "tools/analysis/verdict.hpp"
#include "tools/io/positions/twisty_text.hpp"

namespace loyd::analysis {

TwistyVerdict::TwistyVerdict(solver::TwistyProblem problem, std::string_view moves,
                             SolveOptions options)
    : problem_(std::move(problem)),
      options_(std::move(options)),
      played_(twisty::check_solution(problem_.puzzle.named(), problem_.position.stickers, moves)) {}

void TwistyVerdict::measure(Solver& solver, Clock::time_point start) {
  if (!solves()) return;
  distance_ = Distance{0, cost()};
  if (distance_->exact()) return;
  SolveOptions options = options_;
  if (options.time_limit) {
    options.time_limit = std::max(0.0, *options.time_limit - seconds_since(start));
  }
  options.prove_at_least = cost();
  const Solution best = solver.solve(problem_.puzzle, problem_.position, options);
  distance_->tighten({best.lower_bound, best.solved() ? best.length : Distance::kUnknown}, 0);
}

std::string TwistyVerdict::summary() const {
  if (!played_.error.empty()) return played_.error;
  if (solves()) return solved_summary(cost(), distance_);
  return fmt::format("not solved: the position after {} is not the goal", count_of_moves(cost()));
}

io::Json TwistyVerdict::json() const {
  io::Json json{{"start", io::position_text(problem_.puzzle, problem_.position)}};
  json.update(io::puzzle_fields(problem_.puzzle));
  json["valid"] = solves();
  json["status"] = verdict_status(!played_.error.empty(), solves(), cost(), distance_);
  json["length"] = played_.length;
  json["cost"] = cost();
  if (distance_) add_distance(json, *distance_, cost());
  json["message"] = summary();
  return json;
}

std::string TwistyVerdict::text() const {
  return fmt::format("puzzle: {}\n{}", io::puzzle_text(problem_.puzzle), summary());
}

}  // namespace loyd::analysis
