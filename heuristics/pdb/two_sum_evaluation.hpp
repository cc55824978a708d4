// Internal. Evaluates the children of a batch of nodes in one round of PDB reads, for a heuristic
// of two additive sums, such as one partition and its reflection.
//
// With two sums, the second round of BatchEvaluation would save less than half a read for each
// move. That is not worth a second wait for memory, least of all in the small batches of an easy
// board.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>

#include "engine/domains/tiles/stm/batch_node.hpp"
#include "heuristics/pdb/lookup_plan.hpp"
#include "heuristics/pdb/write_child.hpp"

namespace loyd::pdb {

/// One call of BatchHeuristic::evaluate_and_prune. `Indexer` is IndexerPortable or IndexerAvx2.
template <class Layout, class Indexer>
class TwoSumEvaluation {
 public:
  using Node = tiles::BatchNode<Layout::kLanes, PdbValue<Layout>>;

  static constexpr std::size_t kSums = 2;
  /// The most moves whose probes fit in one round.
  static constexpr std::size_t kMaxMoves = Probes<Layout>::kCapacity / kSums;

  // NOLINTNEXTLINE(*-member-init): each element of the arrays is written before it is read.
  TwoSumEvaluation(const LookupPlan<Layout>& plan, const Node* parents,
                   const tiles::MoveList& moves)
      : plan_(plan), parents_(parents), moves_(moves) {}

  std::size_t run(int blank, Node* children, std::uint16_t* kept, Counters& counters) {
    prepare_lookups(blank);
    Indexer::locate(probes_, kSums * moves_.size);
    counters.lookups += kSums * moves_.size;
    const std::size_t survivors = find_survivors(kept);
    write_children(kept, survivors, children);
    return survivors;
  }

 private:
  using LookupSet = Layout::LookupSet;
  template <class T>
  using PerMove = std::array<T, kMaxMoves>;

  /// Makes each move on a copy of its parent's board, and gives it a probe for each sum. The two
  /// probes are alike if the sums share the tile's pattern.
  void prepare_lookups(int blank) {
    const Node* const parents = parents_;
    const tiles::MoveList& moves = moves_;
    const auto* const orders = plan_.orders.data();
    const std::size_t count = moves.size;
    for (std::size_t i = 0; i < count; ++i) {
      tiles_[i] =
          Indexer::slide(parents[moves.parents[i]].board, moves.edges[i].cell(), blank, boards_[i]);
    }
    for (std::size_t i = 0; i < count; ++i) {
      // The order for a sum starts with the lookup of that sum.
      const auto& of_sum = orders[tiles_[i]];
      for (std::size_t sum = 0; sum < kSums; ++sum) {
        const std::size_t probe = (kSums * i) + sum;
        Indexer::pick(*(probes_.lookups[probe] = of_sum[sum].first), boards_[i],
                      probes_.cells[probe]);
      }
    }
  }

  /// Lists the moves that raise no tight sum, and returns their number.
  std::size_t find_survivors(std::uint16_t* __restrict kept) {
    const Node* const parents = parents_;
    const tiles::MoveList& moves = moves_;
    std::size_t survivors = 0;
    for (std::size_t i = 0, count = moves.size; i < count; ++i) {
      const PdbValue<Layout>& value = parents[moves.parents[i]].value;
      LookupSet bits = 0;
      LookupSet tight = 0;
      for (std::size_t sum = 0; sum < kSums; ++sum) {
        const std::size_t probe = (kSums * i) + sum;
        const LookupSet member = probes_.lookups[probe]->member;
        bits |= member * probes_.bit(probe);
        tight |= member * (value.slack[sum] == value.kNoSlack ? 1 : 0);
      }
      bits_[i] = bits;
      kept[survivors] = i;
      survivors += value.rising(tight, bits) == 0 ? 1 : 0;
    }
    return survivors;
  }

  void write_children(const std::uint16_t* kept, std::size_t count, Node* __restrict children) {
    const Node* const parents = parents_;
    const tiles::MoveList& moves = moves_;
    const TileLookups<Layout>* const of_tile = plan_.of_tile.data();
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t move = kept[i];
      [[maybe_unused]] const bool within =
          write_child<Indexer>(parents[moves.parents[move]], boards_[move], tiles_[move],
                               of_tile[tiles_[move]], bits_[move], children[i]);
      assert(within);
    }
  }

  const LookupPlan<Layout>& plan_;
  const Node* parents_;
  const tiles::MoveList& moves_;
  Probes<Layout> probes_;
  alignas(32) PerMove<tiles::CellOfTile<Layout::kLanes>> boards_;
  PerMove<std::uint8_t> tiles_;  // The tile that each move slides.
  PerMove<LookupSet> bits_;      // The lookups whose new entries hold 1.
};

}  // namespace loyd::pdb
