#include "tools/solver/twisty/twisty_solve.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "engine/base/within_memory.hpp"
#include "heuristics/twisty/two_phase_search.hpp"
#include "tools/solver/derived/derived_solve.hpp"
#include "tools/solver/known_solution.hpp"
#include "tools/solver/option_rules.hpp"
#include "tools/solver/tuning.hpp"

namespace loyd::solver {
namespace {

using twisty::Solvability;

class TwistySolve {
 public:
  TwistySolve(TwistyTask task, const TwistyPosition& position)
      : task_(std::move(task)), options_(task_.options), puzzle_(task_.tables.derived()->puzzle) {
    set_search_limits(task_.control.limits, options_, kUnsearchedLength);
    solution_.algorithm = "idastar";
    solution_.heuristic = "none";
    if (position.scramble) {
      const auto is_move = [&](std::uint16_t move) { return move < puzzle_.moves().size(); };
      if (std::ranges::all_of(*position.scramble, is_move)) {
        offer(puzzle_.simplified(puzzle_.reversed(*position.scramble)));
      }
    }
  }

  Solution run() {
    const std::optional<std::string> failure =
        memory_failure_of([&] { until_stopped([&] { search(); }); });
    const process_memory::NoRefusal reporting;
    solution_.threads = task_.context.pool.size();
    if (task_.solvability == Solvability::unsolvable) {
      if (task_.known) throw std::logic_error("a solved position is unsolvable: a bug in loyd");
      solution_.status = Status::unsolvable;
      solution_.lower_bound = 0;
      solution_.reason = "no sequence of the allowed moves solves this position";
      return std::move(solution_);
    }
    if (!solution_.solved() && task_.known) {
      take_known_solution(solution_, *task_.known, static_cast<int>(task_.known->size()), options_);
      if (found_by_phases_) solution_.algorithm = kTwoPhaseName;
    }
    const bool answered = solution_.status == Status::optimal && !solution_.cut_short;
    if (!answered) {
      explain_stop(solution_, options_, task_.control.limits, failure, twisty::kMaxSolutionLength);
    }
    replay(solution_,
           [&](const twisty::MoveList& moves) { return puzzle_.solves(task_.start, moves); });
    return std::move(solution_);
  }

 private:
  static constexpr int kUnsearchedLength = twisty::kMaxSolutionLength + 1;
  static constexpr const char* kTwoPhaseName = "two-phase";

  /// Keeps a solution as the one to beat. A search that proves it optimal need not find another.
  void offer(twisty::MoveList moves) {
    if (task_.known && task_.known->size() <= moves.size()) return;
    if (!puzzle_.solves(task_.start, moves)) return;
    task_.solvability = Solvability::solvable;
    double& bound = task_.control.limits.bound;
    if (!needs_last_iteration(options_) && !is_controlled(options_)) {
      bound = std::min(bound, static_cast<double>(moves.size()));
    }
    task_.known = std::move(moves);
  }

  void search() {
    if (task_.solvability == Solvability::unknown) {
      const Clock::time_point start = Clock::now();
      task_.solvability = (*task_.tables.membership_test(task_.control))(task_.start);
      solution_.setup_seconds += seconds_since(start);
    }
    if (task_.solvability == Solvability::unsolvable) return;
    if (options_.fast) {
      // A checkpoint holds no search for `fast`, only the best solution of earlier runs.
      if (task_.checkpointer != nullptr) offer(task_.checkpointer->state.earlier.tiles);
      task_.checkpointer = nullptr;
      run_if_it_fits([&] { search_in_phases(); });
    }
    TwistyStages(task_, solution_).run();
  }

  /// The optimal search gets the time and the nodes that are left, and may yet give a proof.
  void search_in_phases() {
    const Clock::time_point start = Clock::now();
    const auto loaded = task_.tables.load_phases(task_.control);
    const Clock::time_point ready = Clock::now();
    solution_.setup_seconds += seconds_since(start);
    if (!loaded) return;
    Limits limits = task_.control.limits;
    limits.nodes /= 2;
    limits.deadline = deadline_in(seconds_until(limits.deadline) * tuning::kTwistyPhaseShare);
    const auto keep = [&](const twisty::MoveList& moves) {
      offer(moves);
      found_by_phases_ = true;
      if (!options_.on_solution) return true;
      Solution shown = solution_;
      shown.status = Status::feasible;
      shown.algorithm = kTwoPhaseName;
      shown.tiles = moves;
      shown.length = static_cast<int>(moves.size());
      options_.on_solution(shown);
      return true;
    };
    const std::optional<int> to_beat =
        task_.known ? std::optional<int>(task_.known->size()) : std::nullopt;
    solution_.counters += twisty::search_in_phases(
        *task_.tables.derived(), {loaded->phases, *loaded->first, *loaded->second}, task_.start,
        to_beat, limits, keep);
    solution_.techniques |=
        {.move_pruning = MovePruning::automaton, .reflections = true, .upper_bounding = true};
    solution_.seconds += seconds_since(ready);
  }

  TwistyTask task_;
  const SolveOptions& options_;
  const twisty::Puzzle& puzzle_;
  Solution solution_;
  bool found_by_phases_ = false;
};

}  // namespace

Solution solve_twisty(SolverContext& context, TwistyTables& tables, const twisty::Puzzle& puzzle,
                      const TwistyPosition& position, const SolveOptions& options,
                      Checkpointer* checkpointer) {
  if (position.stickers.size() != puzzle.points()) {
    throw Error(Fault::input, "the position belongs to another puzzle");
  }
  std::optional<twisty::State> start = puzzle.state_of(position.stickers);
  if (!start) {
    return context.unsolvable_solution(
        "the allowed moves cannot bring every piece to its place and orientation");
  }
  return context.run_solve(checkpointer, [&] {
    TwistyTask task{context,     tables, options, std::move(*start), context.control_for(options),
                    checkpointer};
    return TwistySolve(std::move(task), position).run();
  });
}

}  // namespace loyd::solver
