#include <gtest/gtest.h>

#include <cmath>

#include "heuristics/selection/selection.hpp"
#include "tests/support/faults.hpp"
#include "tests/support/tables.hpp"
#include "tests/support/truth.hpp"

namespace loyd::test {
namespace {

using namespace pdb;
using namespace selection;
using namespace solver;
using namespace tiles;

/// The nodes that real searches of seeded boards expand in their completed iterations.
double searched_nodes(const Catalogue& catalogue, const Relabelling& labels) {
  const StmTables search = search_with(catalogue, 12);
  std::mt19937 random(1);
  std::uint64_t nodes = 0;
  for (int i = 0; i < 400; ++i) {
    const auto result =
        search.solve(labels.relabel(random_walk(labels.goal(), 500 + i, random)), 0, {});
    nodes += result.counters.expanded - result.iterations.back().counters.expanded;
  }
  return static_cast<double>(nodes);
}

TEST(Discovery, SlowPredictionsFollowRealSearches) {
  const Relabelling labels(blank_first({3, 4}));
  const Catalogue reference = catalogue_of(labels, {"1,2,3,4/5,8,10,11/6,7,9"});
  const Sample sample = Sample::of_random_boards(reference, 8192, 1, {});
  PatternPool pool(sample);
  const double reference_nodes = searched_nodes(reference, labels);
  for (const std::string_view line : {"1,2,3,4,5/6,7,8,9,10,11", "1,2/3,4,5/6,7,8/9,10,11"}) {
    const Catalogue catalogue = catalogue_of(labels, {line});
    for (const CellSet tiles : catalogue.partitions[0]) pool.add(tiles, {});
    const double measured = searched_nodes(catalogue, labels) / reference_nodes;
    // The real ratios are about 1/18 and 5. Trees this small are predicted to within a factor of 3.
    EXPECT_NEAR(std::log(score(catalogue, pool, 1'000'000).nodes / measured), 0, std::log(3))
        << line;
  }
}

TEST(Discovery, FindsTheExactTableWhenItFits) {
  Control control;
  control.limits.deadline = deadline_in(3600);
  const Discovery found = discover({{2, 3}}, 1000, 1, control);
  const PdbHeuristic<WideLayout> heuristic(found.catalogue, memory_tables());
  for (const auto& [tiles, distance] : distances_from(blank_first({2, 3}))) {
    ASSERT_EQ(heuristic.estimate(heuristic.evaluate(CellOfTile<32>::of(tiles))), distance);
  }
}

TEST(Discovery, KeepsToItsBudgetHoweverShortTheTime) {
  Control control;
  control.limits.deadline = Clock::now();
  EXPECT_LE(discover({{5, 5}}, 100'000, 1, control).catalogue.table_bytes(), 100'000U);
  EXPECT_THAT([&] { std::ignore = discover({{5, 5}}, 10, 1, control); }, Fails(Fault::limit));
}

}  // namespace
}  // namespace loyd::test
