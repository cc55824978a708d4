// Internal. Evaluates the children of a batch of nodes, in two rounds of PDB reads.
//
// For each move, the first round reads one lookup of a sum that equals the budget (a *tight* sum),
// which prunes about half of the moves. Nearly all the other moves lead to children within the
// budget, so the second round reads all their remaining lookups at once. Each round prefetches all
// its entries before it reads any, so the cache misses overlap. The loops are short, and none has a
// branch that depends on a node, so the processor works on many nodes at a time.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "engine/domains/tiles/stm/batch_node.hpp"
#include "heuristics/pdb/lookup_plan.hpp"
#include "heuristics/pdb/write_child.hpp"

namespace loyd::pdb {

/// One call of BatchHeuristic::evaluate_and_prune. `Indexer` is IndexerPortable or IndexerAvx2.
template <class Layout, class Indexer>
class BatchEvaluation {
 public:
  using Node = tiles::BatchNode<Layout::kLanes, PdbValue<Layout>>;

  // NOLINTNEXTLINE(*-member-init): each element of the arrays is written before it is read.
  BatchEvaluation(const LookupPlan<Layout>& plan, const Node* parents, const tiles::MoveList& moves)
      : plan_(plan), parents_(parents), moves_(moves) {}

  std::size_t run(int blank, Node* children, std::uint16_t* kept, Counters& counters) {
    prepare_first_lookups(blank);
    Indexer::locate(probes_, moves_.size);
    counters.lookups += moves_.size;
    const std::size_t candidates = find_candidates();

    std::size_t survivors = 0;
    // The second round is done in several parts if its probes do not all fit.
    for (std::size_t begin = 0; begin < candidates;) {
      const auto [end, probes] = prepare_other_lookups(begin, candidates);
      Indexer::locate(probes_, probes);
      counters.lookups += probes;
      read_other_lookups(probes);
      survivors += write_children(begin, end, children + survivors, kept + survivors);
      begin = end;
    }
    return survivors;
  }

 private:
  using LookupSet = Layout::LookupSet;
  template <class T>
  using PerMove = std::array<T, tiles::kMaxBatch>;

  /// Makes each move on a copy of its parent's board, and gives it one probe.
  void prepare_first_lookups(int blank) {
    const Node* const parents = parents_;
    const tiles::MoveList& moves = moves_;
    const auto* const orders = plan_.orders.data();
    for (std::size_t i = 0, count = moves.size; i < count; ++i) {
      const Node& parent = parents[moves.parents[i]];
      const unsigned tile = Indexer::slide(parent.board, moves.edges[i].cell(), blank, boards_[i]);
      orders_[i] = &orders[tile][Indexer::first_tight_sum(parent.value)];
    }
    for (std::size_t i = 0, count = moves.size; i < count; ++i) {
      const LookupOrder<Layout>& order = *orders_[i];
      const LookupSet bit_if_greater = parents[moves.parents[i]].value.bit_if_greater;
      first_bits_[i] = ((bit_if_greater >> order.first_index) & 1) | order.never_prunes;
      Indexer::pick(*(probes_.lookups[i] = order.first), boards_[i], probes_.cells[i]);
    }
  }

  /// Lists the moves that the first round does not prune, and returns their number.
  std::size_t find_candidates() {
    std::size_t found = 0;
#pragma GCC unroll 4
    for (std::size_t i = 0, count = moves_.size; i < count; ++i) {
      const unsigned bit = probes_.bit(i);
      candidates_[found] = i;
      found += bit != std::exchange(first_bits_[i], bit) ? 1 : 0;
    }
    return found;
  }

  struct Part {
    std::size_t end;  // The first candidate that was left for a later part.
    std::size_t probes;
  };

  /// Adds probes for the other lookups of as many of the candidates as fit.
  Part prepare_other_lookups(std::size_t begin, std::size_t end) {
    // Every list is copied as if it were the longest, and the next list overwrites the excess.
    constexpr std::size_t kBlock = Layout::kSums / 4;
    const std::size_t longest = plan_.most_others;
    const PdbLookup<Layout>* const* const lists = plan_.lists.data();
    PerMove<std::uint16_t> move_of_probe;
    std::size_t count = 0;
    for (; begin < end && count + Layout::kSums <= Probes<Layout>::kCapacity; ++begin) {
      const std::uint16_t move = candidates_[begin];
      const LookupOrder<Layout> order = *orders_[move];
      const auto copy_block = [&](std::size_t at) {
        // NOLINTNEXTLINE(bugprone-*-pointer-*): both sides hold pointers of one type.
        std::memcpy(&probes_.lookups[count + at], &lists[order.others + at],
                    sizeof(std::array<const void*, kBlock>));
        std::fill_n(&move_of_probe[count + at], kBlock, move);
      };
      // A fixed number of steps keeps the compiler from turning the loop into a call of memcpy.
#pragma GCC unroll 4
      for (std::size_t at = 0; at < Layout::kSums; at += kBlock) {
        if (at == 0 || at < longest) copy_block(at);
      }
      count += order.other_count;
    }
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) {
      Indexer::pick(*probes_.lookups[i], boards_[move_of_probe[i]], probes_.cells[i]);
    }
    return {begin, count};
  }

  void read_other_lookups(std::size_t probes) {
    LookupSet sum = prefix_sums_[0] = 0;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < probes; ++i) {
      prefix_sums_[i + 1] = sum += probes_.lookups[i]->member * probes_.bit(i);
    }
  }

  /// Writes the children of those candidates that are within the budget, and returns their number.
  std::size_t write_children(std::size_t begin, std::size_t end, Node* __restrict children,
                             std::uint16_t* __restrict kept) {
    const Node* const parents = parents_;
    const tiles::MoveList& moves = moves_;
    const TileLookups<Layout>* const of_tile = plan_.of_tile.data();
    PerMove<LookupSet> bits;
    const LookupSet* sums = prefix_sums_.data();
    for (std::size_t i = begin; i < end; ++i) {
      const std::uint16_t move = candidates_[i];
      const LookupOrder<Layout>& order = *orders_[move];
      bits[i] =
          (LookupSet{first_bits_[move]} << order.first_index) + sums[order.other_count] - sums[0];
      sums += order.other_count;
    }
    std::size_t count = 0;
    for (std::size_t i = begin; i < end; ++i) {
      const std::uint16_t move = candidates_[i];
      const std::uint8_t tile = orders_[move]->tile;
      kept[count] = move;
      const bool within = write_child<Indexer>(parents[moves.parents[move]], boards_[move], tile,
                                               of_tile[tile], bits[i], children[count]);
      count += within ? 1 : 0;
    }
    return count;
  }

  const LookupPlan<Layout>& plan_;
  const Node* parents_;
  const tiles::MoveList& moves_;
  Probes<Layout> probes_;
  alignas(32) PerMove<tiles::CellOfTile<Layout::kLanes>> boards_;
  PerMove<const LookupOrder<Layout>*> orders_;
  // Before the first round, the bit that would prune the move. After it, the bit that was read.
  PerMove<std::uint8_t> first_bits_;
  PerMove<std::uint16_t> candidates_;  // Indexes of moves.
  // Element i sums `member` over the first i probes whose entries hold 1. The probes of one move
  // are adjacent, so the difference of two elements is the set of its lookups that hold 1.
  std::array<LookupSet, Probes<Layout>::kCapacity + 1> prefix_sums_;
};

}  // namespace loyd::pdb
