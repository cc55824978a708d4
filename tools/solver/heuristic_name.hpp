// Internal. What the values of --heuristic mean.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "loyd/engine/tiles/relabelling.hpp"
#include "loyd/heuristics/catalogue.hpp"
#include "loyd/heuristics/presets.hpp"

namespace loyd {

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
[[nodiscard]] std::optional<Preset> table_preset(const std::string& name);

[[nodiscard]] bool names_tables(const std::string& name);

/// Whether it is "formula", "learned" or "learned:FILE".
[[nodiscard]] bool names_evaluator(const std::string& name);

/// The partitions of all the "pdb:" names together. Throws Fault::input.
[[nodiscard]] Catalogue named_catalogue(std::span<const std::string> names,
                                        const Relabelling& labels);

}  // namespace loyd
