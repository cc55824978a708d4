#include "heuristics/pdb/pdb_heuristic.hpp"

#include <limits>

#include "engine/base/hash.hpp"
#include "heuristics/pdb/indexer_avx2.hpp"
#include "heuristics/pdb/indexer_portable.hpp"

namespace loyd {

template <class Layout>
bool TableHeuristic<Layout>::fits(const Catalogue& catalogue) {
  const std::vector<Partition> views = catalogue.views();
  return catalogue.puzzle.size.cells() <= kLanes && views.size() <= Layout::kViews &&
         readings_of(views).size() <= std::numeric_limits<typename Layout::ReadingSet>::digits;
}

template <class Layout>
TableHeuristic<Layout>::TableHeuristic(const Catalogue& catalogue, const TableSource& source,
                                       Isa isa)
    : puzzle_(catalogue.puzzle), views_(catalogue.views()) {
  const std::vector<CellSet> patterns = readings_of(views_);
  for (const CellSet tiles : patterns) add_reading(tiles, source);

  stages_.resize(views_.size() + 1);
  std::array<int, kLanes> used{};
  for (std::size_t i = 0; i < patterns.size(); ++i) {
    for_each_cell(patterns[i], [&](int tile) { stages_[used[tile]++][tile] = &readings_[i]; });
  }
  choose_code(isa);
}

template <class Layout>
void TableHeuristic<Layout>::add_reading(CellSet tiles, const TableSource& source) {
  const Pattern pattern = Pattern::of(puzzle_, tiles).canonical();
  const Table& table = *(tables_[pattern] = source(pattern));
  Reading<Layout> reading(puzzle_, tiles, table);
  reading.member = typename Layout::ReadingSet{1} << readings_.size();
  for (std::size_t v = 0; v < Layout::kViews; ++v) {
    reading.charge[1][v] = std::ranges::count(views_[v < views_.size() ? v : 0], tiles);
  }
  readings_.push_back(reading);
}

template <class Layout>
std::uint64_t TableHeuristic<Layout>::digest() const {
  // A sum, so that the order in which views and tables are read does not matter.
  std::uint64_t sum = 0;
  for (Partition view : views_) {
    std::ranges::sort(view);
    sum += hash_bytes(std::span(view));
  }
  for (const auto& [pattern, table] : tables_) sum += table->fingerprint();
  return sum;
}

template <class Layout>
void TableHeuristic<Layout>::choose_code([[maybe_unused]] Isa isa) {
  sift_ = &TableHeuristic::sift_with<LocatePortable>;
#if LOYD_HAS_AVX2
  if (isa != Isa::avx2) return;
  int tiles = 6;
  for (const auto& [pattern, table] : tables_) tiles = std::max(tiles, table->count());
  sift_ = std::array{&TableHeuristic::sift_avx2<6>, &TableHeuristic::sift_avx2<7>,
                     &TableHeuristic::sift_avx2<8>, &TableHeuristic::sift_avx2<9>}[tiles - 6];
#endif
}

template <class Layout>
auto TableHeuristic<Layout>::evaluate(const Places<kLanes>& places) const -> Value {
  Value value{};
  std::array<int, Layout::kViews> sums{};
  for (const Reading<Layout>& reading : readings_) {
    const int distance = reading.table->distance(reading.placement(places.cell));
    if ((distance & 1) != 0) value.odd |= reading.member;
    if ((distance & 2) != 0) value.high |= reading.member;
    for (std::size_t v = 0; v < sums.size(); ++v) sums[v] += reading.charge[1][v] * distance;
  }
  value.budget = static_cast<std::int16_t>(std::ranges::max(sums));
  for (std::size_t v = 0; v < sums.size(); ++v) {
    value.slack[v] = Value::kNoSlack + ((value.budget - sums[v]) / 2);
  }
  return value;
}

template <class Layout>
auto TableHeuristic<Layout>::update(Value value, const Places<kLanes>& child, int tile) const
    -> Value {
  aim(value, estimate(value) + 2);
  for (const Stage* stage = stages_.data(); (*stage)[tile] != nullptr; ++stage) {
    const Reading<Layout>& reading = *(*stage)[tile];
    const unsigned bit = reading.table->bit(reading.table->entry(reading.placement(child.cell)));
    LocatePortable::spend(value.slack, reading.charge[value.advance(reading.member, bit)]);
  }
  --value.budget;
  return value;
}

// In each stage, every node that is still within budget has its tile's next reading looked up. All
// of a stage's reads are started before the first is used.
template <class Layout>
template <class Locate>
std::size_t TableHeuristic<Layout>::sift_with(std::span<Node> nodes, std::uint16_t* kept,
                                              Counters& counters) const {
  std::array<Probe<Layout>, kMaxBatch> probes;
  std::array<bool, kMaxBatch> alive;
  const Stage* stage = stages_.data();
  for (std::uint32_t i = 0; i < nodes.size(); ++i) {
    probes[i].reading = (*stage)[nodes[i].tile];
    probes[i].node = i;
    --nodes[i].value.budget;
  }
  for (std::size_t count = nodes.size(); count > 0;) {
    counters.lookups += count;
    Locate::locate(std::span(probes).first(count), nodes.data());
    ++stage;
    std::size_t next = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Probe<Layout> probe = probes[i];
      Node& node = nodes[probe.node];
      const Reading<Layout>* const following = (*stage)[node.tile];
      const unsigned uphill =
          node.value.advance(probe.reading->member, (*probe.byte >> probe.shift) & 1U);
      const bool within = Locate::spend(node.value.slack, probe.reading->charge[uphill]);
      alive[probe.node] = within;
      probes[next].reading = following;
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
LOYD_AVX2_ENTRY std::size_t TableHeuristic<Layout>::sift_avx2(std::span<Node> nodes,
                                                              std::uint16_t* kept,
                                                              Counters& counters) const {
  return sift_with<LocateAvx2<Tiles>>(nodes, kept, counters);
}
#endif

template class TableHeuristic<NarrowLayout>;
template class TableHeuristic<WideLayout>;

}  // namespace loyd
