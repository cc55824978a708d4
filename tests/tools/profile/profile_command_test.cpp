#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <map>

#include "tests/support/profiles.hpp"

namespace loyd::test {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;
using ::testing::Not;

// Their distances are 2, 4 and 31; their Manhattan distances 2, 4 and 21.
constexpr std::string_view kProfiledBoards =
    "1 2 3/4 5 6/0 7 8\n0 1 3/4 2 5/7 8 6\n8 6 7/2 5 4/3 0 1\n";

TEST(ProfileCommand, CountsWhatSolveCountsOnTheBoardsThatScrambleMakes) {
  const Outcome boards =
      run_loyd({"scramble", "--size", "3x3", "--count", "9", "--seed", "5", "--distance", "20"});
  const Outcome solved = run_loyd(
      {"solve", "--algorithm", "idastar", "--heuristic", "manhattan", "--threads", "1", "--json"},
      boards.out);
  double expanded = 0;
  double generated = 0;
  std::map<std::size_t, std::vector<double>> completed;
  for (const json& record : solved.records()) {
    expanded += record["expanded"].get<double>();
    generated += record["generated"].get<double>();
    const json& iterations = record["iterations"];
    for (std::size_t i = 1; i < iterations.size(); ++i)
      completed[i].push_back(iterations[i - 1]["expanded"]);
  }
  const Outcome profile =
      quick_profile("--size 3x3 --count 9 --seed 5 --distance 20 --heuristic manhattan");
  ASSERT_EQ(profile.exit, 0) << profile.err;
  const json run = profile_records(profile, "run").at(0);
  EXPECT_EQ(run["expanded"], expanded);
  EXPECT_EQ(run["generated"], generated);
  EXPECT_EQ(run["optimal"], 9);
  EXPECT_DOUBLE_EQ(run["expanded_per_second"], expanded / run["search_seconds"].get<double>());
  EXPECT_DOUBLE_EQ(profile_records(profile, "depth").at(0)["mean_generated"], generated / 9);
  const auto iterations = profile_records(profile, "iteration");
  ASSERT_EQ(iterations.size(), completed.size() + 1);
  for (const auto& [number, counts] : completed) {
    double sum = 0;
    for (const double count : counts) sum += count;
    EXPECT_EQ(iterations[number - 1]["completed"], counts.size());
    EXPECT_DOUBLE_EQ(iterations[number - 1]["mean_expanded"], sum / counts.size());
  }
  const Outcome piped = quick_profile("--heuristic manhattan", {}, boards.out);
  EXPECT_EQ(profile_records(piped, "run").at(0)["digest"], run["digest"]);
}

TEST(ProfileCommand, RatesAHeuristicEvenIfNoConfigurationProvesADistance) {
  const Outcome profile =
      quick_profile("--algorithm greedy --heuristic manhattan", {}, kProfiledBoards);
  EXPECT_GT(profile_records(profile, "depth").at(2)["mean_length"], 31);
  EXPECT_EQ(profile_records(profile, "depth").at(2)["depth"], 31);
  const json summary = profile_records(profile, "heuristic").at(0);
  EXPECT_EQ(summary["mean_value"], 9);
  EXPECT_EQ(summary["max_error"], 10);
  EXPECT_EQ(summary["exact"], 2);
  EXPECT_EQ(profile_records(profile, "value").at(2)["value"], 21);
  EXPECT_EQ(profile_records(profile, "error").at(0)["boards"], 2);

  // One slide solves the first board, so there Manhattan distance is too high.
  const Outcome slides = quick_profile("--metric mtm --heuristic manhattan", {"1 2 3/4 5 6/0 7 8"});
  EXPECT_EQ(profile_records(slides, "heuristic").at(0)["overestimates"], 1);
}

TEST(ProfileCommand, SlowMeasuresTablesThreadsAndMemory) {
  const Scratch tables;
  const Arguments arguments = profile_arguments(
      "--count 10 --heuristic pdb:small --threads 2,1 --memory-limit 64M --json --table-dir",
      {tables.path()});
  const Outcome cold = run_loyd(arguments);
  ASSERT_EQ(cold.exit, 0) << cold.err;
  const json setup = cold.records().at(0);
  EXPECT_GT(setup["dependent_read_ns"], 0);
  EXPECT_GT(setup["prefetched_read_ns"], 0);
  EXPECT_NE(setup["hardware_counters"], setup["hardware_note"].is_string());
  const auto runs = profile_records(cold, "run");
  ASSERT_EQ(runs.size(), 2);
  const double speedup =
      runs[0]["search_seconds"].get<double>() / runs[1]["search_seconds"].get<double>();
  EXPECT_DOUBLE_EQ(runs[1]["speedup"], speedup);
  EXPECT_DOUBLE_EQ(runs[1]["efficiency"], speedup / 2);
  for (const json& run : runs) {
    EXPECT_EQ(run["repeats"], 3);
    EXPECT_LE(run["search_seconds_min"], run["search_seconds"]);
    EXPECT_LE(run["search_seconds"], run["search_seconds_max"]);
    EXPECT_GE(run["lookups"], run["generated"]);
    EXPECT_GT(run["peak_bytes"], run["table_bytes"]);
    for (const char* field :
         {"build_seconds", "load_seconds", "table_bytes", "share_of_read_limit"}) {
      EXPECT_GT(run[field], 0) << field;
    }
    for (const char* field : {"idle_share", "huge_page_share"}) {
      EXPECT_THAT(run[field].get<double>(), ::testing::DoubleNear(0.5, 0.5)) << field;
    }
  }
  const Outcome warm =
      quick_profile("--count 1 --heuristic pdb:small --table-dir", {tables.path()});
  const json run = profile_records(warm, "run").at(0);
  EXPECT_EQ(run["build_seconds"], 0);
  EXPECT_TRUE(run["idle_share"].is_null());
}

TEST(ProfileCommand, ASecondThreadIsIdleBesideOneAStar) {
  const Outcome profile = run_loyd(profile_arguments(
      "--size 3x3 --count 5 --algorithm astar --heuristic manhattan --threads 2 --one-at-a-time "
      "--repeats 1 --memory-limit 16M --json"));
  EXPECT_GE(profile_records(profile, "run").at(0)["idle_share"], 0.49);
}

TEST(ProfileCommand, ABoardThatHitsALimitIsShownAndLeftOutOfTheMeans) {
  const std::string words = "--heuristic manhattan --node-limit 100";
  const Outcome profile = quick_profile(words + " --threads 2", {}, kProfiledBoards);
  EXPECT_EQ(profile.exit, 3);
  EXPECT_THAT(profile.err, HasSubstr("1 of 3 boards stopped: the node limit was reached"));
  const json run = profile_records(profile, "run").at(1);
  EXPECT_EQ(run["status"], "limit");
  EXPECT_EQ(run["solved"], 2);
  EXPECT_EQ(run["mean_length"], 3);
  EXPECT_TRUE(run["speedup"].is_null());
  const json unknown = profile_records(profile, "depth").back();
  EXPECT_EQ(unknown["limited"], 1);
  EXPECT_TRUE(unknown["mean_expanded"].is_null());
  EXPECT_THAT(run_loyd(profile_arguments(words + " --no-counters"), kProfiledBoards).out,
              HasSubstr("1 stopped"));
}

TEST(ProfileCommand, GoesOnPastBadBoardsAndHeuristicsThatDoNotFit) {
  const Outcome profile =
      quick_profile("--heuristic pdb:1,2/30,31,manhattan", {},
                    "1 2 3/4 5 6/0 7 8\n2 1 3/4 5 6/7 8 0\n1 1 3/4 5 6/7 8 0\n1 2/0 3\n");
  EXPECT_EQ(profile.exit, 2);
  EXPECT_THAT(profile.err, HasSubstr("line 2: left out: no sequence of moves"));
  EXPECT_THAT(profile.err, HasSubstr("line 3"));
  EXPECT_THAT(profile.err, HasSubstr("with pdb:1,2/30,31:"));
  EXPECT_EQ(profile_records(profile, "run").at(0)["optimal"], 2);
}

TEST(ProfileCommand, RefusesBadOptionsBeforeAnyWork) {
  for (const auto& [words, cause] : std::map<std::string, std::string>{
           {"--algorithm astar,best", "'best' is not an algorithm"},
           {"--heuristic manhattan,euclid", "'euclid' is not a heuristic"},
           {"--size 2x2 --distance 2..9", "none needs more than 6"},
           {"--distance 1..50 --count 1000000", "at most 1000000 boards"},
           {"--weight 2", "--weight needs --algorithm wastar"},
           {"--threads 1,0", "--threads"},
           {"--csv", "excludes"}}) {
    const Outcome outcome = quick_profile(words);
    EXPECT_EQ(outcome.exit, 2) << words;
    EXPECT_EQ(outcome.out, "") << words;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

TEST(ProfileCommand, AnInterruptKeepsTheRunsThatWereFinished) {
  Program program(profile_arguments(
      "--count 3 --algorithm greedy,iddfs --heuristic manhattan --threads 1 --no-counters --json"));
  ASSERT_TRUE(
      eventually([&] { return program.so_far().out.find("\"run\"") != std::string::npos; }));
  program.signal(SIGINT);
  const Outcome outcome = program.wait();
  EXPECT_EQ(outcome.exit, -SIGINT);
  EXPECT_THAT(outcome.out, Not(HasSubstr("iddfs")));
  EXPECT_EQ(profile_records(outcome, "run").at(0)["solved"], 3);
}

TEST(ProfileCommand, CsvKeepsNamesAsText) {
  std::string input;
  for (const char* id : {"=1+2", "a,\"b\"", "007", "7", "@x"}) {
    input += json{{"id", id}, {"board", "1 2 3/4 5 6/0 7 8"}}.dump() + "\n";
  }
  const std::string words = "--heuristic manhattan --no-counters --threads 1 ";
  const Outcome boards = run_loyd(profile_arguments(words + "--csv=board"), input);
  EXPECT_THAT(boards.out, ::testing::StartsWith("algorithm,heuristic,settings,id,board,distance,"));
  for (const char* cell : {R"("'=1+2")", R"("a,""b""")", R"("'007")", R"("7")", R"("'@x")"}) {
    EXPECT_THAT(boards.out,
                HasSubstr(std::string(",") + cell + R"(,"1 2 3/4 5 6/0 7 8",2,"optimal",)"));
  }
  const Outcome runs = run_loyd(profile_arguments(words + "--csv -"), input);
  EXPECT_THAT(runs.out, HasSubstr("set,cpu,compiler,version\n"
                                  R"("idastar","manhattan","",1,"complete",,3,5,5,)"));
}

// Version 1 of the format, with only what a comparison reads.
std::string baseline_with(const json& changes) {
  json run =
      json::parse(R"({"record":"run","algorithm":"astar","heuristic":"manhattan","settings":"",
      "threads":1,"limited":0,"expanded":4,"search_seconds":100,"search_seconds_min":90,
      "search_seconds_max":110,"one_at_a_time":false,"metric":"stm","digest":"xb7bb2780831463a3"})");
  run.update(changes);
  return R"({"record":"setup","format":1,"version":"0.1.0","compiler":"GNU 12","cpu":"Z80"})"
         "\n" +
         run.dump() + "\n";
}

Outcome profile_against(const std::string& baseline) {
  const Scratch scratch;
  return quick_profile("--algorithm astar --heuristic manhattan --baseline",
                       {scratch.file("old.json", baseline), "1 2 3/4 5 6/0 7 8"});
}

TEST(ProfileBaseline, ComparesOnlyLikeWithLike) {
  const auto run_against = [](const json& changes) {
    return profile_records(profile_against(baseline_with(changes)), "run").at(0);
  };
  const json faster = run_against(json::object());
  EXPECT_EQ(faster["verdict"], "faster");
  EXPECT_EQ(faster["nodes_ratio"], 0.5);
  EXPECT_DOUBLE_EQ(faster["time_ratio"], faster["search_seconds"].get<double>() / 100);
  EXPECT_EQ(run_against({{"search_seconds_min", 0}})["verdict"], "within spread");
  EXPECT_EQ(run_against({{"search_seconds", 1e-9},
                         {"search_seconds_min", 1e-9},
                         {"search_seconds_max", 1e-9}})["verdict"],
            "slower");
  EXPECT_EQ(run_against({{"limited", 1}})["verdict"], "hit a limit");
  EXPECT_EQ(run_against({{"threads", 2}})["verdict"], "not in baseline");
  const json other = run_against({{"digest", "x0"}});
  EXPECT_EQ(other["verdict"], "other boards");
  EXPECT_TRUE(other["time_ratio"].is_null());
  EXPECT_GT(other["throughput_ratio"], 1);
}

TEST(ProfileBaseline, ReadsItsOwnOutputHoweverItWasSaved) {
  const Outcome earlier =
      quick_profile("--algorithm astar --heuristic manhattan", {"1 2 3/4 5 6/0 7 8"});
  std::string indented = "\xEF\xBB\xBF# Before the change\r\n";
  for (const json& record : earlier.records()) indented += record.dump(2) + "\r\n\r\n";
  for (const std::string& text : {earlier.out, indented, json(earlier.records()).dump(1)}) {
    EXPECT_EQ(profile_records(profile_against(text), "run").at(0)["nodes_ratio"], 1) << text;
  }
}

TEST(ProfileBaseline, AFaultNamesItsLineAndCause) {
  const std::string sound = baseline_with(json::object());
  for (const auto& [text, cause] : std::map<std::string, std::string>{
           {"", "old.json: it holds no run"},
           {sound.substr(0, sound.size() - 9), "line 2: it stops being JSON"},
           {sound + "\n{\"id\":\"1\"}", "line 4: this is not a record of a profile"},
           {baseline_with({{"expanded", "4"}}), "line 2: \"expanded\" is not a number"},
           {R"({"record":"run"})", "line 1: the record has no"},
           {R"({"record":"setup","format":2})", "a later release"},
           {std::string(10'000, '[') + std::string(10'000, ']'), "not a record"}}) {
    const Outcome outcome = profile_against(text);
    EXPECT_EQ(outcome.exit, 2);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace loyd::test
