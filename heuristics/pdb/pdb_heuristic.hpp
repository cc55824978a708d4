// Internal. The heuristic of a catalogue of additive PDBs, for single nodes and for batches.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "engine/base/cpu.hpp"
#include "engine/domains/tiles/stm/batch_node.hpp"
#include "engine/domains/tiles/stm/tile_domain.hpp"
#include "heuristics/pdb/lookup_plan.hpp"

namespace loyd::pdb {

/// Returns the PDB of a canonical pattern.
using PdbSource = std::function<std::shared_ptr<const PatternDatabase>(const Pattern&)>;
using PdbMap = std::map<Pattern, std::shared_ptr<const PatternDatabase>>;

/// Implements both Heuristic, for tile domains, and BatchHeuristic. Boards must be solvable.
template <class Layout>
class PdbHeuristic {
 public:
  static constexpr int kLanes = Layout::kLanes;
  using Value = PdbValue<Layout>;
  using Node = tiles::BatchNode<kLanes, Value>;

  [[nodiscard]] static bool fits(const Catalogue& catalogue);

  PdbHeuristic(const Catalogue& catalogue, const PdbSource& source, Isa isa = best_isa());
  PdbHeuristic(PdbHeuristic&&) noexcept = default;

  [[nodiscard]] Value evaluate(const tiles::CellOfTile<kLanes>& board) const;
  [[nodiscard]] Value update(Value value, const tiles::CellOfTile<kLanes>& child, int tile) const;

  template <int Capacity>
  [[nodiscard]] Value evaluate(const tiles::TileState<Capacity>& state) const {
    return evaluate(cells_of(state));
  }
  template <int Capacity>
  [[nodiscard]] Value update(const Value& parent, const tiles::TileState<Capacity>& child,
                             const tiles::TileMove& move) const {
    return update(parent, cells_of(child), move.tile);
  }

  [[nodiscard]] static int estimate(const Value& value) {
    std::uint8_t least = value.slack[0];
    for (const std::uint8_t slack : value.slack) least = std::min(least, slack);
    return value.budget - (2 * (least - Value::kNoSlack));
  }
  [[nodiscard]] bool admissible(const Puzzle& puzzle) const {
    return puzzle == puzzle_ && puzzle.metric == Metric::stm;
  }

  /// Two heuristics have the same digest only if they add up the same PDBs in the same way.
  [[nodiscard]] std::uint64_t digest() const;
  [[nodiscard]] const PdbMap& tables() const { return tables_; }

  static void set_bound(Value& value, int budget) {
    assert((budget - value.budget) % 2 == 0);
    const auto gain = static_cast<std::uint8_t>((budget - value.budget) / 2);
    for (std::uint8_t& slack : value.slack) slack += gain;
    value.budget = static_cast<std::int16_t>(budget);
  }
  std::size_t evaluate_and_prune(const Node* parents, const tiles::MoveList& moves, Node* children,
                                 std::uint16_t* kept, Counters& counters) const {
    return (this->*evaluate_and_prune_)(parents, moves, children, kept, counters);
  }

 private:
  using LookupSet = Layout::LookupSet;
  template <int Capacity>
  [[nodiscard]] tiles::CellOfTile<kLanes> cells_of(const tiles::TileState<Capacity>& state) const {
    tiles::CellOfTile<kLanes> board{};
    for (int cell = 0; cell < puzzle_.size.cells(); ++cell) board.cell[state.board[cell]] = cell;
    return board;
  }

  void choose_isa(Isa isa);

  template <class Indexer>
  std::size_t evaluate_and_prune_with(const Node* parents, const tiles::MoveList& moves,
                                      Node* children, std::uint16_t* kept,
                                      Counters& counters) const;
#if LOYD_HAS_AVX2
  template <int Tiles>
  LOYD_AVX2_ENTRY std::size_t evaluate_and_prune_avx2(const Node* parents,
                                                      const tiles::MoveList& moves, Node* children,
                                                      std::uint16_t* kept,
                                                      Counters& counters) const;
#endif

  Puzzle puzzle_;
  std::vector<Partition> additive_sums_;
  PdbMap tables_;
  std::vector<PdbLookup<Layout>> lookups_;
  LookupPlan<Layout> plan_;
  std::size_t (PdbHeuristic::*evaluate_and_prune_)(const Node*, const tiles::MoveList&, Node*,
                                                   std::uint16_t*, Counters&) const = nullptr;
};

extern template class PdbHeuristic<NarrowLayout>;
extern template class PdbHeuristic<WideLayout>;

static_assert(sizeof(PdbHeuristic<NarrowLayout>::Node) == 64);
static_assert(sizeof(PdbHeuristic<WideLayout>::Node) == 128);

}  // namespace loyd::pdb
