#include <gtest/gtest.h>

#include "engine/base/parallel/thread_pool.hpp"
#include "engine/domains/tiles/stm/in_place_search.hpp"
#include "engine/domains/tiles/suboptimal/methods.hpp"
#include "engine/domains/tiles/suboptimal/reduction.hpp"
#include "tests/support/blank_paths.hpp"
#include "tests/support/truth.hpp"

namespace loyd::test {
namespace {

using namespace tiles;

TEST(InPlaceSearch, AgreesWithAPlainSolverAndNeverProvesTooMuch) {
  std::mt19937 random(1);
  for (int i = 0; i < 60; ++i) {
    const Relabelling labels(any_arrangement({2 + (i % 4), 2 + (i % 5)}, random));
    const Board board = random_walk(labels.goal(), i % 23, random);
    const int length = plain_length(board, labels.goal());
    InPlaceSearch search(board.size());
    const auto solve = [&](int shorter_than, std::uint64_t nodes) {
      Limits limits;
      limits.nodes = nodes;
      return search.solve(labels.relabel(board), labels.goal().blank(), shorter_than, limits);
    };
    const auto stopped = solve(1000, 10);
    EXPECT_LE(stopped.lower_bound, length);
    EXPECT_LE(stopped.counters.expanded, 10U);
    EXPECT_FALSE(solve(length, Limits{}.nodes).solved());
    const auto found = solve(1000, Limits{}.nodes);
    EXPECT_EQ(found.cost, length);
    EXPECT_TRUE(blank_path_leads_to(board, found.path, labels.goal()));
  }
}

TEST(Shortcuts, LoopsAreCut) {
  // On 3x3 from the middle: left, a step taken back, three times round a square, and up.
  BlankPath blank_path{3, 0, 3};
  for (int lap = 0; lap < 3; ++lap) blank_path.insert(blank_path.end(), {6, 7, 4, 3});
  blank_path.push_back(0);
  cut_loops(blank_path, {3, 3}, 4);
  EXPECT_EQ(blank_path, (BlankPath{3, 0}));
  BlankPath one_lap{5, 8, 7, 4};
  cut_loops(one_lap, {3, 3}, 4);
  EXPECT_EQ(one_lap.size(), 4U);
}

TEST(Shortcuts, AWindowOverTheWholeBlankPathMakesItOptimal) {
  std::mt19937 random(2);
  const Relabelling labels(Goal().board({3, 3}));
  for (int i = 0; i < 20; ++i) {
    const Board board = any_solvable(labels.goal(), random);
    BlankPath blank_path = reduce(labels.puzzle(), labels.relabel(board))->blank_path;
    take_shortcuts(blank_path, board.size(), board.blank(), 400, {});
    EXPECT_EQ(blank_path.size(), plain_length(board, labels.goal()));
    EXPECT_TRUE(blank_path_leads_to(board, blank_path, labels.goal()));
  }
}

TEST(Shortcuts, KeepALongBlankPathValidOnAnyThreadsAndUnderALimit) {
  std::mt19937 random(3);
  const Relabelling labels(any_arrangement({13, 11}, random));
  const Board board = any_solvable(labels.goal(), random);
  const BlankPath whole = reduce(labels.puzzle(), labels.relabel(board))->blank_path;
  ThreadPool pool(3);
  for (const std::uint64_t nodes : {std::uint64_t{5000}, Limits{}.nodes}) {
    Control control;
    control.crew = &pool;
    control.limits.nodes = nodes;
    BlankPath blank_path = whole;
    EXPECT_LE(take_shortcuts(blank_path, board.size(), board.blank(), 24, control).expanded, nodes);
    EXPECT_LT(blank_path.size(), whole.size());
    EXPECT_TRUE(blank_path_leads_to(board, blank_path, labels.goal()));
  }
}

TEST(NearGoalBeam, FollowsAShortScrambleBackOnALargeBoard) {
  std::mt19937 random(4);
  for (const auto standard : {Goal::Standard::blank_last, Goal::Standard::snail}) {
    const Relabelling labels(Goal(standard).board({90, 70}));
    const Board board = random_walk(labels.goal(), 50, random);
    const auto found = near_goal_beam(labels.puzzle(), labels.relabel(board), 2048, 1000, {});
    ASSERT_TRUE(found.solved());
    EXPECT_LE(found.cost, 50);
    EXPECT_TRUE(blank_path_leads_to(board, found.path, labels.goal()));
    EXPECT_FALSE(near_goal_beam(labels.puzzle(), labels.relabel(board), 64, 10, {}).solved());
  }
}

}  // namespace
}  // namespace loyd::test
