#include <gmock/gmock.h>

#include <stop_token>

#include "tests/support/files.hpp"
#include "tests/support/pinned_counts.hpp"
#include "tests/support/truth.hpp"
#include "tools/solver/solver.hpp"

namespace loyd::test {
namespace {

// Korf's first board, 57 moves from blank-first.
const Board kKorfOne({4, 4}, {14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3});

Solution solve_afresh(const Board& board, const std::string& folder,
                      std::optional<std::size_t> memory = {}) {
  Resources resources;
  resources.table_dir = folder;
  resources.memory_limit = memory;
  SolveOptions options;
  options.goal = Goal::Standard::blank_first;
  return Solver(resources).solve(board, options);
}

TEST(Auto, AnEasyBoardNeedsNoTable) {
  const Scratch folder;
  std::mt19937 random(1);
  const Board goal = Goal(Goal::Standard::blank_first).board({5, 5});
  EXPECT_EQ(solve_afresh(random_walk(goal, 20, random), folder.path()).heuristic, "manhattan");
  EXPECT_THAT(folder.names(), testing::IsEmpty());
}

TEST(Solver, SlowAStopDuringTheSelectionOfPdbsBeginsNoIteration) {
  const std::stop_source source;
  SolveOptions options;
  options.goal = Goal::Standard::blank_first;
  options.algorithm = "idastar";
  options.heuristic = {"pdb:small"};
  options.stop = source.get_token();
  options.on_progress = [stopper = source](const Progress& progress) mutable {
    if (progress.task.starts_with("tables for bound")) stopper.request_stop();
  };
  Resources resources;
  resources.table_dir = "";
  const Solution solution = Solver(resources).solve(Board::parse(kKorfFelnerFiftieth), options);
  ASSERT_EQ(solution.stop_reason, StopReason::interrupted);
  EXPECT_EQ(solution.lower_bound, 101);
  EXPECT_EQ(solution.iterations.back().bound, 99);
}

TEST(Solver, SaysWhyItStopped) {
  Resources resources;
  resources.table_dir = "";
  resources.memory_limit = 1'000'000;
  Solver solver(resources);
  const auto reason_with = [&](auto change) {
    SolveOptions options;
    options.goal = Goal::Standard::blank_first;
    options.algorithm = "idastar";
    options.heuristic = {"manhattan"};
    change(options);
    const Solution solution = solver.solve(kKorfOne, options);
    EXPECT_FALSE(solution.reason.empty());
    return solution.stop_reason;
  };
  std::stop_source cancelled;
  cancelled.request_stop();
  using enum StopReason;
  EXPECT_EQ(reason_with([&](SolveOptions& it) { it.stop = cancelled.get_token(); }), interrupted);
  EXPECT_EQ(reason_with([](SolveOptions& it) { it.node_limit = 10; }), node_limit);
  EXPECT_EQ(reason_with([](SolveOptions& it) { it.time_limit = 0; }), time_limit);
  EXPECT_EQ(reason_with([](SolveOptions& it) { it.algorithm = "astar"; }), memory_limit);
  EXPECT_EQ(reason_with([](SolveOptions& it) { it.heuristic = {"pdb:standard"}; }), memory_limit);
  EXPECT_EQ(reason_with([](SolveOptions& it) { it.prove_at_least = 45; }), bound_proved);
  // A board that cannot be solved has a reason, but its work was not stopped.
  EXPECT_EQ(reason_with([](SolveOptions& it) { it.goal = Goal::Standard::blank_last; }), none);
}

TEST(Auto, SlowAHardBoardEarnsOnlyTheSmallTables) {
  const Scratch folder;
  const Solution first = solve_afresh(kKorfOne, folder.path());
  EXPECT_EQ(first.length, 57);
  EXPECT_EQ(first.heuristic, "pdb:small");
  Counters sum;
  for (const auto& iteration : first.iterations) sum += iteration.counters;
  EXPECT_EQ(sum, first.counters);
  EXPECT_TRUE(std::ranges::is_sorted(first.iterations, std::less_equal{}, &Iteration<int>::bound));
  // Now that they are there, they are used almost at once.
  EXPECT_LT(solve_afresh(kKorfOne, folder.path()).counters.expanded, first.counters.expanded / 2);
}

TEST(Auto, SlowBuildsNoTablesThatDoNotFit) {
  // Korf's second board.
  const Board board({4, 4}, {13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6});
  const Solution solution = solve_afresh(board, "", 2'000'000);
  EXPECT_EQ(solution.length, 55);
  EXPECT_EQ(solution.heuristic, "manhattan");
}

}  // namespace
}  // namespace loyd::test
