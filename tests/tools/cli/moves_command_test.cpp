// loyd verify and loyd scramble, and the notations that they read.
#include <gmock/gmock.h>

#include <chrono>
#include <fstream>
#include <map>
#include <random>
#include <set>
#include <thread>

#include "tests/support/program.hpp"
#include "tests/support/truth.hpp"
#include "tools/analysis/move_analysis.hpp"
#include "tools/io/boards/board_reader.hpp"
#include "tools/io/boards/move_reader.hpp"
#include "tools/solver/scrambler.hpp"

namespace loyd::test {
namespace {

using namespace analysis;
using namespace io;
using namespace solver;

using testing::AllOf;
using testing::HasSubstr;

const std::string kThreeAway = "1 2 3/0 5 6/4 7 8";  // ULL

Tiles cells_of(const Board& board) { return {board.tiles().begin(), board.tiles().end()}; }

Resources in_memory() {
  Resources resources;
  resources.table_dir = "";
  return resources;
}

TEST(Moves, EverySpellingGivesTheSameTiles) {
  const Board board = parse_board(kThreeAway);
  for (const std::string text : {"ULL", "ull", "UL2", "1U2L", "u, l, l\n", "Up left LEFT", "↑←←",
                                 "['U', 'L', 'L']", "U -> L -> L", "4 7 8", "[4,7,8]"}) {
    EXPECT_EQ(play_moves(board, text, Notation::tile, Metric::stm).tiles, (Tiles{4, 7, 8})) << text;
  }
  EXPECT_EQ(play_moves(board, "DR2", Notation::blank, Metric::stm).tiles, (Tiles{4, 7, 8}));
  EXPECT_EQ(play_moves(board, "4 8", Notation::numbers, Metric::mtm).tiles, (Tiles{4, 7, 8}));
  EXPECT_EQ(play_moves(board, "4 8", Notation::numbers, Metric::stm).illegal->number, 2);
  EXPECT_EQ(play_moves(board, "UL3", Notation::tile, Metric::stm).illegal->number, 4);
  EXPECT_EQ(play_moves(board, "UL3", Notation::tile, Metric::mtm).illegal->number, 2);
  for (const std::string text :
       {"UXL", "U0", "U 2 L", "U'", "(UD)2", "U99999999999999999999", "U4999999D4999999"}) {
    EXPECT_THROW(std::ignore = play_moves(board, text, Notation::tile, Metric::stm), Error) << text;
  }
}

TEST(Moves, SolveWritesRuns) {
  EXPECT_EQ(run_loyd({"solve", kThreeAway, "--json", "--run-length"}).record()["moves"], "UL2");
}

TEST(Verify, SlowAcceptsEachPublishedSolution) {
  LOYD_NEEDS_REFERENCE_SETS();
  std::ifstream lines(reference("data/move-notation.txt"));
  int count = 0;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with('#')) continue;
    Arguments fields;
    for (std::size_t at = 0, end = 0; end != std::string::npos; at = end + 2) {
      end = line.find("  ", at);
      fields.push_back(line.substr(at, end - at));
    }
    const auto record =
        run_loyd({"verify", fields[1], fields[3], "--moves", fields[2], "--json", "--node-limit=1"})
            .record();
    EXPECT_EQ(record["valid"], true) << line;
    EXPECT_EQ(record["length"], std::stoi(fields[4]));
    ++count;
  }
  EXPECT_GT(count, 5);
}

TEST(Verify, SaysHowFarFromOptimal) {
  EXPECT_THAT(run_loyd({"verify", kThreeAway, "ULL"}).out, HasSubstr("3 moves, which is optimal"));
  const Outcome outcome = run_loyd({"verify", kThreeAway, "-", "--json"}, "4 7 5 5 8\n");
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_EQ(outcome.record()["status"], "feasible");
  EXPECT_EQ(outcome.record()["optimal_length"], 3);
  EXPECT_EQ(outcome.record()["excess"], 2);
}

TEST(Verify, PointsAtAFaultAndNamesTheLikelyCause) {
  const std::vector<std::pair<Arguments, std::string>> cases{
      {{kThreeAway, "ULUL"},
       "move 3 (U) is illegal: the blank is at the bottom edge, so no tile can go up\n  ULUL\n    "
       "^"},
      {{kThreeAway, "DRR"}, "give --moves blank"},
      {{kThreeAway, "ULL", "--moves=blank"}, "give --moves tile"},
      {{kThreeAway, "4", "7", "3"}, "move 3 (3) is illegal: tile 3 is not next to the blank"},
      {{kThreeAway, "UL"}, "after 2 moves the board is 1 2 3/4 5 6/7 0 8"},
      {{"102345678", "R"}, "--goal blank-first"},
      {{"213456780", "R"}, "no sequence of moves"}};
  for (auto [arguments, message] : cases) {
    arguments.insert(arguments.begin(), "verify");
    const Outcome outcome = run_loyd(arguments);
    EXPECT_EQ(outcome.exit, 1) << message;
    EXPECT_THAT(outcome.out, HasSubstr(message));
  }
  EXPECT_EQ(run_loyd({"verify", kThreeAway, "UQ"}).exit, 2);
  EXPECT_EQ(run_loyd({"verify", kThreeAway}).exit, 2);
}

