// The part of BoardSearch that follows the first optimal solution. It counts and lists all optimal
// solutions, or finds the lexicographically smallest.
#include <algorithm>
#include <memory>

#include "tools/solver/optimal/board_search.hpp"
#include "tools/solver/optimal/tile_ida.hpp"

namespace loyd {

bool BoardSearch::needs_other_solutions() const {
  if (solution_.status != Status::optimal) return false;
  if (task_.parsed.counts_solutions) return true;
  // The other algorithms run on one thread, with a heuristic that does not depend on earlier work.
  return task_.options.deterministic &&
         (runs_ida() ||
          (problem_.method.algorithm == Algorithm::astar && named_heuristics_.empty()));
}

void BoardSearch::search_other_solutions(const TileEstimate& heuristic, const Control& control) {
  solution_.cut_short = true;
  const bool counting = task_.parsed.counts_solutions;
  std::shared_ptr<const Automaton> tie_keeper;
  if (counting && (heuristic.tables || heuristic.slides)) {
    const Clock::time_point start = Clock::now();
    tie_keeper = load_tie_keeper(context_.tables, task_.puzzle, control);
    solution_.setup_seconds += seconds_since(start);
  }
  const Sweeper sweeper = [&](const Homes& board, int length, ida::SolutionCounter& counter,
                              const Control& within) {
    const TileTask problem{task_.puzzle, board, problem_.method};
    const auto search =
        make_tile_ida(problem, heuristic, {length, &counter}, within, tie_keeper.get());
    if (checkpointer_ == nullptr) return search->run();
    return checkpointer_->run({board, length, counter.counts_all(), counter.keep()}, *search);
  };
  const Clock::time_point start = Clock::now();
  const Swept swept = counting ? count_solutions(sweeper, control)
                               : make_smallest(task_.puzzle, sweeper, task_.homes, trail_, control);
  solution_.seconds += seconds_since(start);
  solution_.cut_short = !swept.finished;
  solution_.tiles = tiles_of(trail_);
  solution_.counters += swept.counters;
  if (!solution_.iterations.empty()) solution_.iterations.back().counters += swept.counters;
}

Swept BoardSearch::count_solutions(const Sweeper& sweeper, const Control& control) {
  // A listed solution is held as a trail, as tiles, and by the caller as text.
  const std::size_t bytes_each = 256 + (64 * trail_.size());
  const std::size_t listed = task_.options.all ? task_.options.max_solutions : 0;
  const std::size_t fitting = std::min(listed, context_.tables.memory().available() / bytes_each);
  const std::size_t keep = std::max<std::size_t>(fitting, task_.options.deterministic ? 1 : 0);
  const Census census =
      take_census(task_.puzzle, sweeper, task_.homes, solution_.length, keep, control);
  solution_.solutions_at_least =
      std::max({solution_.solutions_at_least, census.count, std::uint64_t{1}});
  if (!census.finished) return {false, census.counters};
  solution_.solutions = census.count;
  if (keep > 0) trail_ = census.trails.front();
  if (fitting < std::min<std::uint64_t>(listed, census.count)) {
    solution_.set_stop_reason(StopReason::memory_limit,
                              "the solutions do not fit in memory; lower --max-solutions");
    return {false, census.counters};
  }
  if (task_.options.all) {
    solution_.all_tiles.emplace(std::min(listed, census.trails.size()));
    for (std::size_t i = 0; auto& tiles : *solution_.all_tiles)
      tiles = tiles_of(census.trails[i++]);
  }
  return {true, census.counters};
}

std::vector<Tile> BoardSearch::tiles_of(const Trail& trail) const {
  std::vector<Tile> tiles = tiles_moved(task_.puzzle, task_.homes, trail);
  for (Tile& tile : tiles) tile = task_.labels.tile_of(tile);
  return tiles;
}

}  // namespace loyd
