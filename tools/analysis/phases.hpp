// Internal. The phases in which people solve a board.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/domains/tiles/goal.hpp"

namespace loyd::analysis {

enum class PhaseMethod : std::uint8_t { automatic, rows, columns, fringes, listed };

[[nodiscard]] std::string_view phase_method_name(PhaseMethod method);

/// What the user has asked for.
struct PhaseChoice {
  PhaseMethod method = PhaseMethod::automatic;
  std::vector<Goal> goals = {};  ///< For the method `listed`.

  /// Each text is the name of a method, or goals with `;` between them. Names of goals may have
  /// commas between them instead. Throws Fault::input.
  static PhaseChoice parse(std::span<const std::string> texts, std::optional<Size> size);
};

struct Phase {
  std::string name;
  Arrangement goal;  ///< It includes the tiles of the earlier phases.
};

/// The phases of a method other than `automatic`. The last phase has the goal of the whole solve.
/// Rows, columns and fringes are taken from the side that is farther from the blank's home, until
/// two lines are left. Throws Fault::input if a listed goal contradicts the whole goal.
[[nodiscard]] std::vector<Phase> phases_of(const PhaseChoice& choice, const Arrangement& goal);

}  // namespace loyd::analysis
