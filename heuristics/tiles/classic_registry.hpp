// Internal. The registry of the tile heuristics that need no tables. A new heuristic is a header
// with its class, and a row here. Every algorithm, the audit, the help and Python then know it.
#pragma once

#include <array>
#include <string_view>
#include <tuple>

#include "heuristics/tiles/gaschnig.hpp"
#include "heuristics/tiles/linear_conflict.hpp"
#include "heuristics/tiles/manhattan.hpp"
#include "heuristics/tiles/misplaced.hpp"

namespace loyd::tiles {

struct ClassicInfo {
  std::string_view name;
  /// A heuristic with a positive rank dominates those of lower positive rank, so only the highest
  /// chosen rank is computed, incrementally. A heuristic of rank 0 is evaluated from scratch for
  /// each board.
  int rank = 0;
};

/// `H` is made from a `Puzzle`, its value is its estimate, and it is admissible for single tiles.
template <class H>
struct ClassicRow : ClassicInfo {};

inline constexpr int kManhattanRank = 2;

inline constexpr std::tuple kClassicRows{
    ClassicRow<Misplaced>{{"misplaced", 1}},
    ClassicRow<Gaschnig>{{"gaschnig"}},
    ClassicRow<Manhattan>{{"manhattan", kManhattanRank}},
    ClassicRow<LinearConflict>{{"linear-conflict", 3}},
};

/// The same rows without their types.
inline constexpr auto kClassicHeuristics = std::apply(
    [](const auto&... rows) { return std::to_array<ClassicInfo>({rows...}); }, kClassicRows);

}  // namespace loyd::tiles
