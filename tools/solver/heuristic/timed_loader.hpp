// Internal. Loads a given heuristic without running past a deadline.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "engine/base/parallel/background_jobs.hpp"
#include "engine/base/serialization.hpp"
#include "engine/domains/tiles/relabelling.hpp"
#include "pdb/cache/table_cache.hpp"

namespace loyd::solver {

struct HeuristicChoice;
struct TileHeuristic;

/// Under a deadline, tables that are not in memory are loaded by a background job. If the deadline
/// passes first, the job goes on, so a later board finds its tables ready. Threads may share a
/// loader.
class TimedLoader {
 public:
  /// The arguments of `load_heuristic`.
  struct Request {
    const HeuristicChoice& choice;
    const tiles::Relabelling& labels;
    Metric metric;
    const Bytes* saved = nullptr;
  };

  TimedLoader(pdb::TableCache& cache, BackgroundJobs& background)
      : cache_(cache), background_(background) {}

  /// Builds the missing tables of a heuristic that the user named, whatever the deadline, and says
  /// so in a note. Returns the seconds that this took, by which the caller moves its deadline.
  [[nodiscard]] double build_named(const Request& request, Control control);

  /// Throws Fault::stopped at a limit, and otherwise as `load_heuristic` does.
  [[nodiscard]] TileHeuristic load(const Request& request, const Control& control);

  /// Returns what `work` returns, which must be an object that the cache keeps. `work` must be
  /// quick while that object is in memory. Throws Fault::stopped at a limit, and what `work`
  /// throws.
  [[nodiscard]] BackgroundJob::Value fetch(const std::string& key, const BackgroundJob::Work& work,
                                           const Control& control);

 private:
  [[nodiscard]] BackgroundJob::Value find(const std::string& key);
  void remember(const std::string& key, const BackgroundJob::Value& value);
  [[nodiscard]] TileHeuristic load_instance_pdbs(const Request& request, const Control& control);

  pdb::TableCache& cache_;
  BackgroundJobs& background_;
  std::mutex values_mutex_;
  std::map<std::string, std::weak_ptr<const void>> values_;
  // No job takes this mutex, because its holder may be waiting for a fork to join the jobs.
  std::mutex jobs_mutex_;
  std::map<std::string, std::weak_ptr<BackgroundJob>> jobs_;
};

}  // namespace loyd::solver
