// What loyd solve makes of the reference inputs, and of a live stream.
#include <gmock/gmock.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <sstream>
#include <thread>

#include "tests/support/program.hpp"
#include "tools/io/boards/board_reader.hpp"

namespace loyd::test {
namespace {

using namespace io;

using testing::HasSubstr;

/// The words of each line that is not a comment.
std::vector<Arguments> reference_rows(const std::string& name) {
  std::vector<Arguments> rows;
  std::ifstream in(reference(name));
  for (std::string line; std::getline(in, line);) {
    std::istringstream words(line);
    if (!line.starts_with('#'))
      rows.emplace_back(std::istream_iterator<std::string>(words),
                        std::istream_iterator<std::string>());
  }
  EXPECT_FALSE(rows.empty()) << name;
  return rows;
}

/// -1 for an unsolvable board, and null for one that has no proved answer.
nlohmann::json proved_lengths(const Outcome& outcome) {
  nlohmann::json lengths = nlohmann::json::array();
  for (const auto& record : outcome.records()) {
    lengths.push_back(record["status"] == "optimal"      ? record["length"]
                      : record["status"] == "unsolvable" ? nlohmann::json(-1)
                                                         : nlohmann::json());
  }
  return lengths;
}

TEST(Inputs, EachSampleGivesItsExpectedResultAsAFileAndThroughAPipe) {
  LOYD_NEEDS_REFERENCE_SETS();
  std::ifstream lines(reference("inputs/expected.jsonl"));
  int samples = 0;
  for (std::string line; std::getline(lines, line); ++samples) {
    const auto expected = nlohmann::json::parse(line);
    const std::string file = reference("inputs/" + expected["file"].get<std::string>());
    for (const std::string& source : {file, std::string("-")}) {
      SCOPED_TRACE(line + source);
      auto arguments = expected["args"].get<Arguments>();
      arguments.insert(arguments.begin(), {"solve", source, "--json", "--heuristic=manhattan"});
      const Outcome outcome = run_loyd(arguments, read_file(file));
      EXPECT_EQ(outcome.exit, expected["exit"]) << outcome.err;
      EXPECT_EQ(proved_lengths(outcome), expected.value("lengths", proved_lengths(outcome)));
      EXPECT_THAT(outcome.err, HasSubstr(expected.value("mentions", "")));
    }
  }
  EXPECT_GT(samples, 30);
}

TEST(Inputs, SlowPrincetonAndSchool42) {
  LOYD_NEEDS_REFERENCE_SETS();
  for (const std::string set : {"data/princeton/", "data/school42/"}) {
    const bool snail = set == "data/school42/";
    Arguments arguments{"solve", "--json", "--goal", snail ? "snail" : "blank-last"};
    std::vector<int> lengths;
    for (const Arguments& row : reference_rows(set + "expected.txt")) {
      EXPECT_EQ(parse_board(read_file(reference(set + row[0]))).size().to_string(), row[1]);
      const std::string length = row[snail ? 3 : 2];
      if (length == "?") continue;
      arguments.push_back(reference(set + row[0]));
      lengths.push_back(length == "-" ? -1 : std::stoi(length));
    }
    EXPECT_EQ(proved_lengths(run_loyd(arguments)), nlohmann::json(lengths));
  }
}

TEST(Inputs, NumberedReferenceSetsKeepTheirIdsAndTiles) {
  LOYD_NEEDS_REFERENCE_SETS();
  for (const std::string set : {"korf100", "korf50", "random15", "random24", "easy24", "hardest17",
                                "hard15-70to78", "deepcubea35", "deepcubea48"}) {
    std::ifstream in(reference("data/" + set + ".txt"));
    BoardReader reader(in, set);
    for (const Arguments& row : reference_rows("data/" + set + ".txt")) {
      const auto entry = reader.next();
      ASSERT_TRUE(entry && entry->board) << set << " " << row[0];
      Arguments read{entry->id};
      for (const Tile tile : entry->board->tiles()) read.push_back(std::to_string(tile));
      read.push_back(row.back());
      ASSERT_EQ(read, row);
    }
    EXPECT_FALSE(reader.next());
  }
}

TEST(Inputs, SlowEverySizeAndGoal) {
  LOYD_NEEDS_REFERENCE_SETS();
  std::vector<int> lengths;
  std::ifstream lines(reference("data/shapes.jsonl"));
  for (std::string line; std::getline(lines, line);)
    lengths.push_back(nlohmann::json::parse(line)["length"]);
  for (const Arguments& row : reference_rows("data/stm-positions.txt"))
    lengths.push_back(std::stoi(row[row.size() - 2]));
  const Outcome outcome = run_loyd(
      {"solve", "--json", reference("data/shapes.jsonl"), reference("data/stm-positions.txt")});
  EXPECT_EQ(proved_lengths(outcome), nlohmann::json(lengths)) << outcome.err;
}

TEST(Inputs, ALargeBoardNearHomeNeedsNoTables) {
  Board board = Goal().board({10, 10});
  for (const Tile tile : {99, 89, 90, 80, 79, 78}) ASSERT_TRUE(board.slide(tile));
  const auto record = run_loyd({"solve", "--json", board.to_string()}).record();
  EXPECT_EQ(record["length"], 6);
  EXPECT_LT(record["expanded"], 100);
}

TEST(Inputs, AnArgumentIsABoardUnlessItLooksLikeAFileName) {
  for (const std::string board : {"1 2 3/4 5 6/0 7 8", "123456078", "[[1,2,3],[4,5,6],[_,7,8]]",
                                  "1 2 3\n4 5 6\n. 7 8", "0 2/1 3"}) {
    EXPECT_EQ(run_loyd({"solve", "--json", board}).record()["length"], 2) << board;
  }
  for (const std::string name : {"korf100", "data/15/1.txt", "my boards 2.csv"}) {
    EXPECT_THAT(run_loyd({"solve", name}).err, HasSubstr("cannot read " + name));
  }
}

/// Sends each text in turn, and requires one answer before it sends the next.
std::vector<std::string> converse(const Arguments& texts, Arguments arguments = {}) {
  arguments.insert(arguments.begin(), {"solve", "-", "--json"});
  Program program(arguments);
  std::ptrdiff_t sent = 0;
  for (const std::string& text : texts) {
    program.send(text + "\n");
    ++sent;
    EXPECT_TRUE(eventually([&] { return std::ranges::count(program.so_far().out, '\n') == sent; }))
        << text;
  }
  std::vector<std::string> answers;
  for (const auto& record : program.finish().records()) {
    answers.push_back(record.contains("length") ? record["length"].dump()
                                                : record["status"].get<std::string>());
  }
  return answers;
}

TEST(Server, AnswersEachLineAsItArrivesAndOutlivesBadOnes) {
  EXPECT_EQ(converse({"1 2 3 4 5 6 0 7 8", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15", "what?",
                      "1 2 3", "1 2 0 3", "1 2/0 3", "7", "\xff\xfe", "{\"board\": [", "\"1 2 3",
                      "1 2 3 4/5 0 6 7", "2 1 3 4 5 6 7 8 0",
                      R"({"board":"102345678","goal":"blank-first"})"}),
            (Arguments{"2", "1", "invalid", "invalid", "invalid", "1", "invalid", "invalid",
                       "invalid", "invalid", "2", "unsolvable", "1"}));
}

TEST(Server, SlowAnswersABadFirstLine) {
  for (const std::string line : {"hello", "1 1 3 4 5 6 7 8 0", "7 0 4 2 6 1 3 5", "1 2 banana"}) {
    EXPECT_EQ(converse({line, "123456708"}), (Arguments{"invalid", "1"}));
  }
}

TEST(Server, FourCellsAreARowUnlessTheSizeIsGiven) {
  EXPECT_EQ(converse({"1 2 0 3", "0 2 1 3"}, {"--size", "2x2"}), (Arguments{"1", "2"}));
  EXPECT_EQ(converse({"1 2 3 0\n5 6 7 4\n9 10 11 8\n13 14 15 12\n"}), Arguments{"3"});
}

TEST(Server, APauseInsideAGridChangesNothing) {
  Program program({"solve", "-", "--json"});
  program.send("1 2 3\n4 5 6\n7 8 0\n");
  std::this_thread::sleep_for(std::chrono::milliseconds(400));
  program.send("10 11 9\n");
  EXPECT_EQ(proved_lengths(program.finish()), nlohmann::json::array({1}));
}

TEST(Inputs, EachRequestIsSolvedInItsOwnMetric) {
  const std::string board = R"({"board":"0 1 2 3/5 6 7 4/9 10 11 8/13 14 15 12")";
  const std::string requests = board + R"(,"metric":"mtm"})" + "\n" + board + "}\n";
  EXPECT_EQ(proved_lengths(run_loyd({"solve", "--json"}, requests)), nlohmann::json({2, 6}));
  const Outcome scrambled = run_loyd({"scramble", "--size=3x3", "--metric=mtm", "--json"});
  EXPECT_EQ(run_loyd({"solve", "--json"}, scrambled.out).record()["metric"], "mtm");
  EXPECT_EQ(
      run_loyd({"verify", "--json", board + R"(,"metric":"mtm"})", "LLLUUU"}).record()["length"],
      2);
}

TEST(Inputs, EachReportedBoardFileGivesItsLengthsAsAFileAndThroughAPipe) {
  LOYD_NEEDS_REFERENCE_SETS();
  std::ifstream lines(reference("inputs/reported/expected.jsonl"));
  int samples = 0;
  for (std::string line; std::getline(lines, line);) {
    const auto expected = nlohmann::json::parse(line);
    if (expected["command"] != "solve") continue;
    ++samples;
    const std::string file = reference("inputs/reported/" + expected["file"].get<std::string>());
    for (const std::string& source : {file, std::string("-")}) {
      auto arguments = expected["args"].get<Arguments>();
      arguments.insert(arguments.begin(), {"solve", source, "--json"});
      auto lengths =
          proved_lengths(run_loyd(arguments, read_file(file))).get<std::vector<nlohmann::json>>();
      std::erase(lengths, nullptr);  // A subtitle gets a result of its own.
      EXPECT_EQ(nlohmann::json(lengths), expected["want"]["length"]) << line << source;
    }
  }
  EXPECT_GT(samples, 5);
}

}  // namespace
}  // namespace loyd::test
