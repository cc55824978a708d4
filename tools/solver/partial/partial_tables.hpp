// Internal. What a Solver keeps of one partial goal, from one board to the next.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "heuristics/partial/partial_heuristic.hpp"
#include "tools/solver/derived/derived_tables.hpp"

namespace loyd::solver {

/// The bytes of tables that the options' heuristic allows, or nothing for `auto`. Throws
/// Fault::input.
[[nodiscard]] std::optional<std::uint64_t> partial_table_size(const SolveOptions& options);

class PartialTables final : public DerivedTables {
 public:
  /// The context keeps one object for each puzzle. The puzzle has at most kMaxSearchedCells.
  [[nodiscard]] static std::shared_ptr<PartialTables> of(SolverContext& context,
                                                         const partial::Puzzle& puzzle);
  PartialTables(SolverContext& context, const partial::Puzzle& puzzle);

  [[nodiscard]] static const partial::Heuristic& heuristic_of(const Loaded& loaded) {
    return *static_cast<const partial::Heuristic*>(loaded.heuristic.get());
  }
  /// The time that one core takes to generate a node.
  [[nodiscard]] static double seconds_per_node(const Loaded& loaded);

  [[nodiscard]] std::string name_of(std::uint64_t size) const override;
  [[nodiscard]] double seconds_to_build(std::uint64_t size) const override;
  [[nodiscard]] bool is_exact(const Loaded& loaded) const override {
    return heuristic_of(loaded).is_exact();
  }
  [[nodiscard]] SearchFactory search_factory(const Loaded& loaded, const SolveOptions& options,
                                             bool keeps_ties, const Control& control) override;
  [[nodiscard]] std::vector<pdb::AnyRecipe> table_recipes(std::uint64_t size,
                                                          const Control& control) const override;

 private:
  /// A plan takes less time to make than a file takes to read.
  [[nodiscard]] bool is_plan_stored(std::uint64_t /*size*/) const override { return true; }
  [[nodiscard]] SizedHeuristic make_heuristic(std::uint64_t size,
                                              const std::vector<pdb::AnyTable>& tables,
                                              const Control& control) const override;
  [[nodiscard]] std::shared_ptr<const partial::Plan> plan(std::uint64_t size) const;

  partial::Puzzle puzzle_;
};

}  // namespace loyd::solver
