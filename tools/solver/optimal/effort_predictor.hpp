// Internal. Predicts how much search a proof would take.
#pragma once

#include <cstdint>

#include "engine/domains/tiles/stm/in_place_search.hpp"
#include "tools/solver/fast/incumbent.hpp"

namespace loyd::solver {

/// Runs the first iterations of IDA* with Manhattan distance, and extrapolates their growth to the
/// last bound below the best solution. The prediction uses node counts, and never the clock.
class EffortPredictor {
 public:
  explicit EffortPredictor(Incumbent& best) : best_(best) {}

  /// Searches afresh, for at most `nodes` expansions. The incumbent gets what is found or proved.
  void probe(std::uint64_t nodes, const Control& control);

  /// The decimal logarithm of the nodes that would prove the incumbent optimal.
  [[nodiscard]] double log10_nodes() const;
  /// The result of the probe that expanded the most nodes.
  [[nodiscard]] const tiles::InPlaceSearch::Found& deepest_probe() const { return deepest_probe_; }

 private:
  Incumbent& best_;
  tiles::InPlaceSearch::Found deepest_probe_;
};

}  // namespace loyd::solver
