// The options in a JSON request, and --quiet.
#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <vector>

#include "tests/support/long_runs.hpp"
#include "tests/support/program.hpp"
#include "tools/solver/scrambler.hpp"

namespace loyd::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

constexpr const char* kTwoMovesAway = "1 2 3/4 5 6/0 7 8";
constexpr const char* kFarthestEight = "8 6 7/2 5 4/3 0 1";

std::string request_for(const std::string& board, json fields = json::object()) {
  fields["board"] = board;
  return fields.dump() + "\n";
}

TEST(Request, ItsOwnLimitsReplaceThoseOfTheCommandLine) {
  const std::vector records =
      run_loyd({"solve", "--json", "--algorithm=idastar", "--node-limit=5", "--time-limit=1000"},
               request_for(kFarthestEight, {{"node_limit", nullptr}}) +
                   request_for(kFarthestEight, {{"node_limit", 1e9}}) +
                   request_for(kFarthestEight, {{"node-limit", 2}}) +
                   request_for(kFarthestEight, {{"node_limit", 1e9}, {"time_limit", 0}}) +
                   request_for(kFarthestEight))
          .records();
  ASSERT_EQ(records.size(), 5U);
  EXPECT_EQ(records[0]["expanded"], 5);
  EXPECT_EQ(records[1]["length"], 31);
  EXPECT_EQ(records[2]["expanded"], 2);
  EXPECT_EQ(records[3]["reason"], "the time limit was reached");
  EXPECT_EQ(records[4]["expanded"], 5);
}

// A search that the node limit stops has a reason, unless it is fast.
TEST(Request, FastCanBeSwitchedOnAndOff) {
  const std::string board = Scrambler({5, 5}, 1).uniform().to_string();
  const Arguments solve{"solve", "--json", "--node-limit=100"};
  EXPECT_EQ(run_loyd(solve, request_for(board, {{"fast", true}})).exit, 0);
  Arguments fast = solve;
  fast.emplace_back("--fast");
  EXPECT_EQ(run_loyd(fast, request_for(board, {{"fast", false}})).record()["reason"],
            "the node limit was reached");
}

TEST(Request, ABadValueSpoilsOnlyItsOwnRequest) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {R"({"time_limit": "1"})", R"(time_limit must be a number of seconds from 0, not "1")"},
      {R"({"time_limit": -1})", "time_limit must be"},
      {R"({"node_limit": 1.5})", "node_limit must be a whole number"},
      {R"({"node_limit": -1})", "node_limit must be"},
      {R"({"node_limit": 1e30})", "node_limit must be"},
      {R"({"node_limit": 1, "node-limit": 2})", "given twice"},
      {R"({"fast": 1})", "fast must be true or false, not 1"},
      {R"({"known_tiles": "LL"})", "known_tiles must be a list"},
      {R"({"known_tiles": [7, 65544]})", "known_tiles: step 2 must be a tile's number"},
      {R"({"known_tiles": [7, 1]})", "known_tiles: step 2 is illegal"}};
  std::string input;
  for (const auto& [text, cause] : cases) {
    json fields = json::parse(text);
    fields["id"] = "mine";
    input += request_for(kTwoMovesAway, fields);
  }
  const Outcome outcome = run_loyd({"solve", "--json"}, input + request_for(kTwoMovesAway));
  const std::vector records = outcome.records();
  ASSERT_EQ(records.size(), cases.size() + 1);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    EXPECT_EQ(records[i]["id"], "mine");
    EXPECT_THAT(records[i].value("error", ""), HasSubstr(cases[i].second));
  }
  EXPECT_EQ(records.back()["length"], 2);
  EXPECT_EQ(outcome.exit, 2);
}

