// A Solver and a Scrambler on partial goals, identical tiles and locked tiles.
#include <gmock/gmock.h>

#include <map>
#include <set>

#include "engine/domains/tiles/partial/by_reduction.hpp"
#include "engine/domains/tiles/partial/tile_by_tile.hpp"
#include "heuristics/partial/partial_search.hpp"
#include "tests/support/faults.hpp"
#include "tests/support/partial_truth.hpp"
#include "tools/solver/known_solution.hpp"
#include "tools/solver/moves.hpp"
#include "tools/solver/scrambler.hpp"

namespace loyd::test {
namespace {

class PartialGoals : public testing::Test {
 protected:
  /// Checks the length, the count and the first solution. Returns whether the board is solvable.
  bool expect_truth(const PartialCase& problem, const char* heuristic) {
    SCOPED_TRACE(problem.text());
    const Board board = Board::with_identical_tiles(problem.board);
    SolveOptions options = problem.options();
    options.heuristic = {heuristic};
    const std::optional truth = problem.truth();
    const Solution found = solver_.solve(board, options);
    EXPECT_EQ(found.status, truth ? Status::optimal : Status::unsolvable);
    if (!truth) return false;
    EXPECT_EQ(found.length, truth->length);
    EXPECT_EQ(solver::count_moves(board, found.tiles, problem.metric), truth->length);
    EXPECT_TRUE(problem.is_goal(solver::after(board, found.tiles).arrangement().numbers));
    options.all = true;
    const Solution all = solver_.solve(board, options);
    EXPECT_EQ(all.solutions, truth->solutions);
    options.all = false;
    options.deterministic = true;
    EXPECT_EQ(solver_.solve(board, options).tiles, all.all_tiles->front());
    return true;
  }

  void expect_truth_on_random_boards(std::initializer_list<Size> sizes, int each) {
    std::mt19937 random(7);
    std::map<bool, int> solvable;
    for (const Size size : sizes) {
      for (int i = 0; i < each && !HasFailure(); ++i) {
        ++solvable[expect_truth(PartialCase::random(size, random),
                                i % 2 == 0 ? "auto" : "pdb:small")];
      }
    }
    EXPECT_GT(solvable[true], each / 2);
    EXPECT_GT(solvable[false], each / 2);
  }

