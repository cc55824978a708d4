// The commands other than `solve` do large work within small limits. The tests that are named Slow
// rely on the program's own allocator, which the sanitizers replace.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "engine/domains/queens/queens.hpp"
#include "tests/support/program.hpp"
#include "tools/analysis/move_analysis.hpp"

namespace loyd::test {
namespace {

using testing::HasSubstr;

std::string repeated_text(std::string_view piece, int times) {
  std::string text;
  for (; times > 0; --times) text += piece;
  return text;
}

/// A path of places p0, p1 and so on, whose edges cost 1.
std::string path_of_edges(int edges) {
  std::string text = "from,to,cost\n";
  for (int i = 0; i < edges; ++i) text += fmt::format("p{},p{},1\n", i, i + 1);
  return text;
}

TEST(CommandLimits, SparseBoundsEqualThoseOfEveryPairOfPositions) {
  constexpr int kPositions = 60;
  std::mt19937 random(1);
  for (int round = 0; round < 20; ++round) {
    std::vector<int> truth{100};
    while (truth.size() < kPositions)
      truth.push_back(truth.back() + static_cast<int>(random() % 3) - 1);
    analysis::MoveAnalysis sparse;
    std::vector<analysis::Distance> dense(kPositions);
    for (int search = 0; search < 15; ++search) {
      const int at = static_cast<int>(random() % kPositions);
      const analysis::Distance found{truth[at] - static_cast<int>(random() % 30),
                                     truth[at] + static_cast<int>(random() % 30)};
      sparse.add_bounds(at, found);
      for (int i = 0; i < kPositions; ++i) {
        dense[i].least = std::max(dense[i].least, found.least - std::abs(i - at));
        dense[i].most = std::min(dense[i].most, found.most + std::abs(i - at));
        ASSERT_EQ(sparse.distance(i).least, dense[i].least);
        ASSERT_EQ(sparse.distance(i).most, dense[i].most);
      }
    }
  }
}

TEST(CommandLimits, SlowVerifyReplaysMillionsOfStepsInLittleMemory) {
  const Arguments verify{"verify", "1 2/0 3", "-", "--json", "--memory-limit=48M"};
  const Outcome long_way = run_loyd(verify, repeated_text("LR", 2'000'000) + "L");
  ASSERT_EQ(long_way.exit, 0) << long_way.err;
  EXPECT_EQ(long_way.record()["excess"], 4'000'000);

  const Outcome refused = run_loyd(verify, repeated_text("LR", 4'000'001));
  EXPECT_EQ(refused.exit, 2);
  EXPECT_THAT(refused.err, HasSubstr("8 million steps"));
}

TEST(CommandLimits, AttacksOnCrowdedLinesAreAllCounted) {
  EXPECT_EQ(queens::attacking_pairs(std::vector<std::uint32_t>(1000, 7)), 1000 * 999 / 2);
}

TEST(CommandLimits, SlowProfileCountsEveryBoardOfALargeSetInLittleMemory) {
  constexpr int kEach = 20'000;
  const Outcome outcome =
      run_loyd({"profile", "-", "--heuristic=manhattan", "--threads=2", "--repeats=1",
                "--no-counters", "--per-board", "--csv=board", "--memory-limit=32M"},
               repeated_text("1 2 3/4 5 6/7 0 8\n1 2/3 0\nnamed: 1 2 3/4 5 6/0 7 8\n", kEach));
  ASSERT_EQ(outcome.exit, 0) << outcome.err;
  EXPECT_EQ(std::ranges::count(outcome.out, '\n'), 1 + (3 * kEach));
  EXPECT_THAT(outcome.out, HasSubstr(R"("59998","1 2 3/4 5 6/7 0 8",1,"optimal",1,)"));
  EXPECT_THAT(outcome.out, HasSubstr(R"("59999","1 2/3 0",0,"optimal",0,)"));
  EXPECT_THAT(outcome.out, HasSubstr(R"("named","1 2 3/4 5 6/0 7 8",2,"optimal",2,)"));
}

TEST(CommandLimits, TheTimeLimitIncludesReadingALargeGraph) {
  const Scratch folder;
  const std::string edges = folder.file("edges.csv", path_of_edges(20'000));
  for (const Arguments& command : {Arguments{"color", edges, "--time-limit=0"},
                                   {"route", edges, "--from=p0", "--to=p1", "--time-limit=0"}}) {
    const Outcome outcome = run_loyd(command);
    EXPECT_EQ(outcome.exit, 3);
    EXPECT_THAT(outcome.err, HasSubstr("the time limit was reached while reading"));
  }
}

TEST(CommandLimits, SlowWorkThatCannotFitSaysWhatItNeeds) {
  const Scratch folder;
  const std::string edges = folder.file("edges.csv", path_of_edges(400'000));
  for (Arguments command : {Arguments{"route", edges, "--from=p0", "--to=p1"},
                            {"color", edges},
                            {"queens", "10000000"},
                            {"layers", "--size=4x4"},
                            {"audit", "--size=5x2", "--heuristic=manhattan"},
                            {"learn", "--size=10x10", "--output", folder / "model"},
                            {"pdb", "build", "--size=4x4"}}) {
    command.emplace_back("--memory-limit=24M");
    const Outcome outcome = run_loyd(command);
    EXPECT_EQ(outcome.exit, 3) << command[0];
    EXPECT_THAT(outcome.err, testing::ContainsRegex("needs .*[0-9] [MG]B")) << command[0];
  }
}

TEST(CommandLimits, SlowATableLargerThanTheLimitIsCheckedWithoutBeingLoaded) {
  const Scratch folder;
  const auto pdb = [&](const char* action, const char* limit) {
    return run_loyd({"pdb", action, "--size=5x5", "--partition=1,2,3,4,5,6", "--json",
                     "--table-dir", folder / "tables", "--memory-limit", limit});
  };
  const Outcome built = pdb("build", "1G");
  ASSERT_EQ(built.exit, 0) << built.err;
  const nlohmann::json table = built.records().at(1);
  ASSERT_GT(table["bytes"], 20 << 20);
  EXPECT_EQ(pdb("build", "24M").records().at(1)["status"], "present");
  EXPECT_EQ(pdb("verify", "24M").record()["status"], "ok");

  std::string bytes = read_file(table["path"].get<std::string>());
  bytes.back() ^= 1;
  write_file(table["path"].get<std::string>(), bytes);
  EXPECT_EQ(pdb("verify", "24M").record()["status"], "damaged");
}

TEST(CommandLimits, SlowDiscoveryWorksInLessMemoryThanItsTableSize) {
  const Outcome outcome = run_loyd({"pdb", "discover", "--size=4x4", "--table-size=256M",
                                    "--memory-limit=40M", "--time-limit=1", "--json"});
  ASSERT_EQ(outcome.exit, 0) << outcome.err;
  EXPECT_THAT(outcome.record()["partitions"], testing::Not(testing::IsEmpty()));
}

}  // namespace
}  // namespace loyd::test
