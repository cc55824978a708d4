// Internal. What the values of --heuristic mean.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/domains/tiles/relabelling.hpp"
#include "tools/solver/heuristic/classic_heuristic.hpp"
#include "tools/solver/heuristic/instance_pdb_name.hpp"
#include "tools/solver/heuristic/pdb_spec.hpp"

namespace loyd::solver {

inline constexpr std::string_view kSlideBoundName = "slide-bound";
inline constexpr std::string_view kModelPrefix = "learned:";

/// The heuristic that needs no set-up.
[[nodiscard]] constexpr std::string_view tableless_name(Metric metric) {
  return metric == Metric::stm ? "manhattan" : kSlideBoundName;
}

/// Every value of --heuristic, as a list for help and error messages.
[[nodiscard]] std::string heuristic_choices();

/// Throws Fault::input if no board could use the heuristic `name`.
void check_heuristic_name(const std::string& name, Metric metric = Metric::stm);

/// Whether the heuristic is known never to overestimate in the metric.
[[nodiscard]] bool is_admissible(const std::string& name, Metric metric);

/// The preset of a name such as "pdb:small".
[[nodiscard]] std::optional<pdb::Preset> table_preset(const std::string& name);

[[nodiscard]] bool names_tables(const std::string& name);

/// Whether it is "formula", "learned" or "learned:FILE".
[[nodiscard]] bool names_evaluator(const std::string& name);

/// A list of names, parsed. It stands for the maximum of its parts.
struct HeuristicChoice {
  std::vector<std::string> names;  ///< For reports and checkpoints.
  ClassicSelection classics;
  bool slide_bound = false;
  std::vector<std::string> evaluators;
  std::vector<PdbChoice> pdbs;
  std::optional<InstancePdbName> instance_pdbs;  ///< They take the place of `pdbs`.

  /// The names have passed `check_heuristic_name`, or are a InstancePdbName. None is "auto". Throws
  /// Fault::input for a partition that does not serve the board.
  HeuristicChoice(std::span<const std::string> given, const tiles::Relabelling& labels);
  explicit HeuristicChoice(pdb::Preset preset);

  /// The preset, if it was chosen alone.
  [[nodiscard]] std::optional<pdb::Preset> sole_preset() const;
};

}  // namespace loyd::solver
