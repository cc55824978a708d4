#include "heuristics/pdb/pdb_heuristic.hpp"

#include <cassert>
#include <limits>
#include <type_traits>

#include "engine/base/hash.hpp"
#include "heuristics/pdb/batch_evaluation.hpp"
#include "heuristics/pdb/indexer_avx2.hpp"
#include "heuristics/pdb/indexer_portable.hpp"
#include "heuristics/pdb/two_sum_evaluation.hpp"

namespace loyd::pdb {

template <class Layout>
bool PdbHeuristic<Layout>::fits(const Catalogue& catalogue) {
  const std::vector<Partition> additive_sums = catalogue.additive_sums();
  return catalogue.puzzle.size.cells() <= kLanes && additive_sums.size() <= Layout::kSums &&
         distinct_patterns(additive_sums).size() <=
             std::numeric_limits<typename Layout::LookupSet>::digits;
}

template <class Layout>
PdbHeuristic<Layout>::PdbHeuristic(const Catalogue& catalogue, const PdbSource& source, Isa isa)
    : puzzle_(catalogue.puzzle), additive_sums_(catalogue.additive_sums()) {
  assert(fits(catalogue));
  const std::vector<CellSet> patterns = distinct_patterns(additive_sums_);
  for (const CellSet tiles : patterns) {
    const Pattern pattern = Pattern::of(puzzle_, tiles).canonical();
    auto& lookup = lookups_.emplace_back(puzzle_, tiles, *(tables_[pattern] = source(pattern)));
    lookup.member = LookupSet{1} << (lookups_.size() - 1);
  }
  plan_ = {puzzle_, additive_sums_, patterns, lookups_.data()};
  choose_isa(isa);
}

template <class Layout>
std::uint64_t PdbHeuristic<Layout>::digest() const {
  // The digest is a sum, so it does not depend on the order of the additive sums or of the PDBs.
  std::uint64_t sum = 0;
  for (Partition additive_sum : additive_sums_) {
    std::ranges::sort(additive_sum);
    sum += hash_bytes(std::span(additive_sum));
  }
  for (const auto& [pattern, table] : tables_) sum += table->fingerprint();
  return sum;
}

template <class Layout>
void PdbHeuristic<Layout>::choose_isa([[maybe_unused]] Isa isa) {
  evaluate_and_prune_ = &PdbHeuristic::evaluate_and_prune_with<IndexerPortable>;
#if LOYD_HAS_AVX2
  if (isa != Isa::avx2) return;
  int tiles = 6;
  for (const auto& [pattern, table] : tables_) tiles = std::max(tiles, table->count());
  evaluate_and_prune_ = std::array{&PdbHeuristic::evaluate_and_prune_avx2<6>,
                                   &PdbHeuristic::evaluate_and_prune_avx2<7>,
                                   &PdbHeuristic::evaluate_and_prune_avx2<8>,
                                   &PdbHeuristic::evaluate_and_prune_avx2<9>}[tiles - 6];
#endif
}

template <class Layout>
auto PdbHeuristic<Layout>::evaluate(const tiles::CellOfTile<kLanes>& board) const -> Value {
  Value value{};
  std::array<int, Layout::kSums> sums{};
  for (const PdbLookup<Layout>& lookup : lookups_) {
    const int distance = lookup.table->distance(lookup.placement(board.cell));
    if ((distance & 1) != 0) value.odd |= lookup.member;
    if (((distance + 1) & 2) != 0) value.bit_if_greater |= lookup.member;
    const TileLookups<Layout>& of_tile = plan_.of_tile[lookup.tiles[0]];
    for (std::size_t v = 0; v < sums.size(); ++v) {
      if ((lookup.member >> (8 * of_tile.byte_of_sum[v])) == of_tile.bit_of_sum[v])
        sums[v] += distance;
    }
  }
  value.budget = static_cast<std::int16_t>(std::ranges::max(sums));
  for (std::size_t v = 0; v < sums.size(); ++v) {
    value.slack[v] = Value::kNoSlack + ((value.budget - sums[v]) / 2);
  }
  return value;
}

template <class Layout>
auto PdbHeuristic<Layout>::update(Value value, const tiles::CellOfTile<kLanes>& child,
                                  int tile) const -> Value {
  set_bound(value, estimate(value) + 2);
  const TileLookups<Layout>& moved = plan_.of_tile[tile];
  LookupSet bits = 0;
  for (LookupSet left = moved.all; left != 0; left &= left - 1) {
    const PdbLookup<Layout>& lookup = lookups_[std::countr_zero(left)];
    bits |= lookup.member * lookup.table->bit(lookup.table->entry(lookup.placement(child.cell)));
  }
  IndexerPortable::reduce_slack(value, moved, value.rising(moved.all, bits), value);
  value.advance(value, moved.all, bits);
  return value;
}

template <class Layout>
template <class Indexer>
std::size_t PdbHeuristic<Layout>::evaluate_and_prune_with(const Node* parents,
                                                          const tiles::MoveList& moves,
                                                          Node* children, std::uint16_t* kept,
                                                          Counters& counters) const {
  if constexpr (std::is_same_v<Layout, NarrowLayout>) {
    using OneRound = TwoSumEvaluation<Layout, Indexer>;
    if (additive_sums_.size() == OneRound::kSums && moves.size <= OneRound::kMaxMoves) {
      return OneRound(plan_, parents, moves).run(puzzle_.blank_home, children, kept, counters);
    }
  }
  return BatchEvaluation<Layout, Indexer>(plan_, parents, moves)
      .run(puzzle_.blank_home, children, kept, counters);
}

#if LOYD_HAS_AVX2
template <class Layout>
template <int Tiles>
LOYD_AVX2_ENTRY std::size_t PdbHeuristic<Layout>::evaluate_and_prune_avx2(
    const Node* parents, const tiles::MoveList& moves, Node* children, std::uint16_t* kept,
    Counters& counters) const {
  return evaluate_and_prune_with<IndexerAvx2<Tiles>>(parents, moves, children, kept, counters);
}
#endif

template class PdbHeuristic<NarrowLayout>;
template class PdbHeuristic<WideLayout>;

}  // namespace loyd::pdb
