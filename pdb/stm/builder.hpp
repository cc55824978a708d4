// Internal. Builds a PDB by breadth-first search. The search works on whole *blocks*, each of which
// has one bit for every order of one shape.
#pragma once

#include <optional>
#include <string>

#include "engine/base/control.hpp"
#include "engine/base/cpu.hpp"
#include "pdb/cache/table_recipe.hpp"
#include "pdb/stm/pattern_database.hpp"

namespace loyd::pdb {

/// Runs a breadth-first search from the goal, and reports the share of `entries` that it has found.
/// `search.advance(depth)` finds the entries at one depth, and returns their number.
Histogram search_levels(auto& search, std::uint64_t entries, const char* task,
                        const Control& control) {
  Histogram histogram{1};
  for (std::uint64_t done = 1;;) {
    const std::uint64_t found = search.advance(histogram.size());
    if (found == 0) return histogram;
    histogram.push_back(found);
    const double share = static_cast<double>(done += found) / static_cast<double>(entries);
    if (control.on_progress) control.on_progress({.task = task, .share = share});
  }
}

/// Predicts the cost of a PDB of `count` tiles.
[[nodiscard]] BuildCost build_cost(Size size, int count);

/// Throws Fault::limit if the build would exceed the memory limit, and Fault::stopped if the
/// deadline passes or the caller cancels. Progress reports have a share but no task name.
/// Builds of the same size share their ShapeGraph while someone holds it.
[[nodiscard]] PatternDatabase build_pdb(const Pattern& pattern, const Control& control = {},
                                        Isa isa = best_isa());

/// Recomputes the distances one entry at a time, compares them with the PDB and its histogram, and
/// returns the first difference. It shares no move generation with the builder. It needs
/// several times the PDB's size in memory, and throws as `build_pdb` does.
[[nodiscard]] std::optional<std::string> find_wrong_entry(const PatternDatabase& table,
                                                          const Control& control = {});

}  // namespace loyd::pdb
