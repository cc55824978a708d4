// Internal. What a Solver keeps from one board to the next.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "engine/base/memory.hpp"
#include "engine/base/parallel/background_jobs.hpp"
#include "engine/base/parallel/thread_pool.hpp"
#include "pdb/cache/table_cache.hpp"
#include "tools/solver/active_solves.hpp"
#include "tools/solver/heuristic/timed_loader.hpp"
#include "tools/solver/optimal/pdb_upgrader.hpp"
#include "tools/solver/solve_batch.hpp"
#include "tools/solver/solver.hpp"

namespace loyd::solver {

struct SolverContext {
  ThreadPool pool;
  BackgroundJobs background;
  pdb::TableCache tables;
  TimedLoader loader{tables, background};
  /// Only the search that holds this mutex may fill most of the memory with nodes.
  std::mutex large_search;
  ActiveSolves active;
  /// If this is set, it solves the boards of batches in place of the pool.
  std::unique_ptr<Backend> backend;
  /// Other processes may have to build the same instance-specific PDBs in less memory.
  std::uint64_t max_instance_pdb_bytes = UINT64_MAX;

  explicit SolverContext(Resources resources)
      : pool(resources.threads),
        background(pool.size(), std::move(resources.on_note)),
        tables(resources.table_dir.value_or(pdb::default_table_folder()),
               resources.memory_limit.value_or(default_memory_limit()),
               [this](const std::string& text) { background.note(text); }),
        thread_memory_(tables.memory().reserve(
            std::min(tables.memory().limit() / kThreadMemoryDivisor, pool.size() * kThreadBytes))) {
    if (!resources.memory_limit) tables.assume_default_limit();
  }
  /// The jobs use the other members, so they must end first.
  ~SolverContext() { background.cancel_all(); }
  SolverContext(const SolverContext&) = delete;
  SolverContext& operator=(const SolverContext&) = delete;

  /// The memory for the frontier of one IDA* search. The boards that are running share half of the
  /// room, and each also has its thread's working memory.
  [[nodiscard]] std::size_t frontier_bytes() {
    const std::size_t parts = 2 * static_cast<std::size_t>(std::max(active.running(), 1));
    // An easy board takes microseconds, so the room is measured only if it may matter.
    const std::size_t unreserved = tables.memory().available() / parts;
    if (unreserved >= kAmpleFrontierBytes) return unreserved;
    return (tables.room_for_search(0) / parts) + (thread_memory_.bytes() / pool.size());
  }

  /// The pool and the memory limit, with the options' progress callback, time limit and stop token.
  [[nodiscard]] Control control_for(const SolveOptions& options) {
    Control control;
    control.crew = &pool;
    control.on_progress = options.on_progress;
    control.limits.memory = tables.memory().limit();
    control.limits.stop = options.stop;
    if (options.time_limit) control.limits.deadline = deadline_in(*options.time_limit);
    return control;
  }

  /// Calls `solve` as one of the active solves, and then delivers the notes. `checkpointer` may be
  /// null.
  [[nodiscard]] Solution run_solve(const Checkpointer* checkpointer,
                                   const std::function<Solution()>& solve);

  [[nodiscard]] Solution unsolvable_solution(std::string reason) const;

  /// All boards of one puzzle share an upgrader, so their work together pays for larger tables.
  /// Only puzzles that can have PDBs get an upgrader, and there are few of those.
  PdbUpgrader& upgrader(const tiles::Puzzle& puzzle) {
    const std::scoped_lock lock(mutex_);
    return upgraders_.try_emplace(puzzle, puzzle, tables, background, long_build_).first->second;
  }

 private:
  // No table may take the working memory of the threads: their stacks, small frontiers and results.
  // It is at most one part in kThreadMemoryDivisor of the limit.
  static constexpr std::size_t kThreadBytes = std::size_t{2} << 20;
  static constexpr std::size_t kThreadMemoryDivisor = 16;
  static constexpr std::size_t kAmpleFrontierBytes = std::size_t{64} << 20;

  Reservation thread_memory_;
  std::mutex mutex_;
  std::mutex long_build_;
  std::map<tiles::Puzzle, PdbUpgrader> upgraders_;
};

}  // namespace loyd::solver