TEST(Verify, AnalysisMarksWasteAndGivesHints) {
  EXPECT_THAT(run_loyd({"verify", kThreeAway, "ULDUL", "--analyze"}).out,
              HasSubstr("move 3 (D) wastes 2, leaving 2; best was L"));
  const Outcome hint = run_loyd({"verify", kThreeAway, "--analyze", "--json"});
  EXPECT_EQ(hint.exit, 0);
  EXPECT_EQ(hint.record()["best_next"], nlohmann::json({"U"}));
}

TEST(Verify, CountsALineAsOneMoveInTheMultiTileMetric) {
  const auto record =
      run_loyd({"verify", kThreeAway, "UL2DU", "--metric=mtm", "--analyze", "--json"}).record();
  EXPECT_EQ(record["length"], 4);
  EXPECT_EQ(record["optimal_length"], 2);
  EXPECT_EQ(record["analysis"][1]["move"], "L2");
  EXPECT_EQ(record["analysis"][2]["wasted"], 2);
}

TEST(Verify, AnalysisAgreesWithExhaustiveSearch) {
  const Board goal = Goal().board({4, 2});
  const std::map<Tiles, int> truth = distances_from(goal);
  Solver solver(in_memory());
  std::mt19937 random(1);
  for (int round = 0; round < 10; ++round) {
    const Board start = random_walk(goal, 3 * round, random);
    Tiles tiles;
    for (Board board = start; tiles.size() < 12; board.slide(tiles.back())) {
      const auto around = cells_around(board.size(), board.blank());
      tiles.push_back(board.tiles()[around[random() % around.size()]]);
    }
    if (round % 2 == 0)
      std::ranges::copy(solver.solve(after(start, tiles)).tiles, std::back_inserter(tiles));
    const MoveAnalysis review = analyze_moves(solver, start, tiles, {}, true);
    for (int i = 0; i <= std::ssize(tiles); ++i) {
      const Board board = after(start, std::span(tiles).first(i));
      const int distance = truth.at(cells_of(board));
      EXPECT_EQ(review.distance(i).least, distance);
      EXPECT_EQ(review.distance(i).most, distance);
      if (i > 0 && i < std::ssize(tiles) && review.wasted(i) == 0) continue;
      std::set<MovedTiles> best;
      for (const int cell : cells_around(board.size(), board.blank())) {
        const MovedTiles slide{board.tiles()[cell]};
        if (truth.at(cells_of(after(board, slide))) < distance) best.insert(slide);
      }
      EXPECT_EQ(std::set(review.best(i).begin(), review.best(i).end()), best);
    }
  }
}

TEST(Verify, SlowInputDoesNotUseUpTheTimeLimit) {
  Program program({"verify", "1 2 3/4 5 6/0 7 8", "-", "--time-limit=1", "--json"});
  std::this_thread::sleep_for(std::chrono::milliseconds(1100));
  program.send("DULL");
  const Outcome outcome = program.finish();
  EXPECT_EQ(outcome.exit, 0) << outcome.err;
  EXPECT_EQ(outcome.record()["optimal_length"], 2);
}

TEST(Verify, StillJudgesWhatItCanOfABoardTooHardToSolve) {
  Board board = Goal().board({7, 7});
  std::mt19937 random(2);
  std::string moves;
  for (int i = 0; i < 3000; ++i) {
    const auto around = cells_around(board.size(), board.blank());
    const Tile tile = board.tiles()[around[random() % around.size()]];
    board.slide(tile);
    moves.insert(0, std::to_string(tile) + " ");
  }
  const Outcome outcome =
      run_loyd({"verify", board.to_string(), moves, "--analyze", "--json", "--node-limit=2000"});
  EXPECT_EQ(outcome.exit, 3);
  const auto record = outcome.record();
  EXPECT_EQ(record["status"], "feasible");
  EXPECT_FALSE(record.contains("optimal_length"));
  EXPECT_GT(record["lower_bound"], 100);
  EXPECT_FALSE(record["analysis"].front().contains("wasted"));
  EXPECT_EQ(record["analysis"].back()["wasted"], 0);
}

