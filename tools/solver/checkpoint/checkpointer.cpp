#include "tools/solver/checkpoint/checkpointer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <utility>

namespace loyd::solver {

void Checkpointer::begin_stage(HeuristicSpec heuristic, std::uint64_t budget,
                               const Solution& earlier, const ida::MovePath& earlier_path) {
  assert(!heuristic.names.empty() && !earlier.stopped());
  counted_until_ = Clock::now();
  next_pause_ = schedule.after(counted_until_);
  if (!std::exchange(resuming_, false)) {
    state = {std::move(heuristic), budget, 0, earlier, earlier_path, {}};
  } else if (heuristic.digest == state.heuristic.digest) {
    state.heuristic = std::move(heuristic);
    state.budget = budget;
  } else {
    throw Error(Fault::damaged,
                fmt::format("{} holds work that was done with other tables than {} now gives",
                            origin, earlier.heuristic));
  }
}

SavedSearch* Checkpointer::saved_search() {
  const auto found = std::ranges::find(state.searches, key_, &SavedSearch::key);
  return found == state.searches.end() ? nullptr : &*found;
}

void Checkpointer::begin_search(SearchKey key, ida::Search& search) {
  assert(state.begun() && !resuming_);
  key_ = std::move(key);
  if (const SavedSearch* const saved = saved_search()) search.resume(saved->snapshot);
}

void Checkpointer::replace_search(HeuristicSpec heuristic, SearchKey key, ida::Snapshot snapshot) {
  assert(state.searches.size() == 1);
  SavedSearch search{key, std::move(snapshot)};
  state.searches.front() = std::move(search);
  state.heuristic = std::move(heuristic);
  key_ = std::move(key);
}

bool Checkpointer::run_iteration(ida::Search& search) {
  // However short the interval, the search runs for this many times as long as a save took.
  constexpr int kSearchTimePerSaveTime = 4;
  ida::WorkDistributor distributor;
  if (distribute) {
    distributor = [this](ida::WorkBatch batch, ida::NodeBudget& node_budget) {
      return distribute({state.heuristic, key_}, std::move(batch), node_budget);
    };
  }
  for (;;) {
    const ida::StepResult step = search.run_resumably(next_pause_, distributor);
    if (step != ida::StepResult::paused) return step == ida::StepResult::iteration_completed;
    const Clock::time_point start = Clock::now();
    if (start < next_pause_) continue;
    save(search);
    on_pause(state);
    const Clock::time_point end = Clock::now();
    next_pause_ = schedule.after(end + (kSearchTimePerSaveTime * (end - start)));
  }
}

void Checkpointer::save(const ida::Search& search) {
  // A listing may take thousands of searches, and most are quicker to repeat than to look up.
  constexpr std::uint64_t kMinNodesToKeep = 10'000;
  constexpr std::size_t kSearchesAlwaysKept = 512;
  state.seconds += seconds_since(std::exchange(counted_until_, Clock::now()));
  if (SavedSearch* const saved = saved_search()) {
    saved->snapshot = search.snapshot();
  } else if (state.searches.size() < kSearchesAlwaysKept ||
             search.counters().expanded >= kMinNodesToKeep) {
    state.searches.push_back({key_, search.snapshot()});
  }
}

ida::SearchResult Checkpointer::run(SearchKey key, ida::Search& search) {
  begin_search(std::move(key), search);
  while (run_iteration(search)) {
  }
  save(search);
  return search.result();
}

}  // namespace loyd::solver
