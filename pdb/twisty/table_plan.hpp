// Internal. The tables that were chosen for a twisty puzzle and a size. The choice is kept in the
// table folder, so it is made only once. docs/formats.md gives the layout of its file.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/base/checksummed_file.hpp"
#include "pdb/cache/table_recipe.hpp"
#include "pdb/twisty/abstraction.hpp"

namespace loyd::twisty {

inline constexpr FileFormat kTwistyPlanFormat{"TWISTPLN", 1};

struct PlannedTable {
  Abstraction abstraction;
  /// The table is read for the state's image under each of these symmetries.
  std::vector<std::uint8_t> views;

  friend void serialize(auto& archive, PlannedTable& it) { archive(it.abstraction, it.views); }
};

using Plan = std::vector<PlannedTable>;

/// `choose` makes the plan if the folder has none for this puzzle and this many bytes of tables.
[[nodiscard]] pdb::TableRecipe<Plan> plan_recipe(const DerivedPuzzle& derived, std::uint64_t bytes,
                                                 std::function<Plan(const Control&)> choose);

}  // namespace loyd::twisty
