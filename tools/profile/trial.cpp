#include "tools/profile/trial.hpp"

#include <algorithm>
#include <atomic>
#include <thread>
#include <utility>

#include "engine/base/parallel/thread_pool.hpp"
#include "tools/profile/machine.hpp"
#include "tools/solver/option_rules.hpp"
#include "tools/solver/solver_context.hpp"

namespace loyd::profile {
namespace {

/// oneTBB makes its threads when there is first work for them, and that time must not count as
/// search.
void start_threads(ThreadPool& pool) {
  const Clock::time_point deadline = deadline_in(1);
  std::atomic<int> started = 0;
  pool.run_copies(pool.size(), [&] {
    for (++started; started < pool.size() && Clock::now() < deadline;) std::this_thread::yield();
  });
}

}  // namespace

std::map<std::string, Solution> load_tables(Solver& solver, std::span<const ProfileBoard> boards,
                                            const OptionsByKind& options) {
  std::map<std::string, Solution> answers;
  for (const ProfileBoard& entry : boards) {
    if (answers.size() == options.size()) break;
    const std::string kind = entry.kind();
    if (answers.contains(kind)) continue;
    SolveOptions no_search = options.at(kind);
    no_search.algorithm = algorithm_name(solver::method_of(no_search).algorithm);
    no_search.node_limit = 1;  // A limit of 0 would stop a build too.
    answers[kind] = solver.solve(entry.board, no_search);
  }
  return answers;
}

std::vector<Solution> solve_boards(Solver& solver, std::span<const ProfileBoard> boards,
                                   const OptionsByKind& options, const TrialOptions& setting) {
  std::vector<Solution> solutions(boards.size());
  std::atomic<std::size_t> next = 0;
  const std::size_t stride = 1 + (boards.size() / 100);
  ThreadPool& pool = context_of(solver).pool;
  // A thread that finds no board left joins the searches of the other threads.
  pool.run_copies(setting.one_at_a_time ? 1 : pool.size(), [&] {
    for (std::size_t i = next++; i < boards.size(); i = next++) {
      const SolveOptions& own =
          options.size() == 1 ? options.begin()->second : options.at(boards[i].kind());
      if (own.stop.stop_requested()) break;
      if (setting.on_share && i % stride == 0) {
        setting.on_share(static_cast<double>(i) / static_cast<double>(boards.size()));
      }
      solutions[i] = solver.solve(boards[i].board, own);
      solutions[i].tiles = std::vector<Tile>();
    }
  });
  return solutions;
}

Trial run_trial(std::span<const ProfileBoard> boards, const OptionsByKind& options,
                const TrialOptions& setting) {
  Trial trial;
  const bool own_peak = reset_peak_memory();
  Solver solver(setting.resources);
  double setup_seconds = 0;
  for (const auto& [kind, answer] : load_tables(solver, boards, options)) {
    setup_seconds += answer.setup_seconds;
  }
  trial.build_seconds = context_of(solver).tables.build_seconds();
  trial.load_seconds = std::max(0.0, setup_seconds - trial.build_seconds);
  trial.table_bytes = context_of(solver).tables.memory().reserved();
  start_threads(context_of(solver).pool);

  std::optional<HugePageMonitor> huge_pages;
  if (setting.counters != nullptr) {
    huge_pages.emplace();
    context_of(solver).pool.time_work();
    setting.counters->lap();
  }
  const Clock::time_point start = Clock::now();
  trial.solutions = solve_boards(solver, boards, options, setting);
  trial.search_seconds = seconds_since(start);
  if (setting.counters != nullptr) {
    trial.events = setting.counters->lap();
    trial.busy_seconds = context_of(solver).pool.busy_seconds();
    trial.huge_page_share = huge_pages->finish();
  }
  if (own_peak) trial.peak_bytes = peak_memory();

  for (const Solution& solution : trial.solutions) {
    trial.counters += solution.counters;
    if (hit_a_limit(solution)) {
      if (trial.limited++ == 0) trial.reason = solution.reason;
      continue;
    }
    trial.optimal += solution.status == Status::optimal ? 1 : 0;
    trial.length.add(solution.length);
    trial.branching.add(effective_branching_factor(solution.counters.generated, solution.length));
  }
  return trial;
}

}  // namespace loyd::profile
