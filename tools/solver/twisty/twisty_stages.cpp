#include "tools/solver/twisty/twisty_stages.hpp"

#include <algorithm>
#include <cmath>

#include "engine/base/within_memory.hpp"
#include "heuristics/twisty/state_counter.hpp"
#include "tools/solver/tuning.hpp"

namespace loyd::solver {

TwistyStages::TwistyStages(TwistyTask& task, Solution& solution)
    : DerivedStages({task.context, task.tables, task.options, task.start, task.control,
                     task.checkpointer, twisty_table_size(task.options)},
                    solution),
      derived_(*task.tables.derived()),
      solvability_(task.solvability) {}

bool TwistyStages::run_stage() {
  const bool goes_on = DerivedStages::run_stage();
  if (solution_.status == Status::unsolvable) solvability_ = twisty::Solvability::unsolvable;
  return goes_on && solvability_ != twisty::Solvability::unsolvable;
}

bool TwistyStages::prepare_iteration(int bound, double iteration_seconds) {
  if (upgrade(iteration_seconds)) return true;
  if (solvability_ == twisty::Solvability::unknown) {
    // IDA* never ends on an unsolvable position, so a breadth-first search gets a share of the
    // time.
    const twisty::Puzzle& puzzle = derived_.puzzle;
    const auto bytes_per_state = static_cast<double>(4 * (puzzle.points() + 8));
    const double seconds_per_state =
        1e-9 * bytes_per_state * static_cast<double>(puzzle.moves().size());
    const double bytes = std::min(tuning::kMaxSolvabilityBytes, task_.context.tables.room() / 8.0);
    const bool is_last = bound == twisty::kMaxSolutionLength;
    const auto states = static_cast<std::size_t>(std::min(
        bytes / bytes_per_state,
        is_last ? bytes : tuning::kSolvabilityShare * iteration_seconds / seconds_per_state));
    if (states > 2 * states_visited_) {
      const TimeAdder timer{solution_.seconds};
      states_visited_ = states;
      run_if_it_fits([&] {
        solvability_ =
            twisty::solvability_by_search(puzzle, task_.start, states, task_.control.limits);
      });
    }
  }
  warn_if_out_of_reach(bound, iteration_seconds);
  return solvability_ == twisty::Solvability::unsolvable;
}

void TwistyStages::warn_if_out_of_reach(int bound, double iteration_seconds) {
  const SolveOptions& options = task_.options;
  if (warned_ || options.fast || !options.on_warning ||
      iteration_seconds < tuning::kDerivedWarningSeconds) {
    return;
  }
  warned_ = true;
  // A random position is about as deep as it takes for the sequences to outnumber the states.
  const double growth = std::max(derived_.automaton.branching_factor(), 1.1);
  const double states = twisty::StateCounter(derived_.puzzle).count(derived_.puzzle.goal());
  const double last_bound =
      std::min(std::ceil(std::log(states) / std::log(growth)), task_.control.limits.bound - 1);
  const double speedup = speedup_of_largest_tables();
  if (iteration_seconds * std::pow(growth, last_bound - bound) / speedup >
      tuning::kDerivedOutOfReachSeconds) {
    options.on_warning(std::string(describe(StopReason::out_of_reach)));
  }
}

}  // namespace loyd::solver
