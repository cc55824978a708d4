#include "loyd/tools/solver/slide_shelf.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "loyd/pdb/slide_file.hpp"

namespace loyd {

// A deeper automaton saves under 2% of the nodes.
constexpr double kMtmPaths = 3e5;

int mtm_automaton_depth(Size size) { return Automaton::depth_for(size, kMtmPaths, Metric::mtm); }

SlidePlan SlideShelf::plan(const std::vector<SlidePattern>& patterns, int depth,
                           const Puzzle& puzzle) const {
  SlidePlan plan{.tables = patterns, .pruning = {puzzle.size, depth, Metric::mtm}};
  std::vector<std::string> names;
  for (const SlidePattern& pattern : plan.tables) {
    const BuildCost cost = build_cost(pattern);
    if (!shelf_.store().has(pattern)) {
      plan.missing_bytes += cost.table_bytes;
      plan.solve_bytes = std::max(plan.solve_bytes, plan.table_bytes + cost.peak_bytes);
      plan.build_seconds += cost.seconds;
    }
    plan.table_bytes += cost.table_bytes;
    names.push_back(file_name(pattern));
  }
  plan.solve_bytes = std::max(plan.solve_bytes, plan.table_bytes);
  if (!shelf_.store().has(plan.pruning)) plan.build_seconds += kMtmPaths * 60e-9;
  plan.room = shelf_.room_beside(names);
  return plan;
}

std::shared_ptr<const SlideSearch> SlideShelf::search(const std::vector<SlidePattern>& patterns,
                                                      int depth, const Puzzle& puzzle,
                                                      const Control& control) {
  return searches_.get({patterns, depth, puzzle}, [&] {
    const SlidePlan needs = plan(patterns, depth, puzzle);
    require_memory(needs.solve_bytes, needs.room);
    shelf_.announce(needs.missing_bytes, needs.build_seconds / control.crew->size());
    SlideTables tables;
    Control building = control;
    building.limits.memory = needs.room;
    if (control.on_progress) {
      building.on_progress = [&](const Progress& progress) {
        const std::size_t all = needs.tables.size();
        control.on_progress({.task = fmt::format("table {} of {}", tables.size() + 1, all),
                             .share = (static_cast<double>(tables.size()) + progress.share) /
                                      static_cast<double>(all)});
      };
    }
    for (const SlidePattern& pattern : needs.tables) {
      tables.push_back(shelf_.store().slide_table(pattern, building));
    }
    auto search = std::make_shared<const SlideSearch>(
        puzzle, tables, shelf_.store().automaton(needs.pruning, control));
    for (const auto& table : tables) shelf_.hold(file_name(table->pattern), table->index.bytes);
    return search;
  });
}

}  // namespace loyd
