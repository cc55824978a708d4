// Internal. Beam search on single-tile moves, tuned for an Evaluator.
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
  /// With a length to beat, the beam narrows when it would otherwise pass the time or node limit.
  int shorter_than = kAnyLength;
  Isa isa = best_isa();
  /// Is shown each layer after the start's.
  std::function<void(const BeamView&)> on_layer = {};
};

/// Each layer takes two parallel passes. One *sifts* the ranks of the last layer's children, and
/// drops duplicates. The other *breeds*: it makes the children that are left, and ranks theirs
/// while they are in the cache. The result does not depend on the number of threads.
///
/// The status is `feasible`, or `limit` if a limit was reached or the beam lost its way. The lower
/// bound is the Manhattan distance. The board must be solvable.
[[nodiscard]] Result<tiles::TileMove, int> tile_beam(const Evaluator& evaluator,
                                                     const tiles::TileAtCell& start,
                                                     const TileBeamOptions& options,
                                                     const Control& control);

/// The widest beam that goes so deep in so many bytes; 0 if there is none.
[[nodiscard]] std::size_t widest_tile_beam(const Model& model, std::size_t bytes, int depth);

}  // namespace loyd::learned
