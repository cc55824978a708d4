#include "tools/solver/partial/partial_stages.hpp"

#include <algorithm>
#include <cmath>

#include "engine/base/parallel/stopping.hpp"
#include "engine/base/within_memory.hpp"
#include "engine/domains/tiles/symmetry.hpp"
#include "heuristics/partial/partial_search.hpp"
#include "tools/solver/derived/derived_solve.hpp"
#include "tools/solver/tuning.hpp"

namespace loyd::solver {

void PartialStages::run_beams(std::uint64_t nodes, const Limits& limits) {
  known_.find_first_solution();
  const std::optional<int> first = known_.best_length();
  if (!first) return;
  if (!loaded_.heuristic) loaded_ = task_.tables.largest_loaded();
  const TimeAdder timer{solution_.seconds};
  Limits own = limits;
  own.memory = task_.context.frontier_bytes();
  own.nodes = std::min(nodes, limits.nodes - std::min(limits.nodes, solution_.counters.expanded));
  for (int best = *first; best > solution_.lower_bound && !own.reached();
       best = *known_.best_length()) {
    const double seconds_per_expansion =
        tuning::kPartialCostOfBeamNode * PartialTables::seconds_per_node(loaded_);
    const double affordable = std::min(static_cast<double>(own.nodes),
                                       seconds_until(own.deadline) / seconds_per_expansion) /
                              best;
    const auto width = static_cast<std::size_t>(std::min(
        affordable, std::max(tuning::kFirstPartialBeamWidth,
                             tuning::kGrowthOfPartialBeams * static_cast<double>(beam_width_))));
    if (width <= beam_width_ + (beam_width_ / 2)) return;
    beam_width_ = width;
    const ida::SearchResult found = partial::search_with_beam(PartialTables::heuristic_of(loaded_),
                                                              task_.start, width, best, own);
    own.nodes -= std::min(own.nodes, found.counters.expanded);
    solution_.counters += found.counters;
    solution_.techniques.upper_bounding = true;
    if (found.solved()) known_.offer_path(found.path, solution_.heuristic);
    if (!found.too_narrow) return;
  }
}

bool PartialStages::run_stage() {
  beam_width_ = 0;
  return DerivedStages::run_stage() && !is_finished_;
}

bool PartialStages::prepare_iteration(int bound, double iteration_seconds) {
  // Manhattan distance ignores most moves, so many more iterations are likely to follow.
  const double work =
      iteration_seconds * (loaded_.size == 0 ? tuning::kIterationsWithoutPartialTables : 1);
  if (upgrade(work)) return true;
  const SolveOptions& options = task_.options;
  const Limits& limits = task_.control.limits;
  // A beam would pass a node limit, or keep the other processes of a distributed search waiting.
  const bool is_distributed = task_.checkpointer != nullptr && task_.checkpointer->is_distributed();
  if (iteration_seconds < tuning::kSecondsBeforePartialBeams || options.node_limit ||
      is_distributed) {
    return false;
  }
  solution_.lower_bound = std::max(solution_.lower_bound, bound);
  run_if_it_fits([&] {
    const double nodes = iteration_seconds / PartialTables::seconds_per_node(loaded_);
    run_beams(std::min(tuning::kAmpleBeamNodes,
                       static_cast<std::uint64_t>(nodes / tuning::kIdaNodesPerPartialBeamNode)),
              limits);
  });
  const std::optional<int> best = known_.best_length();
  if (!best) return false;
  warn_if_out_of_reach(bound, *best, iteration_seconds);
  const bool is_proved = *best <= bound && !needs_last_iteration(options);
  const bool is_too_slow = options.fast && iteration_seconds > seconds_until(limits.deadline) *
                                                                   task_.control.crew->size();
  return is_finished_ = is_proved || is_too_slow || gave_up_;
}

/// As with a complete goal, a search of a large board that no limit would end is given up.
void PartialStages::warn_if_out_of_reach(int bound, int upper_bound, double iteration_seconds) {
  const SolveOptions& options = task_.options;
  if (warned_ || options.fast || iteration_seconds < tuning::kDerivedWarningSeconds) return;
  const double last_bound = std::min<double>(upper_bound, task_.control.limits.bound) - 1;
  const double speedup = loaded_.size == 0 ? 1 : speedup_of_largest_tables();
  warned_ =
      iteration_seconds * std::pow(tuning::kLeastPartialGrowth, last_bound - bound) / speedup >
      tuning::kDerivedOutOfReachSeconds;
  if (!warned_) return;
  const int cells = PartialTables::heuristic_of(loaded_).puzzle().region.cells();
  gave_up_ = cells > tiles::kMaxSetCells && !options.time_limit;
  if (!gave_up_ && options.on_warning) {
    options.on_warning(std::string(describe(StopReason::out_of_reach)));
  }
}

}  // namespace loyd::solver
