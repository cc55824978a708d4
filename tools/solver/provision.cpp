#include "loyd/tools/solver/provision.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "loyd/engine/error.hpp"
#include "loyd/engine/system/memory.hpp"
#include "loyd/pdb/builder.hpp"

namespace loyd {
namespace {

BuildCost cost_of(const Pattern& pattern) { return build_cost(pattern.size, pattern.count()); }

/// How many move sequences to examine for the automaton, so that it takes less time than tables.
double pruning_effort(Size size, std::uint64_t table_bytes) {
  if (table_bytes < 1'000'000) return 3e4;
  if (table_bytes < 20'000'000) return 3e5;
  return size.cells() <= 16 ? 2e6 : 1e7;
}

}  // namespace

int automaton_depth(const Catalogue& catalogue) {
  const Size size = catalogue.puzzle.size;
  return Automaton::depth_for(size, pruning_effort(size, catalogue.table_bytes()));
}

Plan::Plan(const Catalogue& catalogue, const Store& store) : tables(catalogue.tables()) {
  for (const Pattern& pattern : tables) {
    const BuildCost cost = cost_of(pattern);
    if (!store.has(pattern)) {
      missing.push_back(pattern);
      missing_bytes += cost.table_bytes;
      build_bytes = std::max(build_bytes, cost.peak_bytes);
      solve_bytes = std::max(solve_bytes, table_bytes + cost.peak_bytes);
      build_seconds += cost.seconds;
    }
    table_bytes += cost.table_bytes;
  }
  solve_bytes = std::max(solve_bytes, table_bytes);
  const Size size = catalogue.puzzle.size;
  const double paths = pruning_effort(size, table_bytes);
  pruning = {.size = size, .depth = Automaton::depth_for(size, paths)};
  if (!store.has(pruning)) build_seconds += paths * 120e-9;
}

std::string format_duration(double seconds) {
  if (seconds < 1) return "under 1 s";
  if (seconds < 120) return fmt::format("about {:.0f} s", seconds);
  if (seconds < 7200) return fmt::format("about {:.0f} min", seconds / 60);
  return fmt::format("about {:.0f} h", seconds / 3600);
}

Control building(const Plan& plan, const Pattern& pattern, const Control& control) {
  const auto found = std::ranges::find(plan.missing, pattern);
  std::string task = "rebuilding a table";
  double before = 0;
  double part = 1;
  if (found != plan.missing.end()) {
    task = fmt::format("table {} of {}", found - plan.missing.begin() + 1, plan.missing.size());
    part = cost_of(pattern).seconds / plan.build_seconds;
    for (auto it = plan.missing.begin(); it != found; ++it) {
      before += cost_of(*it).seconds / plan.build_seconds;
    }
  }
  Control named = control;
  if (control.on_progress) {
    named.on_progress = [=, report = control.on_progress](const Progress& progress) {
      report({.task = task, .share = before + (part * progress.share)});
    };
  }
  return named;
}

void require_memory(std::uint64_t bytes, std::size_t room) {
  if (bytes > room) {
    throw Error(Fault::limit,
                fmt::format("the tables need {} of memory, and the limit leaves {}; choose smaller "
                            "tables or raise --memory-limit",
                            format_bytes(bytes), format_bytes(room)));
  }
}

std::shared_ptr<const TableSearch> provide(const Catalogue& catalogue, const Plan& plan,
                                           Store& store, const Control& control) {
  require_memory(plan.solve_bytes, control.limits.memory);
  auto automaton = store.automaton(plan.pruning, control);
  const TableSource source = [&](const Pattern& pattern) {
    return store.table(pattern, building(plan, pattern, control));
  };
  // Largest first, which keeps the peak of memory lowest.
  std::vector<std::shared_ptr<const Table>> held(plan.tables.size());
  std::ranges::transform(plan.tables, held.begin(), source);
  return std::make_shared<const TableSearch>(catalogue, source, std::move(automaton));
}

}  // namespace loyd
