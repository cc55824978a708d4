#include "heuristics/pdb/pdb_heuristic.hpp"

#include <gtest/gtest.h>

#include "engine/domains/tiles/stm/batch_kernel.hpp"
#include "engine/search/concepts.hpp"
#include "heuristics/pdb/presets.hpp"
#include "heuristics/tiles/manhattan.hpp"
#include "tests/support/tables.hpp"
#include "tests/support/truth.hpp"

namespace loyd::test {
namespace {

using namespace pdb;
using namespace tiles;

static_assert(Heuristic<PdbHeuristic<WideLayout>, TileDomain<25>>);
static_assert(BatchHeuristic<PdbHeuristic<NarrowLayout>>);

/// Walks at random, and checks at each step that updating agrees with starting afresh.
template <class H>
void expect_table_updates_match(const Puzzle& puzzle, const H& heuristic) {
  const TileDomain<64> domain(puzzle);
  const Manhattan manhattan(puzzle);
  std::mt19937 random(1);
  auto state = domain.goal();
  auto value = heuristic.evaluate(state);
  EXPECT_EQ(heuristic.estimate(value), 0);
  for (int step = 1; step <= 1500; ++step) {
    std::vector<TileMove> moves;
    domain.for_each_move(state, [&](const TileMove& move) { moves.push_back(move); });
    const TileMove move = moves[random() % moves.size()];
    state = domain.apply(state, move);
    const int before = heuristic.estimate(value);
    value = heuristic.update(value, state, move);
    ASSERT_EQ(heuristic.estimate(value), heuristic.estimate(heuristic.evaluate(state)));
    ASSERT_EQ(std::abs(heuristic.estimate(value) - before), 1);
    ASSERT_GE(heuristic.estimate(value), manhattan.estimate(manhattan.evaluate(state)));
  }
}

TEST(PdbHeuristic, SlowUpdatesMatchRecomputation) {
  for (const Puzzle puzzle : {Puzzle{{4, 4}, 0}, Puzzle{{4, 4}, 9}, Puzzle{{5, 5}, 12},
                              Puzzle{{8, 4}, 30}, Puzzle{{2, 16}, 5}, Puzzle{{5, 3}, 14}}) {
    SCOPED_TRACE(puzzle.size.to_string());
    Catalogue catalogue = banded_catalogue(puzzle, 2e4);
    catalogue += banded_catalogue(puzzle, 5e3);
    expect_table_updates_match(puzzle, PdbHeuristic<WideLayout>(catalogue, memory_tables()));
    if (PdbHeuristic<NarrowLayout>::fits(catalogue)) {
      expect_table_updates_match(puzzle, PdbHeuristic<NarrowLayout>(catalogue, memory_tables()));
    }
  }
}

// With so many sums, the second round of a full batch is done in several parts.
TEST(PdbHeuristic, SlowBatchesMatchRecomputationWithTheMostSums) {
  const Puzzle puzzle{{4, 4}, 0};
  std::mt19937 random(1);
  Catalogue catalogue{.puzzle = puzzle, .partitions = {}, .reflected = false};
  while (catalogue.partitions.size() < kMaxSums) {
    catalogue.partitions.push_back(
        {only(1 + (random() % 5)) | only(6 + (random() % 5)) | only(15)});
  }
  const Automaton automaton = Automaton::build(puzzle.size, 4);
  const TileAtCell start = Relabelling(blank_first(puzzle.size))
                               .relabel(random_walk(blank_first(puzzle.size), 200, random));
  for (const Isa isa : {Isa::portable, best_isa()}) {
    const PdbHeuristic<WideLayout> heuristic(catalogue, memory_tables(), isa);
    const BatchKernel kernel(puzzle, heuristic, automaton, kMaxBatch / 4);
    std::vector level{kernel.root(CellOfTile<32>::of(start))};
    for (int depth = 0; depth < 30; ++depth) {
      Counters counters;
      kernel.branch(std::exchange(level, {}), level, counters);
      ASSERT_EQ(level.size(), counters.generated);
      for (const auto& node : level) {
        ASSERT_EQ(heuristic.estimate(node.value),
                  heuristic.estimate(heuristic.evaluate(node.board)));
      }
      std::ranges::shuffle(level, random);
      level.resize(std::min(level.size(), kMaxBatch / 4));
    }
  }
}

/// Evaluates the children of `count` random boards in one batch, and compares with starting afresh.
void expect_batch_keeps_children_within_budget(const Relabelling& labels,
                                               const PdbHeuristic<NarrowLayout>& heuristic,
                                               std::size_t count) {
  const Puzzle puzzle = labels.puzzle();
  const Automaton automaton = Automaton::build(puzzle.size, 2);
  const BatchKernel kernel(puzzle, heuristic, automaton, kMaxBatch / 4);
  std::mt19937 random(1);
  std::vector<PdbHeuristic<NarrowLayout>::Node> parents;
  MoveList moves;
  std::vector<std::pair<std::size_t, int>> expected;
  while (parents.size() < count) {
    const Board board = random_walk(labels.goal(), 30 + (parents.size() % 2), random);
    auto& parent = parents.emplace_back(kernel.root(CellOfTile<16>::of(labels.relabel(board))));
    const int budget = heuristic.estimate(parent.value) + (random() % 3 == 0 ? 2 : 0);
    heuristic.set_bound(parent.value, budget);
    for (const Automaton::Edge edge : automaton.rows()[parent.state]) {
      if (!edge.exists()) continue;
      CellOfTile<16> child = parent.board;
      child.slide(edge.cell(), puzzle.blank_home);
      const int estimate = heuristic.estimate(heuristic.evaluate(child));
      if (estimate < budget) expected.emplace_back(moves.size, estimate);
      moves.edges[moves.size] = edge;
      moves.parents[moves.size++] = parents.size() - 1;
    }
  }
  std::vector children(moves.size, parents.front());
  std::vector<std::uint16_t> kept(moves.size);
  Counters counters;
  std::vector<std::pair<std::size_t, int>> found(
      heuristic.evaluate_and_prune(parents.data(), moves, children.data(), kept.data(), counters));
  for (std::size_t i = 0; i < found.size(); ++i) {
    found[i] = {kept[i], heuristic.estimate(children[i].value)};
  }
  EXPECT_EQ(found, expected);
}

// Two sums are read in one round, unless the batch is too large for it. The second catalogue's sums
// share a pattern.
TEST(PdbHeuristic, BatchesOfTwoSumsKeepExactlyTheChildrenWithinTheBudget) {
  const Relabelling labels(blank_first({3, 3}));
  Catalogue sharing = catalogue_of(labels, {"1,2,5/3,4/6,7,8", "1,2,5/3,6/4,7,8"});
  sharing.reflected = false;
  for (const Catalogue& catalogue : {catalogue_of(labels, {"1,2,4,5/3,6,7,8"}), sharing}) {
    ASSERT_EQ(catalogue.additive_sums().size(), 2);
    for (const Isa isa : {Isa::portable, best_isa()}) {
      const PdbHeuristic<NarrowLayout> heuristic(catalogue, memory_tables(), isa);
      for (const std::size_t count : {std::size_t{1}, std::size_t{40}, kMaxBatch / 4}) {
        expect_batch_keeps_children_within_budget(labels, heuristic, count);
      }
    }
  }
}

TEST(PdbHeuristic, SlowNeverOverestimatesAndIsExactForOnePattern) {
  for (const Goal& goal :
       {Goal(), Goal(Goal::Standard::snail), Goal(Board({3, 3}, {5, 0, 1, 2, 8, 7, 3, 4, 6}))}) {
    const Relabelling labels(goal.board({3, 3}));
    const PdbHeuristic<WideLayout> split(catalogue_of(labels, {"1,2,3/4,5,6,7,8", "1,4,7,8"}),
                                         memory_tables());
    const PdbHeuristic<NarrowLayout> whole(catalogue_of(labels, {"1,2,3,4,5,6,7,8"}),
                                           memory_tables());
    int index = 0;
    for (const auto& [tiles, distance] : distances_from(labels.goal())) {
      if (++index % 7 != 0) continue;
      const TileAtCell tile_at = labels.relabel(Board({3, 3}, tiles));
      ASSERT_LE(split.estimate(split.evaluate(CellOfTile<32>::of(tile_at))), distance);
      ASSERT_EQ(whole.estimate(whole.evaluate(CellOfTile<16>::of(tile_at))), distance);
    }
  }
}

TEST(PdbHeuristic, IsAdmissibleOnlyForItsOwnPuzzleAndMetric) {
  const Puzzle puzzle{{3, 3}, 0};
  const PdbHeuristic<NarrowLayout> heuristic(banded_catalogue(puzzle, 1e3), memory_tables());
  EXPECT_TRUE(heuristic.admissible(puzzle));
  EXPECT_FALSE(heuristic.admissible({{3, 3}, 4}));
  EXPECT_FALSE(heuristic.admissible({{3, 3}, 0, Metric::mtm}));
}

}  // namespace
}  // namespace loyd::test
