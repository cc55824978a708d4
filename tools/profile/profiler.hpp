// Internal. Runs a profile: each contender on each number of threads, over one set of boards.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/profile/records.hpp"

namespace loyd::profile {

struct ProfileRequest {
  SolveOptions common;                       ///< The metric, the limits and the stop token.
  std::vector<SolveOptions> configurations;  ///< From `list_configurations`.
  std::vector<int> threads;                  ///< None means 1, 2, 4 and so on, and all the cores.
  int repeats = 3;
  Resources resources;
  bool one_at_a_time = false;
  bool counters = true;
  bool per_board = false;
  std::function<void(io::Json)> on_record;
  std::function<void(const Progress&)> on_progress;
  /// For a contender that does not serve the boards. The others go on.
  std::function<void(const std::string&)> on_refusal;
};

class Profiler {
 public:
  /// Make it before any thread pool, as EventCounters asks.
  explicit Profiler(ProfileRequest request);

  /// Gives the set-up record, each contender's runs when it is done, and then the records that need
  /// true distances. A stop drops the contender in hand, unless it has had a full repeat. There
  /// must be a board.
  void run(BoardSet set);

 private:
  struct Measurement {
    ConfigurationName name;
    OptionsByKind options;
    double built = 0;                 // Seconds.
    std::vector<Solution> solutions;  // Of its first pass, on the fewest threads.
  };

  [[nodiscard]] bool stopped() const { return request_.common.stop.stop_requested(); }
  [[nodiscard]] TrialSetting setting(const std::string& task, double done, double part) const;
  [[nodiscard]] SolveOptions idastar_for(const ProfileBoard& entry) const;
  [[nodiscard]] io::Json setup_record();
  std::optional<ReadCost> read_cost(std::size_t bytes);
  Measurement warm_up(const SolveOptions& configuration);
  void measure(Measurement measurement);
  void learn_distances(const std::vector<Solution>& solutions);
  void prove_distances();
  void rate_heuristic(const Measurement& measurement);
  void emit(Records records) const;

  ProfileRequest request_;
  std::optional<EventCounters> counters_;
  BoardSet set_;
  std::string digest_;
  std::vector<Measurement> measured_;
  std::map<std::size_t, ReadCost> read_costs_;  // By the size of the block.
};

}  // namespace loyd::profile
