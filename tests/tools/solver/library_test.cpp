#include <gmock/gmock.h>

#include <thread>

#include "loyd/solver.hpp"
#include "tests/support/files.hpp"
#include "tests/support/truth.hpp"

namespace loyd::test {
namespace {

Resources in_memory(int threads) {
  Resources resources;
  resources.threads = threads;
  resources.table_dir = "";
  return resources;
}

std::vector<Board> eight_puzzles(std::size_t count) {
  Scrambler scrambler({3, 3}, 1);
  std::vector<Board> boards;
  while (boards.size() < count) boards.push_back(scrambler.uniform());
  return boards;
}

std::string parse_error(std::string_view text) {
  try {
    return Board::parse(text).to_string();
  } catch (const Error& error) {
    return error.what();
  }
}

TEST(Library, ParsesWhatABoardWrites) {
  for (const Size size : {Size{2, 2}, Size{5, 3}, Size{2, 9}, Size{128, 128}}) {
    const Board board = Scrambler(size, 1).uniform();
    EXPECT_EQ(Board::parse(board.to_string()), board);
  }
  EXPECT_EQ(parse_error(" 1,2\r\n3, 0\r\n"), "1 2/3 0");
  EXPECT_EQ(parse_error("1 2 3/4 0"), "row 2 has 2 cells, and row 1 has 3");
  EXPECT_EQ(parse_error("1 2/3 x"), "no tile's number starts at character 7 of the board");
  EXPECT_THAT(parse_error("1 2/3 70000"), testing::HasSubstr("character 7"));
  EXPECT_THAT(parse_error("1 2 3 0"), testing::HasSubstr("two rows"));
  EXPECT_THAT(parse_error(""), testing::HasSubstr("two rows"));
}

TEST(Library, SolvesManyBoardsInOrder) {
  const std::vector<Board> boards = eight_puzzles(20);
  for (const int threads : {1, 3}) {
    const std::vector<Solution> solutions = Solver(in_memory(threads)).solve_many(boards);
    ASSERT_EQ(solutions.size(), boards.size());
    for (std::size_t i = 0; i < boards.size(); ++i) {
      EXPECT_EQ(solutions[i].length, plain_length(boards[i], Goal().board({3, 3})));
    }
  }
}

TEST(Library, ACancelledBatchSaysSoForEachBoard) {
  std::stop_source source;
  source.request_stop();
  SolveOptions options;
  options.stop = source.get_token();
  EXPECT_THAT(Solver(in_memory(2)).solve_many(eight_puzzles(3), options),
              testing::Each(testing::Field(&Solution::reason, "the search was interrupted")));
}

TEST(Library, ThreadsShareASolver) {
  const std::vector<Board> boards = eight_puzzles(8);
  Solver solver(in_memory(2));
  SolveOptions options;
  options.heuristic = {"pdb:small"};
  std::vector<std::jthread> callers;
  callers.reserve(boards.size());
  for (const Board& board : boards) {
    callers.emplace_back([&] {
      EXPECT_EQ(solver.solve(board, options).length, plain_length(board, Goal().board({3, 3})));
    });
  }
}

// Russell and Norvig's board, with their values: 8 tiles misplaced, 18 steps, 26 moves.
TEST(Library, GivesAHeuristicsValue) {
  const Board board = Board::parse("7 2 4/5 0 6/8 3 1");
  Solver solver(in_memory(1));
  SolveOptions options;
  options.goal = Goal::Standard::blank_first;
  EXPECT_EQ(solver.estimate(board, options), 18);
  options.heuristic = {"misplaced"};
  EXPECT_EQ(solver.estimate(board, options), 8);
  options.heuristic = {"misplaced", "pdb:1,2,3,4,5,6,7,8"};
  EXPECT_EQ(solver.estimate(board, options), 26);
  options.metric = Metric::mtm;
  options.heuristic = {"pdb:small"};
  EXPECT_LE(solver.estimate(board, options), solver.solve(board, options).length);
  EXPECT_THROW(solver.estimate(Board::parse("2 1/3 0")), Error);
}

TEST(Library, BuildsTablesThatSolvingThenFinds) {
  const Scratch scratch;
  Resources resources;
  resources.table_dir = scratch.path();
  const auto files = Solver(resources).build_tables({3, 3});
  SolveOptions options;
  options.heuristic = {"pdb:standard"};
  EXPECT_EQ(Solver(resources).solve(Board::parse("8 6 7/2 5 4/3 0 1"), options).length, 31);
  const std::vector<std::filesystem::path> found(
      std::filesystem::directory_iterator(scratch.path()), {});
  EXPECT_THAT(found, testing::UnorderedElementsAreArray(files));
  EXPECT_THROW(Solver(in_memory(1)).build_tables({3, 3}), Error);
}

}  // namespace
}  // namespace loyd::test
