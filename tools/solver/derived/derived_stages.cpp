#include "tools/solver/derived/derived_stages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/base/limit_checker.hpp"
#include "engine/base/parallel/stopping.hpp"
#include "engine/base/within_memory.hpp"
#include "tools/solver/derived/derived_solve.hpp"
#include "tools/solver/derived/table_upgrades.hpp"
#include "tools/solver/tuning.hpp"

namespace loyd::solver {

void DerivedStages::run() {
  if (task_.checkpointer != nullptr && task_.checkpointer->begin_run()) {
    resume();
  } else {
    load_first_tables();
  }
  while (solution_.status == Status::limit && run_stage()) {
  }
  if (solution_.status == Status::optimal && needs_last_iteration(task_.options)) {
    solution_.cut_short = true;
    search_other_solutions();
  }
}

void DerivedStages::resume() {
  const ResumeState& saved = task_.checkpointer->state;
  solution_ = saved.earlier;
  solution_.seconds += saved.seconds;
  solution_.cut_short = solution_.solved();
  // The saved bound holds even if this run is stopped before it has its tables.
  for (const SavedSearch& search : saved.searches) {
    solution_.lower_bound = std::max(solution_.lower_bound, search.snapshot.bound);
  }
  // The node limit counts anew in each run.
  std::uint64_t& nodes = task_.control.limits.nodes;
  nodes += std::min(solution_.counters.expanded + saved.expanded(), Limits{}.nodes - nodes);
  const std::uint64_t size = from_bytes<DerivedStageSpec>(saved.heuristic.definition).size;
  size == task_.named_size ? load_first_tables() : load(size);
}

void DerivedStages::load_first_tables() {
  if (!task_.named_size) {
    loaded_ = task_.tables.largest_loaded();
    solution_.heuristic = task_.tables.name_of(loaded_.size);
    return;
  }
  const std::uint64_t size = *task_.named_size;
  Limits& limits = task_.control.limits;
  if (!has_deadline(limits) || task_.tables.largest_loaded().size == size ||
      task_.tables.are_stored(size)) {
    return load(size);
  }
  const Clock::time_point start = Clock::now();
  const Clock::time_point deadline = std::exchange(limits.deadline, Clock::time_point::max());
  load(size);
  limits.deadline = deadline + (Clock::now() - start);
  task_.context.background.note(fmt::format(
      "building the tables of --heuristic took {:.2f} s, which the time limit does not count",
      seconds_since(start)));
}

void DerivedStages::load(std::uint64_t size) {
  const TimeAdder timer{solution_.setup_seconds};
  loaded_ = task_.tables.load(size, task_.control);
  solution_.heuristic = task_.tables.name_of(size);
}

bool DerivedStages::upgrade(double seconds) {
  DerivedTables& tables = task_.tables;
  if (task_.named_size || tables.is_exact(loaded_)) return false;
  const Control& control = task_.control;
  const std::size_t room = std::min(refused_size_, task_.context.tables.room());
  DerivedWorkload workload{seconds, tables.seconds_searched};
  if (has_deadline(control.limits)) {
    workload.max_setup = seconds_until(control.limits.deadline) * control.crew->size() *
                         tuning::kBuildShareOfTimeLimit;
  }
  const std::uint64_t size =
      std::max(best_table_size(tables, loaded_.size, workload, room), tables.largest_loaded().size);
  if (size > loaded_.size) {
    if (run_if_it_fits([&] { load(size); })) return true;
    refused_size_ = size;
  } else if (has_deadline(control.limits) && !task_.options.fast &&
             task_.context.background.running() == 0) {
    // Tables that no single position has the time for are made in the background.
    Control expired = control;
    expired.limits.deadline = Clock::now();
    const std::uint64_t repaid = best_table_size(tables, size, {.past = workload.past}, room);
    run_if_it_fits([&] { until_stopped([&] { (void)tables.load(repaid, expired); }); });
  }
  return false;
}

double DerivedStages::speedup_of_largest_tables() const {
  const auto largest =
      std::min<std::uint64_t>(tuning::kDerivedLargeBytes, task_.context.tables.room());
  return task_.named_size ? 1 : std::max(speedup_of_tables(loaded_.size, largest), 1.0);
}

Control DerivedStages::remaining_control() const {
  Control control = task_.control;
  control.limits.nodes -= std::min(control.limits.nodes, solution_.counters.expanded);
  control.limits.memory = task_.context.frontier_bytes();
  return control;
}

SearchFactory DerivedStages::begin_stage(bool keeps_ties) {
  SearchFactory factory = [&] {
    const TimeAdder timer{solution_.setup_seconds};
    return task_.tables.search_factory(loaded_, task_.options, keeps_ties, task_.control);
  }();
  solution_.techniques |= factory.techniques;
  if (task_.checkpointer != nullptr) {
    task_.checkpointer->begin_stage({{solution_.heuristic},
                                     factory.digest,
                                     to_bytes(DerivedStageSpec{loaded_.size, keeps_ties})},
                                    0, solution_, {});
  }
  return factory;
}

bool DerivedStages::run_iterations(ida::Search& search, const SearchFactory& factory) {
  constexpr double kMaxMeasuredGrowth = 20;
  for (double last_generated = 1;;) {
    const Counters before = search.counters();
    const bool goes_on = [&] {
      const TimeAdder timer{solution_.seconds};
      return task_.checkpointer != nullptr ? task_.checkpointer->run_iteration(search)
                                           : search.run_iteration();
    }();
    const auto generated = static_cast<double>(search.counters().generated - before.generated);
    const double seconds = factory.seconds_per_node * generated;
    task_.tables.seconds_searched += seconds;
    if (!goes_on) return false;
    const double growth = factory.growth.value_or(
        std::clamp(generated / std::exchange(last_generated, std::max(generated, 1.0)), 1.0,
                   kMaxMeasuredGrowth));
    if (prepare_iteration(search.lower_bound(), seconds * growth)) return true;
    const double expected =
        static_cast<double>(search.counters().expanded - before.expanded) * growth;
    const TimeAdder timer{solution_.setup_seconds};
    factory.huge_pages->count_expansions(static_cast<std::uint64_t>(expected),
                                         task_.control.limits);
  }
}

bool DerivedStages::run_stage() {
  // The factory keeps its tables, although an upgrade replaces `loaded_` within the stage.
  const SearchFactory factory = begin_stage(/*keeps_ties=*/false);
  const Control control = remaining_control();
  const auto search = factory.make(
      task_.start, {.lower_bound = solution_.lower_bound, .ordering = task_.options.ordering},
      control);
  if (!search) {
    solution_.status = Status::unsolvable;
    return false;
  }
  Checkpointer* const checkpointer = task_.checkpointer;
  if (checkpointer != nullptr) checkpointer->begin_search({task_.start}, *search);
  bool ends_early = false;
  const std::optional<std::string> failure = memory_failure_of([&] {
    until_stopped([&] { ends_early = run_iterations(*search, factory); });
    if (checkpointer != nullptr) checkpointer->save(*search);
  });
  const process_memory::NoRefusal reporting;
  const ida::SearchResult result = search->result();
  solution_.counters += result.counters;
  solution_.iterations.insert(solution_.iterations.end(), result.iterations.begin(),
                              result.iterations.end());
  solution_.lower_bound = std::max(solution_.lower_bound, result.lower_bound);
  if (failure) throw Error(Fault::limit, *failure);
  if (result.status != Status::limit) solution_.status = result.status;
  if (result.solved()) {
    solution_.tiles = result.path;
    solution_.length = solution_.lower_bound = result.cost;
  }
  return ends_early;
}

std::size_t DerivedStages::bytes_per_solution() const {
  return 256 + (16 * solution_.tiles.size());
}

std::size_t DerivedStages::solutions_to_keep() const {
  constexpr std::size_t kMaxExpectedSolutions = 1'000'000;
  const std::size_t listed = task_.options.all ? task_.options.max_solutions : 0;
  const std::size_t wanted = std::min(listed, kMaxExpectedSolutions) * bytes_per_solution();
  const std::size_t fitting = task_.context.tables.room_for_search(wanted) / bytes_per_solution();
  // The number to keep identifies the search in a checkpoint, so it must hardly vary with the
  // memory.
  return std::max<std::size_t>(1, listed <= fitting ? listed : std::bit_floor(fitting));
}

void DerivedStages::take_solutions(std::vector<ida::MovePath> kept, std::uint64_t count) {
  const SolveOptions& options = task_.options;
  solution_.tiles = kept.front();
  if (options.count || options.all) solution_.solutions = solution_.solutions_at_least = count;
  if (options.all) {
    const auto needed = std::min<std::uint64_t>(options.max_solutions, count);
    if (kept.size() < needed) {
      throw Error(
          Fault::limit,
          fmt::format("the solutions do not fit in memory: they need {}; lower --max-solutions",
                      format_bytes(needed * bytes_per_solution())));
    }
    kept.resize(needed);
    solution_.all_tiles = std::move(kept);
  }
  solution_.cut_short = false;
}

void DerivedStages::search_other_solutions() {
  if (solution_.length == 0) return take_solutions({{}}, 1);
  const bool counts = task_.options.count || task_.options.all;
  ida::SolutionCounter counter(solutions_to_keep());
  const SearchFactory factory = begin_stage(/*keeps_ties=*/counts);
  const Control control = remaining_control();
  const TimeAdder timer{solution_.seconds};
  const auto search =
      factory.make(task_.start, {solution_.length, &counter, task_.options.ordering}, control);
  const ida::SearchResult result =
      task_.checkpointer != nullptr
          ? task_.checkpointer->run({task_.start, solution_.length, true, counter.keep()}, *search)
          : search->run();
  solution_.counters += result.counters;
  if (!solution_.iterations.empty()) solution_.iterations.back().counters += result.counters;
  if (counts) solution_.solutions_at_least = std::max<std::uint64_t>(counter.count(), 1);
  if (result.status == Status::limit) return;
  take_solutions({counter.paths().begin(), counter.paths().end()}, counter.count());
}

}  // namespace loyd::solver
