// Internal. What a Solver keeps from one board to the next.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include "engine/base/memory.hpp"
#include "engine/base/parallel/thread_pool.hpp"
#include "pdb/cache/table_cache.hpp"
#include "tools/solver/optimal/pdb_upgrade_policy.hpp"
#include "tools/solver/solve_batch.hpp"
#include "tools/solver/solver.hpp"

namespace loyd::solver {

struct SolverContext {
  ThreadPool pool;
  pdb::TableCache tables;
  /// Only the search that holds this mutex may fill most of the memory with nodes.
  std::mutex large_search;
  /// If this is set, it solves the boards of batches in place of the pool.
  std::unique_ptr<Backend> backend;

  explicit SolverContext(Resources resources)
      : pool(resources.threads),
        tables(resources.table_dir.value_or(pdb::default_table_folder()),
               resources.memory_limit.value_or(default_memory_limit()),
               std::move(resources.on_note)) {}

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

  /// All boards of one puzzle share a policy, so their work together pays for larger tables.
  PdbUpgradePolicy& upgrade_policy(const tiles::Puzzle& puzzle) {
    const std::scoped_lock lock(mutex_);
    return upgrade_policies_.try_emplace(puzzle, puzzle.size).first->second;
  }

 private:
  std::mutex mutex_;
  std::map<tiles::Puzzle, PdbUpgradePolicy> upgrade_policies_;
};

}  // namespace loyd::solver
