// Internal. The pairs of an algorithm and a heuristic that a profile compares.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "tools/solver/solver.hpp"

namespace loyd::profile {

/// Each algorithm with each heuristic, or just once if it uses none. `common` has the rest of the
/// options, and an algorithm is given only those settings that it takes.
///
/// An item of `heuristics` is a list such as "misplaced,manhattan+pdb:1,2/3,4", where + takes the
/// maximum. Throws Fault::input for a bad name, and for a setting that no algorithm takes.
[[nodiscard]] std::vector<SolveOptions> list_configurations(std::span<const std::string> algorithms,
                                                            std::span<const std::string> heuristics,
                                                            const SolveOptions& common);

/// Whether it names a heuristic of either metric.
[[nodiscard]] bool is_heuristic_name(const std::string& name);

/// The options that set it apart from the plain algorithm: "weight=3 tree".
[[nodiscard]] std::string configuration_settings(const SolveOptions& configuration);

}  // namespace loyd::profile
