#include "engine/search/beam.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <stop_token>

#include "engine/domains/tiles/stm/tile_domain.hpp"
#include "heuristics/tiles/manhattan.hpp"
#include "tests/support/small_graph.hpp"
#include "tests/support/thread_executor.hpp"

namespace loyd::test {
namespace {

using namespace tiles;

TEST(Beam, KeepsItsPromisesOnRandomGraphsAtEveryWidth) {
  int narrow = 0;
  for (unsigned seed = 0; seed < 600; ++seed) {
    const SmallGraph graph = SmallGraph::random(seed);
    const double truth = graph.distances()[0];
    for (const std::optional<std::size_t> width :
         {std::optional<std::size_t>(), {1}, {2}, {graph.out.size()}}) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", width " << width.value_or(0));
      const auto found = beam(graph, graph.heuristic(), 0, width);
      EXPECT_LE(found.lower_bound, truth + 1e-9);
      if (found.solved()) {
        EXPECT_NEAR(graph.replay(0, found.path).value_or(-1), found.cost, 1e-9);
      }
      if (found.status == Status::optimal) {
        EXPECT_NEAR(found.cost, truth, 1e-9);
      } else if (found.status == Status::unsolvable) {
        EXPECT_EQ(truth, SmallGraph::kNoRoute);
      } else {
        EXPECT_TRUE(found.too_narrow);
        EXPECT_LE(width.value_or(3), 2U);
        ++narrow;
      }
    }
  }
  EXPECT_GT(narrow, 10);
}

TEST(Beam, AnEstimateWithoutThePromiseProvesNothing) {
  SmallGraph graph(3);
  graph.link(0, 2, 9);
  graph.link(0, 1, 1);
  graph.link(1, 2, 1);
  graph.goals = {2};
  graph.estimates = {0, 100, 0};
  const auto found = beam(graph, graph.heuristic(Admissible::unknown), 0, 5);
  EXPECT_EQ(found.status, Status::feasible);
  EXPECT_EQ(found.cost, 2);
  EXPECT_EQ(found.lower_bound, 0);
}

/// The first of Korf's hundred boards takes 57 moves.
struct BeamOnTiles : testing::Test {
  TileDomain<16> domain{{.size = {4, 4}}};
  Manhattan manhattan{domain};
  TileState<16> start = domain.state({14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3});

  auto run(std::optional<std::size_t> width, const Control& control = {},
           const Tracer<TileDomain<16>>& trace = {}) const {
    return beam(domain, manhattan, start, width, control, trace);
  }
};

TEST_F(BeamOnTiles, ExpandsNoStateTwiceAndNoMoreThanItsWidthAtADepth) {
  std::set<std::uint64_t> seen;
  std::map<int, int> at_depth;
  const auto found = run(50, {}, [&](const auto& step) {
    EXPECT_TRUE(seen.insert(step.node.state.board.words()[0]).second);
    ++at_depth[step.node.g];
  });
  ASSERT_EQ(found.status, Status::feasible);
  EXPECT_EQ(seen.size(), found.counters.expanded);
  EXPECT_EQ(std::ranges::max(at_depth | std::views::values), 50);
  EXPECT_GE(found.cost, 57);
  EXPECT_LE(found.lower_bound, 57);
}

TEST_F(BeamOnTiles, GivesTheSameResultOnAnyNumberOfThreads) {
  ThreadExecutor executor(3);
  const auto alone = run(1500);
  const auto together = run(1500, executor.control());
  ASSERT_TRUE(alone.solved());
  EXPECT_EQ(together.path, alone.path);
  EXPECT_EQ(together.counters, alone.counters);
}

TEST_F(BeamOnTiles, StopsAtEachLimit) {
  std::stop_source source;
  source.request_stop();
  for (const Limits& limits :
       {Limits{.deadline = Clock::now(), .stop = {}}, Limits{.nodes = 1000, .stop = {}},
        Limits{.memory = 1 << 20, .stop = {}}, Limits{.stop = source.get_token()}}) {
    Control control;
    control.limits = limits;
    const auto found = run(100'000, control);
    EXPECT_EQ(found.status, Status::limit);
    EXPECT_FALSE(found.too_narrow);
    EXPECT_LE(found.counters.expanded, limits.nodes);
    EXPECT_LE(found.stored_bytes, limits.memory);
    EXPECT_LE(found.lower_bound, 57);
  }
}

TEST_F(BeamOnTiles, WithNoWidthItUsesWhatTheLimitsAllow) {
  Control control;
  control.limits.nodes = 150'000;
  const auto by_nodes = run({}, control);
  ASSERT_TRUE(by_nodes.solved());
  EXPECT_LT(by_nodes.cost, run(BeamWidening::kFirstWidth).cost);
  EXPECT_GT(by_nodes.counters.expanded, 75'000U);
  EXPECT_LE(by_nodes.counters.expanded, 150'000U);

  control.limits = {.nodes = 1'000'000'000, .memory = 4 << 20, .stop = {}};
  const auto by_memory = run({}, control);
  ASSERT_TRUE(by_memory.solved());
  EXPECT_GT(by_memory.stored_bytes, 1U << 20);
  EXPECT_LE(by_memory.stored_bytes, 4U << 20);
}

}  // namespace
}  // namespace loyd::test
