// Internal. What it takes to get a catalogue's tables, and getting them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "loyd/heuristics/table_search.hpp"
#include "loyd/pdb/store.hpp"

namespace loyd {

struct Plan {
  std::vector<Pattern> tables;   ///< Largest first.
  std::vector<Pattern> missing;  ///< Those of them that must be built.
  Pruning pruning;               ///< Deeper for larger tables, whose searches are longer.
  std::uint64_t table_bytes = 0;
  std::uint64_t missing_bytes = 0;
  std::uint64_t build_bytes = 0;  ///< The peak memory of building one table at a time.
  std::uint64_t solve_bytes = 0;  ///< The peak memory of building them and keeping them all.
  double build_seconds = 0;       ///< On one thread: a rough guide.

  Plan(const Catalogue& catalogue, const Store& store);
};

[[nodiscard]] int automaton_depth(const Catalogue& catalogue);

/// "about 3 s", "about 2 min".
[[nodiscard]] std::string format_duration(double seconds);

/// `control`, with progress that names the table and covers the whole plan.
[[nodiscard]] Control building(const Plan& plan, const Pattern& pattern, const Control& control);

/// Throws Fault::limit if tables that need `bytes` do not fit in `room`.
void require_memory(std::uint64_t bytes, std::size_t room);

/// Loads or builds all that the plan lists. Throws Fault::limit if that cannot fit in memory.
[[nodiscard]] std::shared_ptr<const TableSearch> provide(const Catalogue& catalogue,
                                                         const Plan& plan, Store& store,
                                                         const Control& control);

}  // namespace loyd
