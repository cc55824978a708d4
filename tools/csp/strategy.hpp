// Internal. Which search is to place queens or colour a graph, and with what settings.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/csp/options.hpp"
#include "engine/local_search/cooling.hpp"

namespace loyd::csp {

enum class CspAlgorithm : std::uint8_t {
  automatic,
  hill_climbing,
  first_choice,
  annealing,
  min_conflicts,
  tabu,
  backtracking,
};

inline constexpr std::array<std::string_view, 7> kTechniqueNames{
    "auto", "hill-climbing", "first-choice", "annealing", "min-conflicts", "tabu", "backtracking"};

[[nodiscard]] constexpr std::string_view technique_name(CspAlgorithm technique) {
  return kTechniqueNames[static_cast<int>(technique)];
}

[[nodiscard]] constexpr bool is_local(CspAlgorithm technique) {
  return technique != CspAlgorithm::automatic && technique != CspAlgorithm::backtracking;
}

struct CspStrategy {
  CspAlgorithm technique = CspAlgorithm::automatic;
  std::uint64_t seed = 0;
  std::optional<std::uint64_t> restarts = {};  ///< Unless given, until a run succeeds.
  std::optional<std::uint64_t> steps = {};     ///< Of a run. Unless given, runs grow longer.
  std::optional<std::uint64_t> trials = {};    ///< Make just so many runs, and count successes.
  std::uint64_t sideways = 0;
  AnnealOptions annealing = {};
  BacktrackOptions backtracking = {};
};

}  // namespace loyd::csp
