#include "loyd/tools/solver/custody.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "loyd/tools/solver/heuristic_name.hpp"

namespace loyd {

std::uint64_t Custody::resume(Metric metric, Solution& solution, Trail& trail) {
  resuming_ = bookmark.begun();
  if (!resuming_) return 0;
  const int threads = solution.threads;
  solution = bookmark.earlier;
  solution.threads = threads;
  solution.seconds += bookmark.seconds;
  trail = bookmark.trail;
  // The bound holds even if this run is stopped before it has its tables.
  const auto proves = [&](const std::string& name) { return is_admissible(name, metric); };
  if (!bookmark.searches.empty() && std::ranges::all_of(bookmark.heuristics, proves)) {
    solution.lower_bound = std::max(solution.lower_bound, bookmark.searches.front().snapshot.bound);
  }
  return solution.counters.expanded + bookmark.expanded();
}

void Custody::begin_stint(const Board& goal, std::span<const std::string> heuristics,
                          const PdbSpec& pdbs, std::uint64_t digest, std::uint64_t nodes,
                          const Solution& earlier, const Trail& trail) {
  errand_ = {.size = goal.size(),
             .goal = {goal.tiles().begin(), goal.tiles().end()},
             .heuristics = {heuristics.begin(), heuristics.end()},
             .digest = digest,
             .search = {},
             .pdbs = pdbs};
  counted_to_ = Clock::now();
  if (!std::exchange(resuming_, false)) {
    bookmark = {errand_.heuristics, digest, nodes, 0, earlier, trail, {}, pdbs};
  } else if (digest == bookmark.digest) {
    bookmark.nodes = nodes;
    bookmark.pdbs = pdbs;
  } else {
    throw Error(Fault::damaged,
                fmt::format("{} holds work that was done with other tables than {} now gives",
                            origin, earlier.heuristic));
  }
}

SavedSearch* Custody::saved() {
  const auto found = std::ranges::find(bookmark.searches, errand_.search, &SavedSearch::key);
  return found == bookmark.searches.end() ? nullptr : &*found;
}

const Snapshot* Custody::resumed() {
  const SavedSearch* const search = saved();
  return search == nullptr ? nullptr : &search->snapshot;
}

/// However short the interval, searching gets more time than saving.
Clock::time_point Custody::next_pause() { return beat.after(Clock::now() + (4 * last_save_)); }

void Custody::save(Snapshot&& snapshot, bool paused) {
  // A listing may take thousands of sweeps, most of which are quicker to repeat than to look up.
  constexpr std::uint64_t kWorthKeeping = 10'000;
  constexpr std::size_t kAlwaysKept = 512;
  const Clock::time_point start = Clock::now();
  bookmark.seconds += seconds_since(std::exchange(counted_to_, start));
  if (SavedSearch* const search = saved()) {
    search->snapshot = std::move(snapshot);
  } else if (bookmark.searches.size() < kAlwaysKept || snapshot.expanded() >= kWorthKeeping) {
    bookmark.searches.push_back({errand_.search, std::move(snapshot)});
  }
  if (!paused) return;
  on_pause(bookmark);
  last_save_ = Clock::now() - start;
}

Haul Custody::spread(Parcel&& parcel, Meter& meter) {
  return team->spread(errand_, std::move(parcel), meter);
}

}  // namespace loyd
