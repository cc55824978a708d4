#include "heuristics/pdb/pdb_heuristic.hpp"

#include <cassert>
#include <limits>

#include "engine/base/hash.hpp"
#include "heuristics/pdb/indexer_avx2.hpp"
#include "heuristics/pdb/pdb_lookup.hpp"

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
    lookup.member = typename Layout::LookupSet{1} << (lookups_.size() - 1);
    for (std::size_t v = 0; v < Layout::kSums; ++v) {
      lookup.charge[1][v] =
          std::ranges::count(additive_sums_[v < additive_sums_.size() ? v : 0], tiles);
    }
  }

  stages_.resize(additive_sums_.size() + 1);
  std::array<int, kLanes> used{};
  for (std::size_t i = 0; i < patterns.size(); ++i) {
    for_each_cell(patterns[i], [&](int tile) { stages_[used[tile]++][tile] = &lookups_[i]; });
  }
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
    // A one-bit entry gives a distance only from the two low bits of a neighbouring distance, so
    // the value keeps those bits for each look-up. `charge[1]` marks the sums that use the look-up.
    if ((distance & 1) != 0) value.odd |= lookup.member;
    if ((distance & 2) != 0) value.high |= lookup.member;
    for (std::size_t v = 0; v < sums.size(); ++v) sums[v] += lookup.charge[1][v] * distance;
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
  for (const Stage* stage = stages_.data(); (*stage)[tile] != nullptr; ++stage) {
    const PdbLookup<Layout>& lookup = *(*stage)[tile];
    const unsigned bit = lookup.table->bit(lookup.table->entry(lookup.placement(child.cell)));
    IndexerPortable::reduce_slack(value.slack, lookup.charge[value.advance(lookup.member, bit)]);
  }
  --value.budget;
  return value;
}

// Each stage does the next lookup for the moved tile of every node that is still within its budget.
// A stage prefetches all of its entries before it reads any, so the cache misses overlap.
template <class Layout>
template <class Indexer>
std::size_t PdbHeuristic<Layout>::evaluate_and_prune_with(std::span<Node> nodes,
                                                          std::uint16_t* kept,
                                                          Counters& counters) const {
  std::array<Probe<Layout>, tiles::kMaxBatch> probes;
  std::array<bool, tiles::kMaxBatch> alive;
  assert(nodes.size() <= probes.size());
  const Stage* stage = stages_.data();
  for (std::uint32_t i = 0; i < nodes.size(); ++i) {
    probes[i].lookup = (*stage)[nodes[i].tile];
    probes[i].node = i;
    --nodes[i].value.budget;
  }
  for (std::size_t count = nodes.size(); count > 0;) {
    counters.lookups += count;
    Indexer::compute_indexes(std::span(probes).first(count), nodes.data());
    ++stage;
    std::size_t next = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Probe<Layout> probe = probes[i];
      Node& node = nodes[probe.node];
      const PdbLookup<Layout>* const following = (*stage)[node.tile];
      const unsigned rose =
          node.value.advance(probe.lookup->member, (*probe.byte >> probe.shift) & 1U);
      const bool within = Indexer::reduce_slack(node.value.slack, probe.lookup->charge[rose]);
      alive[probe.node] = within;
      probes[next].lookup = following;
      probes[next].node = probe.node;
      next += static_cast<std::size_t>(within) & static_cast<std::size_t>(following != nullptr);
    }
    count = next;
  }
  std::size_t survivors = 0;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    kept[survivors] = i;
    survivors += static_cast<std::size_t>(alive[i]);
  }
  return survivors;
}

#if LOYD_HAS_AVX2
template <class Layout>
template <int Tiles>
LOYD_AVX2_ENTRY std::size_t PdbHeuristic<Layout>::evaluate_and_prune_avx2(
    std::span<Node> nodes, std::uint16_t* kept, Counters& counters) const {
  return evaluate_and_prune_with<IndexerAvx2<Tiles>>(nodes, kept, counters);
}
#endif

template class PdbHeuristic<NarrowLayout>;
template class PdbHeuristic<WideLayout>;

}  // namespace loyd::pdb
