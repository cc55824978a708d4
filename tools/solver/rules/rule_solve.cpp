#include "tools/solver/rules/rule_solve.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "engine/base/parallel/stopping.hpp"
#include "engine/base/within_memory.hpp"
#include "heuristics/rules/rule_search.hpp"
#include "tools/solver/derived/derived_solve.hpp"
#include "tools/solver/known_solution.hpp"
#include "tools/solver/option_rules.hpp"
#include "tools/solver/rules/rule_stages.hpp"
#include "tools/solver/tuning.hpp"
#include "tools/solver/twisty/twisty_solver.hpp"

namespace loyd::solver {
namespace {

class RuleSolve {
 public:
  explicit RuleSolve(const RuleTask& task)
      : context_(task.context),
        tables_(task.tables),
        start_(task.start),
        options_(task.options),
        named_size_(task.named_size),
        checkpointer_(task.checkpointer),
        control_(task.control) {
    set_search_limits(control_.limits, options_, rules::kMaxSolutionCost);
    solution_.algorithm = algorithm_name(method_of(options_).algorithm);
    solution_.heuristic = "none";
  }

  Solution run() {
    std::optional<std::string> failure;
    std::shared_ptr<const twisty::Puzzle> twisty;
    const auto attempt = [&](const auto& step) {
      bool finished = false;
      failure = memory_failure_of([&] { finished = until_stopped(step); });
      return finished;
    };
    const bool is_prepared = attempt([&] { twisty = prepare(); });
    if (twisty) return solve_as_twisty(twisty);
    if (is_prepared && solution_.status != Status::unsolvable) {
      solution_ = context_.run_solve(checkpointer_, [&] {
        attempt([&] { search(); });
        return std::move(solution_);
      });
    }
    conclude(failure);
    return std::move(solution_);
  }

 private:
  /// Tests whether the start can be solved. Returns the twisty puzzle that should solve it, if any.
  std::shared_ptr<const twisty::Puzzle> prepare() {
    if (tables_.space().rule_set.is_goal(start_)) return nullptr;
    const TimeAdder timer{solution_.setup_seconds};
    std::shared_ptr<const twisty::Puzzle> twisty;
    context_.pool.isolate([&] {
      if (!tables_.group_check(control_)->may_reach_goal(start_)) {
        solution_.status = Status::unsolvable;
        return;
      }
      twisty = twisty_form(tables_, options_, control_);
    });
    return twisty;
  }

  Solution solve_as_twisty(const std::shared_ptr<const twisty::Puzzle>& puzzle) {
    SolveOptions options = options_;
    if (has_deadline(control_.limits)) {
      options.time_limit = std::max(0.0, seconds_until(control_.limits.deadline));
    }
    Solution solution = TwistySolver(context_, puzzle)
                            .solve({{start_.begin(), start_.end()}}, options, checkpointer_);
    solution.setup_seconds += solution_.setup_seconds;
    return solution;
  }

  void search() {
    // A checkpoint holds no search for `fast`, only the best solution of earlier runs.
    RuleStages stages({context_,
                       tables_,
                       options_,
                       {start_.begin(), start_.end()},
                       control_,
                       options_.fast ? nullptr : checkpointer_,
                       named_size_},
                      solution_, [this](const rules::MoveList& moves) { offer(moves); });
    if (options_.fast) {
      if (checkpointer_ != nullptr) offer(checkpointer_->state.earlier.tiles);
      run_if_it_fits([&] { stages.search_suboptimally(); });
    }
    stages.run();
  }

  /// Keeps a solution as the one to beat. A search that proves it optimal need not find another.
  void offer(const rules::MoveList& moves) {
    const std::optional<rules::Cost> cost =
        tables_.space().rule_set.cost_of_solution(start_, moves);
    if (!cost || static_cast<double>(*cost) >= control_.limits.bound) return;
    control_.limits.bound = static_cast<double>(*cost);
    known_ = moves;
    if (!options_.fast || !options_.on_solution) return;
    Solution shown = solution_;
    take_known(shown);
    options_.on_solution(shown);
  }

  void take_known(Solution& solution) const {
    take_known_solution(solution, *known_, static_cast<int>(control_.limits.bound), options_);
    if (options_.fast) solution.algorithm = algorithm_name(Algorithm::wastar);
  }

  void conclude(const std::optional<std::string>& memory_failure) {
    const process_memory::NoRefusal reporting;
    solution_.threads = context_.pool.size();
    if (solution_.status == Status::unsolvable) {
      if (known_) throw std::logic_error("a solved state is unsolvable: a bug in loyd");
      solution_.lower_bound = 0;
      solution_.reason = "no sequence of the rules leads from this state to a goal";
      return;
    }
    if (known_ && (!solution_.solved() || solution_.length > control_.limits.bound)) {
      take_known(solution_);
    }
    if (!solution_.stopped() && (!solution_.solved() || solution_.cut_short)) {
      explain_stop(solution_, options_, control_.limits, memory_failure,
                   rules::kMaxSolutionCost - 1);
    }
    replay(solution_, [&](const rules::MoveList& moves) {
      return tables_.space().rule_set.cost_of_solution(start_, moves) == solution_.length;
    });
  }

  SolverContext& context_;
  RuleTables& tables_;
  const rules::State& start_;
  const SolveOptions& options_;
  std::optional<std::uint64_t> named_size_;
  Checkpointer* checkpointer_;
  Control control_;
  Solution solution_;
  std::optional<rules::MoveList> known_;  // Its cost is the bound of the limits.
};

}  // namespace

std::shared_ptr<const twisty::Puzzle> twisty_form(RuleTables& tables, const SolveOptions& options,
                                                  const Control& control) {
  const bool has_no_tables =
      names_heuristic(options) && size_of_preset(options.heuristic.front()) == 0;
  if (method_of(options).algorithm != Algorithm::idastar || options.on_rule_expansion ||
      has_no_tables) {
    return nullptr;
  }
  std::shared_ptr<const twisty::Puzzle> puzzle;
  run_if_it_fits([&] { puzzle = tables.faster_as_twisty(control); });
  return puzzle;
}

Solution solve_rules(const RuleTask& task) { return RuleSolve(task).run(); }

}  // namespace loyd::solver
