// Internal. A TileHeuristic as a Heuristic over multi-tile moves.
#pragma once

#include <algorithm>
#include <optional>
#include <variant>

#include "heuristics/pdb/mtm_pdb_heuristic.hpp"
#include "heuristics/tiles/mtm_bound.hpp"
#include "tools/solver/heuristic/tile_heuristic.hpp"

namespace loyd::solver {

/// One type for every choice, so that each algorithm is compiled once for them all. The single-tile
/// parts are worked out afresh for each board. It refers to its arguments, and copies neither.
class MtmCombinedHeuristic {
 public:
  using Value = pdb::MtmPdbAdapter::Value;

  MtmCombinedHeuristic(const tiles::MtmDomain& domain, const TileHeuristic& parts)
      : parts_(parts), bound_(domain) {
    if (parts.slides) tables_.emplace(domain, parts.slides->heuristic());
  }

  [[nodiscard]] Value evaluate(const tiles::MtmDomain::State& state) const {
    return raise(tables_ ? tables_->evaluate(state) : Value{}, state);
  }
  [[nodiscard]] Value update(const Value& parent, const tiles::MtmDomain::State& child,
                             const tiles::TileMove& move) const {
    return raise(tables_ ? tables_->update(parent, child, move) : Value{}, child);
  }
  [[nodiscard]] static int estimate(const Value& value) { return value.estimate; }
  [[nodiscard]] bool admissible(const tiles::Puzzle& /*puzzle*/) const {
    return !parts_.counts_single_tiles();
  }

 private:
  [[nodiscard]] Value raise(Value value, const tiles::MtmDomain::State& state) const {
    const auto of = [&](const auto& part) { return part.estimate(part.evaluate(state)); };
    int most = value.estimate;
    if (parts_.slide_bound) most = std::max(most, of(bound_));
    if (parts_.counts_single_tiles()) most = std::max(most, of(parts_.classic));
    if (parts_.tables) most = std::max(most, std::visit(of, parts_.tables->heuristic()));
    value.estimate = most;
    return value;
  }

  const TileHeuristic& parts_;
  tiles::MtmBound bound_;
  std::optional<pdb::MtmPdbAdapter> tables_;
};

}  // namespace loyd::solver