TEST(Scramble, EachSolvableBoardIsEquallyLikely) {
  SolveOptions options;
  options.goal = Goal::Standard::snail;
  const std::map<Tiles, int> solvable = distances_from(options.goal.board({3, 2}));
  Scrambler scrambler({3, 2}, 1, options);
  std::map<Tiles, int> counts;
  for (int i = 0; i < 36'000; ++i) ++counts[cells_of(scrambler.uniform())];
  ASSERT_EQ(counts.size(), solvable.size());
  double chi_squared = 0;
  for (const auto& [tiles, distance] : solvable)
    chi_squared += (counts[tiles] - 100) * (counts[tiles] - 100) / 100.0;
  EXPECT_NEAR(chi_squared, 359, 4 * 27);  // The mean and four deviations.
}

TEST(Scramble, SlowASeedAlwaysGivesTheSameBoards) {
  EXPECT_EQ(run_loyd({"scramble", "--size=4x4", "--seed=1"}).out,
            "7 14 6 2/11 3 8 10/12 15 4 1/0 5 13 9\n");
  EXPECT_EQ(run_loyd({"scramble", "--size=3x3", "--seed=1", "--distance=12"}).out,
            "0 6 3/2 1 8/4 7 5\n");
  for (const std::string threads : {"--threads=1", "--threads=3"}) {
    EXPECT_EQ(run_loyd({"scramble", "--size=4x3", "--seed=1", "--distance=44", threads}).out,
              "4 6 10 0/11 8 1 9/2 7 3 5\n");
  }
  EXPECT_NE(run_loyd({"scramble"}).out, run_loyd({"scramble"}).out);
}

TEST(Scramble, TheDistanceIsExact) {
  Solver solver(in_memory());
  const std::vector<std::pair<Size, int>> cases{{{2, 2}, 6},  {{2, 3}, 21}, {{3, 3}, 0},
                                                {{3, 3}, 17}, {{4, 3}, 25}, {{2, 7}, 24},
                                                {{4, 4}, 1},  {{4, 4}, 26}, {{6, 6}, 18}};
  for (const auto& [size, distance] : cases) {
    Scrambler scrambler(size, 7);
    for (int i = 0; i < 3; ++i) {
      EXPECT_EQ(plain_length(scrambler.at_distance(distance, solver), Goal().board(size)), distance)
          << size.to_string();
    }
  }
}

TEST(Scramble, TheDistanceIsExactInTheMultiTileMetric) {
  for (const std::string size : {"--size=3x3", "--size=4x3"}) {
    const Outcome boards =
        run_loyd({"scramble", size, "--metric=mtm", "--distance=11", "--seed=3"});
    EXPECT_EQ(run_loyd({"solve", "--json", "--metric=mtm"}, boards.out).record()["length"], 11);
  }
  EXPECT_THAT(run_loyd({"scramble", "--size=3x2", "--metric=mtm", "--distance=21"}).err,
              HasSubstr("more than 20"));
}

TEST(Scramble, RefusesAnImpossibleDistance) {
  for (const auto& [size, distance, greatest] :
       {std::array{"2x2", "7", "6"}, {"3x3", "32", "31"}, {"4x4", "81", "80"}}) {
    const Outcome outcome = run_loyd({"scramble", "--size", size, "--distance", distance});
    EXPECT_EQ(outcome.exit, 2);
    EXPECT_THAT(outcome.err, HasSubstr(std::string("none needs more than ") + greatest));
  }
  EXPECT_EQ(run_loyd({"scramble", "--size=5x5", "--distance=200", "--node-limit=1000"}).exit, 3);
}

TEST(Scramble, ItsOutputPipesIntoSolve) {
  const Arguments scramble{"scramble", "--size=2x4", "--count=5", "--distance=20", "--goal=snail"};
  Arguments as_json = scramble;
  as_json.emplace_back("--json");
  for (const Outcome& outcome :
       {run_loyd({"solve", "--json", "--goal=snail"}, run_loyd(scramble).out),
        run_loyd({"solve", "--json"}, run_loyd(as_json).out)}) {
    ASSERT_EQ(outcome.records().size(), 5U);
    for (const auto& record : outcome.records()) EXPECT_EQ(record["length"], 20);
  }
}

TEST(Scramble, AppliesMoves) {
  EXPECT_EQ(run_loyd({"scramble", "--size=3x3", "--apply=R2D"}).out, kThreeAway + "\n");
  EXPECT_EQ(run_loyd({"scramble", "--from", kThreeAway, "--apply=4 7 8"}).out,
            "1 2 3/4 5 6/7 8 0\n");
  const Outcome outcome = run_loyd({"scramble", "--size=3x3", "--apply=LLU"});
  EXPECT_EQ(outcome.exit, 2);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("move 1 (L)"), HasSubstr("--moves blank")));
}

}  // namespace
}  // namespace loyd::test
