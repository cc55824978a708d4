#include "tools/analysis/path_verdict.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>

#include "engine/domains/rules/definition/replay.hpp"
#include "engine/domains/twisty/definition/sequences.hpp"
#include "tools/io/positions/puzzle_text.hpp"
#include "tools/solver/option_rules.hpp"

namespace loyd::analysis {

PathVerdict::PathVerdict(solver::Problem problem, std::string_view moves, SolveOptions options)
    : problem_(std::move(problem)),
      puzzle_(*solver::puzzle_of(problem_)),
      options_(std::move(options)) {
  if (const auto* const twisty = std::get_if<solver::TwistyProblem>(&problem_)) {
    replay(*twisty, moves);
  } else {
    replay(std::get<solver::RuleProblem>(problem_), moves);
  }
}

void PathVerdict::replay(const solver::TwistyProblem& problem, std::string_view moves) {
  const twisty::SolutionCheck played =
      twisty::check_solution(problem.puzzle.named(), problem.position.stickers, moves);
  length_ = played.length;
  cost_ = std::ssize(played.moves);
  error_ = played.error;
  solves_ = played.solves && error_.empty();
  unfinished_ = fmt::format("the position after {} is not the goal", count_of_moves(cost_));
}

void PathVerdict::replay(const solver::RuleProblem& problem, std::string_view moves) {
  const rules::NamedRules& named = problem.puzzle.named();
  const Limits limits = solver::limits_from_now(options_);
  const rules::Replay played = rules::replay_labels(named, problem.position, moves, limits);
  const auto& [end, cost] = *std::ranges::min_element(played.reached, {}, [&](const auto& reached) {
    return std::tuple(!named.tested.is_goal(reached.first), reached.second);
  });
  length_ = played.length;
  cost_ = cost;
  error_ = played.error;
  solves_ = named.tested.is_goal(end) && error_.empty();
  const std::string after = count_of_moves(static_cast<std::int64_t>(length_));
  unfinished_ = played.reached.size() == 1
                    ? fmt::format("after {} the state is {}", after, problem.puzzle.state_text(end))
                    : fmt::format("none of the {} states that are possible after {} is a goal",
                                  played.reached.size(), after);
}

void PathVerdict::measure(Solver& solver, Clock::time_point start) {
  if (!solves_) return;
  optimal_.emplace(0, cost_);
  if (cost_ == 0) return;
  SolveOptions options = options_;
  if (options.time_limit) {
    options.time_limit = std::max(0.0, *options.time_limit - seconds_since(start));
  }
  options.prove_at_least = std::min<std::int64_t>(cost_, std::numeric_limits<int>::max());
  const Solution best = solver::solve_problem(solver, problem_, options);
  if (best.solved()) optimal_->most = std::min<std::int64_t>(cost_, best.length);
  optimal_->least = std::min<std::int64_t>(optimal_->most, best.lower_bound);
}

std::string PathVerdict::summary() const {
  if (!error_.empty()) return error_;
  if (!solves_) return "not solved: " + unfinished_;
  return solved_summary(cost_, optimal_,
                        puzzle_.has_unit_costs() ? std::nullopt : std::optional(length_));
}

io::Json PathVerdict::json() const {
  io::Json json{{"start", io::start_text(problem_)}};
  json.update(io::puzzle_fields(puzzle_));
  json["valid"] = solves_;
  json["status"] = verdict_status(!error_.empty(), solves_, cost_, optimal_);
  json["length"] = length_;
  json["cost"] = cost_;
  if (optimal_) {
    add_distance(json, *optimal_, cost_,
                 puzzle_.rule_set() != nullptr ? "optimal_cost" : "optimal_length");
    if (!cut_short() && puzzle_.has_unit_costs()) json["optimal_length"] = optimal_->least;
  }
  json["message"] = summary();
  return json;
}

std::string PathVerdict::text() const {
  return fmt::format("puzzle: {}\n{}", io::puzzle_text(puzzle_), summary());
}

}  // namespace loyd::analysis
