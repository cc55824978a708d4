// Internal. Beam search in the single-tile metric, specialised for an Evaluator.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>

#include "engine/base/control.hpp"
#include "engine/base/cpu.hpp"
#include "engine/base/result.hpp"
#include "heuristics/learned/evaluator.hpp"

namespace loyd::learned {

/// The boards of one layer.
struct BeamView {
  const std::uint8_t* first = nullptr;
  std::size_t stride = 0;
  std::size_t count = 0;

  [[nodiscard]] const std::uint8_t* board(std::size_t i) const { return first + (i * stride); }
};

struct TileBeamOptions {
  static constexpr int kAnyLength = std::numeric_limits<int>::max();
  static constexpr std::size_t kWidest = std::size_t{1} << 30;

  std::size_t width = 1;
  /// Given a length to beat, the beam narrows when it would otherwise exceed the time or node
  /// limit.
  int shorter_than = kAnyLength;
  Isa isa = best_isa();
  /// Called with each layer after the root's.
  std::function<void(const BeamView&)> on_layer = {};
};

/// Each layer takes two parallel passes. The first filters the ranks of the last layer's children
/// and drops duplicates. The second generates the remaining children, and ranks their children in
/// turn while the nodes are still in the cache. The result does not depend on the number of
/// threads.
///
/// The status is `feasible`, or `limit` if a limit was reached or the search stagnated. The lower
/// bound is the Manhattan distance. The board must be solvable.
[[nodiscard]] Result<tiles::TileMove, int> tile_beam(const Evaluator& evaluator,
                                                     const tiles::TileAtCell& start,
                                                     const TileBeamOptions& options,
                                                     const Control& control);

/// Returns the greatest width at which a search to `depth` fits in `bytes`, or 0 if none does.
[[nodiscard]] std::size_t widest_tile_beam(const Model& model, std::size_t bytes, int depth);

}  // namespace loyd::learned
