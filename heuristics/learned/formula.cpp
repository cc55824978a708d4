#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "heuristics/learned/features.hpp"
#include "heuristics/learned/model.hpp"

namespace loyd::learned {
namespace {

// These weights are in units of a tile's squared distance from home. An evolution strategy tuned
// them to minimise the solution lengths of random boards from 7x6 to 12x12, at a beam width of 300.
constexpr double kConflictCost = 9;
/// The cost per step of difference between the displacements of two adjacent tiles. Tiles with
/// equal displacements can travel together.
constexpr double kDisplacementGapCost = 1.2;
/// The reward per step between the blank and its home, where the blank is of no use until the end.
constexpr double kBlankGain = 1.9;
/// A tile's cost grows by this fraction for each step between its home and the blank's home.
constexpr double kRemoteShare = 0.045;
/// A distance is this fraction Euclidean distance, and the rest Manhattan distance.
constexpr double kStraightShare = 0.3;

double line_length(Features::Offset offset) { return std::hypot(offset.rows, offset.columns); }

double position_cost(const Features& features, int cell, int tile) {
  const int blank_home = features.puzzle().blank_home;
  const Features::Offset to_home = features.offset_between(cell, tile);
  const double distance = std::lerp(std::abs(to_home.rows) + std::abs(to_home.columns),
                                    line_length(to_home), kStraightShare);
  if (tile == blank_home) return -kBlankGain * distance;
  return distance * distance *
         (1 + (kRemoteShare * line_length(features.offset_between(tile, blank_home))));
}

}  // namespace

Model formula_model(const tiles::Puzzle& puzzle) {
  const Features features(puzzle);
  const int cells = features.cells();
  // On a very long board, the weights of the farthest positions saturate at the 16-bit limit.
  constexpr double kMost = std::numeric_limits<std::int16_t>::max();
  const double farthest =
      std::max(position_cost(features, cells - 1, 0), position_cost(features, 0, cells - 1));
  const double unit = std::clamp(kMost / farthest, 2.0, 16.0);
  Model model{.puzzle = puzzle, .weights = std::vector<std::int16_t>(features.count())};
  const auto set = [&](int feature, double cost) {
    model.weights[feature] = std::lround(std::min(unit * cost, kMost));
  };
  for (int tile = 0; tile < cells; ++tile) {
    for (int cell = 0; cell < cells; ++cell)
      set(features.position(cell, tile), position_cost(features, cell, tile));
  }
  for (int line = 0; line < puzzle.size.width + puzzle.size.height; ++line) {
    set(features.conflict(Axis::row, 0) + line, kConflictCost);
  }
  for (int pairing = 0; const Features::Offset step : Features::kPairings) {
    const double cost = step.rows == 0 || step.columns == 0 ? kDisplacementGapCost : 0;
    for (int first = 0; first < Features::kBlankDisplacement; ++first) {
      for (int second = 0; second < Features::kBlankDisplacement; ++second) {
        const Features::Offset one = Features::offset_of(first);
        const Features::Offset other = Features::offset_of(second);
        set(features.pair(pairing, first, second),
            cost * line_length({one.rows - other.rows, one.columns - other.columns}));
      }
    }
    ++pairing;
  }
  return model;
}

}  // namespace loyd::learned
