// Internal. The name by which checkpoints and ranks know a catalogue that was fitted to one board.
#pragma once

#include <optional>
#include <string>

#include "engine/domains/tiles/relabelling.hpp"
#include "heuristics/pdb/catalogue.hpp"

namespace loyd::solver {

/// It follows the name of the preset that it started from, and is never shown to a user.
struct InstancePdbName {
  int bound = 0;  ///< Of the iteration for which it was made.
  pdb::Catalogue catalogue;

  /// None if `name` is of another kind. Throws Fault::input.
  [[nodiscard]] static std::optional<InstancePdbName> parse(const std::string& name,
                                                            const tiles::Relabelling& labels);
  [[nodiscard]] std::string format(const tiles::Relabelling& labels) const;
};

}  // namespace loyd::solver
