// Internal. Carries out the upgrades of the heuristic `auto` for one puzzle.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>

#include "engine/base/parallel/background_jobs.hpp"
#include "engine/domains/tiles/relabelling.hpp"
#include "pdb/cache/table_cache.hpp"
#include "tools/solver/optimal/pdb_upgrade_policy.hpp"

namespace loyd::solver {

/// A board without a deadline loads the presets that it earns on its own threads. A board with a
/// deadline leaves that to a background job, and waits only if the job is short. Otherwise it
/// searches with the tables that are ready, and the job goes on after the board is answered.
/// Threads may share an upgrader.
class PdbUpgrader {
 public:
  struct Offer {
    PdbUpgradePolicy::Tier tier;  ///< Its tables are in memory.
    /// If a job is loading better tables, this token is set when the job ends.
    std::optional<std::stop_token> superseded = {};
    double setup_seconds = 0;  ///< The time spent loading tables, or waiting for them.
  };

  /// `long_build` lets only one long build at a time run in the background.
  PdbUpgrader(const tiles::Puzzle& puzzle, pdb::TableCache& cache, BackgroundJobs& background,
              std::mutex& long_build);

  /// The tables with which a board should go on, once it has expanded so many nodes. Throws the
  /// faults of tables.
  [[nodiscard]] Offer offer(std::uint64_t expanded, const Control& control);
  /// What the policy would do for a board that can use only the upgrades that fit its own time.
  [[nodiscard]] PdbUpgradePolicy::Decision outlook(std::uint64_t expanded, const Control& control);

  [[nodiscard]] PdbUpgradePolicy& policy() { return policy_; }

 private:
  [[nodiscard]] PdbUpgradePolicy::Decision choose(const PdbUpgradePolicy::Demand& demand);
  [[nodiscard]] PdbUpgradePolicy::Cost quote(pdb::Preset preset) const;
  BackgroundJob::Value load(pdb::Preset preset, const Control& control);
  BackgroundJob::Value load_in_background(pdb::Preset preset, double seconds,
                                          const Control& control);
  /// Returns whether the job ended within the share of the time that a board may wait.
  bool wait(BackgroundJob& job, Control control, bool started_as_awaited);

  tiles::Puzzle puzzle_;
  tiles::Relabelling labels_;
  pdb::TableCache& cache_;
  BackgroundJobs& background_;
  std::mutex& long_build_;
  PdbUpgradePolicy policy_;
  // Whether other work had the memory for the smallest preset when that was last quoted.
  mutable std::atomic<bool> memory_in_use_ = false;
  std::mutex mutex_;
  std::weak_ptr<BackgroundJob> job_;  // The latest job.
  double job_seconds_ = 0;            // Its predicted time on one core.
};

}  // namespace loyd::solver