TEST(Request, MovesLeftNeverRisesWhileAPlayerFollowsTheHints) {
  for (const bool fast : {false, true}) {
    Program server({"solve", "--json", "--threads=1", "--heuristic=manhattan", "--quiet"});
    Board board = Scrambler({5, 5}, 3).uniform();
    json plan;
    for (std::size_t turn = 1; turn <= 12; ++turn) {
      server.send(request_for(board.to_string(),
                              {{"node_limit", 2000}, {"fast", fast}, {"known_tiles", plan}}));
      ASSERT_TRUE(eventually(
          [&] { return std::cmp_equal(std::ranges::count(server.so_far().out, '\n'), turn); }));
      const json tiles = server.so_far().records().back()["tiles"];
      ASSERT_TRUE(plan.is_null() || tiles.size() <= plan.size()) << "turn " << turn;
      ASSERT_TRUE(board.slide(tiles.at(0).get<Tile>()));
      plan = tiles;
      plan.erase(0);
    }
    EXPECT_EQ(server.finish().err, "");
  }
}

TEST(Request, AnIgnoredOptionGetsOneNoteInARun) {
  const std::string input =
      request_for(kTwoMovesAway, {{"algorithm", "astar"}, {"max_nodes", 5}, {"player", "x"}}) +
      request_for(kTwoMovesAway, {{"algorithm", "bfs"}, {"max-nodes", 5}, {"weight", nullptr}});
  const Outcome outcome = run_loyd({"solve", "--json"}, input);
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 2) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("line 1: the field 'algorithm' is ignored"));
  EXPECT_THAT(outcome.err, HasSubstr("line 1: the field 'max_nodes' is ignored"));
  EXPECT_THAT(run_loyd({"verify", request_for(kTwoMovesAway, {{"time_limit", 1}}), "LL"}).err,
              HasSubstr("the field 'time_limit' is ignored"));
}

TEST(Request, ResultsAreReadBackWithoutANote) {
  const std::string results =
      run_loyd({"solve", "--json", "--all", kFarthestEight}).out +
      run_loyd({"solve", "--json", "--algorithm=astar", kTwoMovesAway}).out +
      run_loyd({"verify", "--json", "--analyze", kTwoMovesAway, "LL"}).out +
      run_loyd({"scramble", "--json", "--size=3x3", "--distance=4"}).out;
  const Outcome outcome = run_loyd({"solve", "--json"}, results);
  EXPECT_EQ(outcome.records().size(), 4U);
  EXPECT_EQ(outcome.err, "");
}

TEST(Request, ACheckpointAllowsOtherLimitsButNoOtherFastOrKnownTiles) {
  const Scratch scratch;
  const Arguments solve{"solve", "--json", "--checkpoint", scratch / "run.ckpt"};
  const std::string board = Scrambler({5, 5}, 1).uniform().to_string();
  const auto run = [&](int nodes, const json& easy = json::object()) {
    return run_loyd(solve, request_for(board, {{"fast", true}, {"node_limit", nodes}}) +
                               request_for(kTwoMovesAway, easy));
  };
  const json first = run(10).records().at(0);
  EXPECT_THAT(run(5, {{"time_limit", 9}}).err, HasSubstr("2 answered"));
  const Outcome longer = run(5000);
  EXPECT_THAT(longer.err, HasSubstr("1 answered and 1 begun"));
  EXPECT_LE(longer.records().at(0)["length"], first["length"]);
  EXPECT_THAT(run(10, {{"fast", true}}).err, HasSubstr("another run"));
  EXPECT_THAT(run(10, {{"known_tiles", {7, 8}}}).err, HasSubstr("another run"));
}

TEST(Quiet, SilencesNotesAndProgressButNoErrorOrResult) {
  const std::vector<Arguments> commands{
      {"solve", "--progress", "--node-limit=1", kFarthestEight, kTwoMovesAway},
      {"layers", "--size=2x2"},
      {"pdb", "list"}};
  for (Arguments arguments : commands) {
    const Outcome usual = run_loyd(arguments);
    arguments.emplace_back("--quiet");
    const Outcome quiet = run_loyd(arguments);
    EXPECT_NE(usual.err, "") << arguments[0];
    EXPECT_EQ(quiet.err, "") << arguments[0];
    EXPECT_EQ(quiet.out, usual.out);
    EXPECT_EQ(quiet.exit, usual.exit);
  }
  EXPECT_THAT(run_loyd({"solve", "--quiet", "1 1/2 0"}).err, HasSubstr("argument 1"));
  EXPECT_THAT(run_loyd({"layers", "--quiet"}).err, HasSubstr("give the size"));
}

}  // namespace
}  // namespace loyd::test