  Solver solver_{{.threads = 2, .table_dir = "", .memory_limit = 2'000'000'000, .on_note = {}}};
};

SolveOptions options_with_goal(std::string_view goal, std::vector<Tile> lock = {}) {
  SolveOptions options;
  options.goal = Goal::parse(goal);
  options.lock = std::move(lock);
  return options;
}

TEST_F(PartialGoals, AgreeWithBreadthFirstSearchOnTinyBoards) {
  expect_truth_on_random_boards({{2, 2}, {3, 2}, {2, 3}}, 40);
}

TEST_F(PartialGoals, SlowAgreeWithBreadthFirstSearch) {
  expect_truth_on_random_boards({{2, 2}, {3, 2}, {4, 2}, {3, 3}, {2, 5}}, 150);
}

// The budget is too small for one exact table, so the search has work to do with several views.
TEST_F(PartialGoals, SeveralViewsFindTheLengthsOfOneExactTable) {
  for (const char* const goal : {"1 2 3/4 * */* * *", "1 1 2/3 * 4/* * 0", "1 1 1/2 2 3/3 4 0"}) {
    for (const Metric metric : {Metric::stm, Metric::mtm}) {
      SolveOptions options = options_with_goal(goal);
      options.metric = metric;
      const Board board = Scrambler({3, 3}, 3, options).uniform();
      const partial::Instance instance(partial::Problem::of(board, options.goal, {}), metric);
      const partial::Plan plan = partial::choose_patterns(instance.puzzle, 2000);
      ASSERT_GT(plan.views.size(), 1) << goal;
      std::vector<std::shared_ptr<const partial::Table>> tables;
      tables.reserve(plan.patterns.size());
      for (const partial::Puzzle& pattern : plan.patterns) {
        tables.push_back(
            std::make_shared<partial::Table>(partial::Table::recipe(pattern).build({})));
      }
      const partial::Heuristic heuristic(instance.puzzle, plan, tables);
      const Control control;
      options.heuristic = {"pdb:1MB"};
      const int exact = solver_.estimate(board, options);
      EXPECT_EQ(partial::make_search(heuristic, instance.start, {}, control)->run().cost, exact);
      EXPECT_GE(partial::search_with_beam(heuristic, instance.start, 50, 200, {}).cost, exact);
    }
  }
}

TEST_F(PartialGoals, TilesCanOnlyRotateAroundALockedCentre) {
  const SolveOptions options = options_with_goal("1 2 3/* 5 */* * *", {5});
  EXPECT_EQ(solver_.solve(Board::parse("4 1 2/7 5 3/8 6 0"), options).status, Status::optimal);
  const Solution swapped = solver_.solve(Board::parse("2 1 3/4 5 6/7 8 0"), options);
  EXPECT_EQ(swapped.status, Status::unsolvable);
  EXPECT_THAT(swapped.reason, testing::HasSubstr("without moving a locked tile"));
}

TEST_F(PartialGoals, TileByTileSolvesAroundAnyLockedCells) {
  std::mt19937 random(1);
  for (int seed = 0; seed < 20; ++seed) {
    SolveOptions options =
        options_with_goal(std::array{"rows:2", "fringe", "column", "blank-last"}[seed % 4]);
    for (int i = 0; i < seed % 3; ++i) options.lock.push_back(1 + (random() % 35));
    const Board board = Scrambler({6, 6}, seed, options).uniform();
    const auto problem = partial::Problem::of(board, options.goal, options.lock);
    const auto path = partial::solve_tile_by_tile(
        problem, partial::find_completion(problem).value(), {.memory = 1 << 28, .stop = {}});
    ASSERT_TRUE(path) << board.to_string();
    EXPECT_TRUE(solver::is_solution(board, solver::tiles_on_path(board, *path), options));
  }
}

TEST_F(PartialGoals, FastAndStoppedSearchesGiveSolutionsAndTrueBounds) {
  for (const Size size : {Size{4, 4}, Size{9, 9}, Size{17, 16}}) {
    SolveOptions options = options_with_goal("row");
    const Board board = Scrambler(size, 1, options).uniform();
    options.node_limit = 2000;
    options.heuristic = {"manhattan"};
    for (const bool fast : {false, true}) {
      options.fast = fast;
      const Solution found = solver_.solve(board, options);
      EXPECT_EQ(found.status, Status::feasible);
      EXPECT_EQ(found.cut_short, !fast);
      EXPECT_GE(found.lower_bound, solver_.estimate(board, options));
      EXPECT_TRUE(options.goal.is_met_by(solver::after(board, found.tiles)));
    }
  }
}

TEST_F(PartialGoals, TheReductionStopsWhenTheGoalIsMet) {
  for (const char* const goal : {"fringe", "rows:3", "columns:6"}) {
    const SolveOptions options = options_with_goal(goal, {1, 2, 3, 4, 5, 6, 7});
    const Board board = Scrambler({7, 6}, 1, options).uniform();
    const auto problem = partial::Problem::of(board, options.goal, options.lock);
    const auto path = partial::solve_by_reduction(problem, {problem, Metric::stm},
                                                  partial::find_completion(problem).value(), {});
    std::vector<Tile> tiles = solver::tiles_on_path(board, path.value());
    EXPECT_TRUE(solver::is_solution(board, tiles, options));
    tiles.pop_back();
    EXPECT_FALSE(solver::is_solution(board, tiles, options));
  }
}

TEST_F(PartialGoals, RefusalsNameTheTile) {
  const Board board = Board::parse("1 2 3/5 4 6/8 7 0");
  const auto solving = [&](std::string_view goal, const std::vector<Tile>& lock) {
    return [=, this] { solver_.solve(board, options_with_goal(goal, lock)); };
  };
  EXPECT_THAT(solving("1 1 3/* * */* * *", {}),
              Fails(Fault::input, "tile 1 twice, but the board has it once"));
  EXPECT_THAT(solving("1 2 30/* * */* * *", {}), Fails(Fault::input, "tile 30 once"));
  EXPECT_THAT(solving("blank-last", {1, 4}),
              Fails(Fault::input, "tile 4 is locked, but it is not at home"));
  EXPECT_THAT(solving("column", {4}),
              Fails(Fault::input, "tile 4 is locked, but it is not at home"));
  EXPECT_THAT(solving("row", {9}), Fails(Fault::input, "tile 9 is locked, but the board has no"));
  EXPECT_THAT(solving("rows:4", {}), Fails(Fault::input, "too small for the goal rows:4"));
  EXPECT_THAT([&] { solver_.solve(Board::with_identical_tiles("1 1/3 0")); },
              Fails(Fault::input, "tile 1 is repeated"));
}

TEST_F(PartialGoals, OneStarWithoutABlankIsTheBlank) {
  EXPECT_EQ(Goal::parse("1 2/3 *").board({2, 2}), Board::parse("1 2/3 0"));
  EXPECT_FALSE(Goal::parse("1 2/* 0").is_complete());
  EXPECT_EQ(Goal::parse("fringe").arrangement({3, 3}).to_string(), "1 2 3/4 * */7 * *");
  EXPECT_EQ(Goal::parse("rows:2").arrangement({2, 2}).to_string(), "1 2/3 0");
}

TEST_F(PartialGoals, ScramblesReachEveryBoardThatMovesCan) {
  // Eight cells form a cycle around the locked tile, so there are 8 * 7 boards.
  Scrambler scrambler({3, 3}, 1, options_with_goal("blank-last", {5}));
  std::set<std::string> boards;
  for (int i = 0; i < 1000; ++i) boards.insert(scrambler.uniform().to_string());
  EXPECT_EQ(boards.size(), 56);
}

TEST_F(PartialGoals, SlowScramblesHaveTheirDistance) {
  for (const Size size : {Size{3, 3}, Size{6, 6}}) {
    const SolveOptions options = options_with_goal("row");
    Scrambler scrambler(size, 1, options);
    for (const int distance : {0, 1, 14}) {
      EXPECT_EQ(solver_.solve(scrambler.at_distance(distance, solver_), options).length, distance);
    }
  }
  Scrambler scrambler({3, 3}, 1, options_with_goal("row"));
  EXPECT_THAT([&] { (void)scrambler.at_distance(40, solver_); },
              Fails(Fault::input, "none needs more than"));
}

}  // namespace
}  // namespace loyd::test
