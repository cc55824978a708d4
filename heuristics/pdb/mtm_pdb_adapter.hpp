// Internal. Adapts multi-tile PDBs to the Heuristic concept, for the generic algorithms.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/domains/tiles/mtm/mtm_domain.hpp"
#include "heuristics/pdb/mtm_pdb_heuristic.hpp"

namespace loyd::pdb {

/// The estimate is the minimum over the four combinations of the first move's axis and the last
/// move's axis. Boards must be solvable.
class MtmPdbAdapter {
 public:
  struct Value {
    /// The values of an MtmNode, indexed by the axis of the next move and then by that of the last.
    std::array<std::array<decltype(tiles::MtmNode::values), 2>, 2> lookups;
    std::uint8_t estimate;
  };

  MtmPdbAdapter(const tiles::MtmDomain& domain, const MtmPdbHeuristic& heuristic)
      : domain_(domain), heuristic_(heuristic) {}

  [[nodiscard]] Value evaluate(const tiles::MtmDomain::State& state) const {
    Value value{};
    for (int next = 0; next < 2; ++next) {
      for (int last = 0; last < 2; ++last) {
        tiles::MtmNode node = node_of(state, next, last);
        heuristic_.evaluate(node);
        value.lookups[next][last] = node.values;
      }
    }
    return finish(value, state);
  }

  /// A slide does not change the board's class along the slide's own axis. The child's class along
  /// the other axis is a neighbour of that class, so one lookup updates it.
  [[nodiscard]] Value update(Value value, const tiles::MtmDomain::State& child,
                             const tiles::TileMove& move) const {
    const int kept = domain_.size.row(move.from) == domain_.size.row(move.to) ? 0 : 1;
    std::array nodes{node_of(child, 1 - kept, 0), node_of(child, 1 - kept, 1)};
    for (int last = 0; last < 2; ++last) nodes[last].values = value.lookups[kept][last];
    std::array<std::uint16_t, 2> alive{};
    Counters uncounted;
    heuristic_.evaluate_and_prune(nodes, tiles::MtmNode::kNoBound, alive.data(), uncounted);
    for (int last = 0; last < 2; ++last) value.lookups[1 - kept][last] = nodes[last].values;
    return finish(value, child);
  }

  [[nodiscard]] static int estimate(const Value& value) { return value.estimate; }
  /// The estimate is admissible in both metrics, because a single-tile solution is also a
  /// multi-tile solution with at most as many moves.
  [[nodiscard]] bool admissible(const tiles::Puzzle& puzzle) const {
    return puzzle.size == domain_.size && puzzle.blank_home == domain_.blank_home;
  }

 private:
  [[nodiscard]] tiles::MtmNode node_of(const tiles::MtmDomain::State& state, int next,
                                       int last) const {
    tiles::MtmNode node{};
    node.board = state.board.words()[0] ^ (0x1111111111111111ULL * domain_.blank_home);
    node.blank = state.blank;
    node.next = tiles::kAxes[next];
    node.last = tiles::kAxes[last];
    return node;
  }

  [[nodiscard]] Value finish(Value value, const tiles::MtmDomain::State& state) const {
    std::uint8_t least = tiles::MtmNode::kNoBound;
    for (const auto& by_last : value.lookups) {
      for (const auto& values : by_last) least = std::min(least, std::ranges::max(values));
    }
    value.estimate = domain_.is_goal(state) ? 0 : least + 1;
    return value;
  }

  const tiles::MtmDomain& domain_;
  const MtmPdbHeuristic& heuristic_;
};

}  // namespace loyd::pdb
