// Internal. Steps the IDA* searches of one problem so that they can be saved, resumed and
// distributed. States and moves are lists of 16-bit words, so these types serve any domain.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "engine/search/ida/search.hpp"
#include "tools/solver/solver.hpp"

namespace loyd::solver {

/// Identifies a heuristic, so that another run or process can make the same one.
struct HeuristicSpec {
  std::vector<std::string> names;
  std::uint64_t digest = 0;  ///< A checksum of its tables.
  /// What the names meant, in the domain's own encoding. Checkpoints of version 1 lack it.
  std::vector<std::uint8_t> definition = {};

  bool operator==(const HeuristicSpec&) const = default;
};

/// Identifies one of a problem's searches: the search for a solution, or one of those that count
/// and list the solutions afterwards.
struct SearchKey {
  std::vector<std::uint16_t> start;
  int length = 0;  ///< The length of the solutions to count. 0 means the search for a solution.
  // These two are the settings of the ida::SolutionCounter.
  bool counts_all = false;
  std::size_t keep = 0;

  bool operator==(const SearchKey&) const = default;
};

struct SavedSearch {
  SearchKey key;
  ida::Snapshot snapshot;
};

/// How far the work on one problem has come, in a form that another run can resume.
///
/// A stage is the work with one heuristic, and `auto` may go through several stages. A run that
/// resumes goes through the last stage's searches again, and each starts from its snapshot.
struct ResumeState {
  HeuristicSpec heuristic;   ///< The stage's heuristic. It has no names before the work begins.
  std::uint64_t budget = 0;  ///< The most nodes that the stage may expand.
  double seconds = 0;        ///< The time that the stage has searched for.
  /// What the earlier stages found. If that is no solution, `tiles` may hold a fallback solution.
  Solution earlier;
  ida::MovePath earlier_path;  ///< The solution of `earlier`, as the search encodes it.
  std::vector<SavedSearch> searches;

  [[nodiscard]] bool begun() const { return !heuristic.names.empty(); }

  /// The nodes that the stage has expanded.
  [[nodiscard]] std::uint64_t expanded() const {
    std::uint64_t sum = 0;
    for (const SavedSearch& search : searches) sum += search.snapshot.expanded();
    return sum;
  }
  /// The nodes that the snapshots hold.
  [[nodiscard]] std::size_t saved_nodes() const {
    std::size_t sum = 0;
    for (const SavedSearch& search : searches) {
      sum += search.snapshot.frontier.size() + search.snapshot.partial_units.size();
    }
    return sum;
  }
};

/// What another process needs, beside the problem, to make the same search tree.
struct SearchSpec {
  HeuristicSpec heuristic;
  SearchKey key;

  bool operator==(const SearchSpec&) const = default;
};

/// The times at which work is saved: at `first`, and then after every `interval`.
struct SaveSchedule {
  Clock::time_point first = Clock::time_point::max();
  Clock::duration interval = std::chrono::seconds(1);

  [[nodiscard]] Clock::time_point after(Clock::time_point time) const {
    return time < first ? first : first + ((((time - first) / interval) + 1) * interval);
  }
};

/// A run calls `begin_run` once, `begin_stage` for each heuristic, and `begin_search` for each
/// search of a stage. It steps each search with `run_iteration`, and ends it with `save`.
class Checkpointer {
 public:
  /// The work starts from this state, and leaves in it where it stopped.
  ResumeState state;
  /// Where the state came from, for error messages.
  std::string origin;
  SaveSchedule schedule;
  /// It is called at each scheduled time, while the search is paused.
  std::function<void(const ResumeState&)> on_pause;
  /// If this is set, other processes search the work units. See ida::WorkDistributor.
  std::function<ida::BatchResult(const SearchSpec&, ida::WorkBatch, ida::NodeBudget&)> distribute;

  [[nodiscard]] bool is_distributed() const { return distribute != nullptr; }

  /// Returns whether there is earlier work to resume.
  bool begin_run() { return resuming_ = state.begun(); }
  /// Whether the next stage continues the saved stage.
  [[nodiscard]] bool resuming() const { return resuming_; }

  /// Throws Fault::damaged if the stage continues a saved stage that had other tables.
  void begin_stage(HeuristicSpec heuristic, std::uint64_t budget, const Solution& earlier,
                   const ida::MovePath& earlier_path);
  /// Resumes `search` from its snapshot, if the state has one under `key`.
  void begin_search(SearchKey key, ida::Search& search);
  /// Records that the stage's only search goes on from `snapshot`, with another heuristic and
  /// perhaps from another start.
  void replace_search(HeuristicSpec heuristic, SearchKey key, ida::Snapshot snapshot);
  /// Like ida::Search::run_iteration, but it pauses on schedule, and distributes the work.
  bool run_iteration(ida::Search& search);
  /// Stores a snapshot of the current search in the state.
  void save(const ida::Search& search);

  /// Begins a search, runs it until it is finished or reaches a limit, and saves it.
  ida::SearchResult run(SearchKey key, ida::Search& search);

 private:
  [[nodiscard]] SavedSearch* saved_search();

  SearchKey key_;
  bool resuming_ = false;
  Clock::time_point counted_until_;  // `state.seconds` includes the time up to this point.
  Clock::time_point next_pause_ = Clock::time_point::max();
};

}  // namespace loyd::solver
