#include <gmock/gmock.h>
#include <sys/resource.h>

#include <chrono>
#include <csignal>
#include <random>
#include <thread>

#include "pdb/table_file.hpp"
#include "tests/support/checksummed_files.hpp"
#include "tests/support/program.hpp"

namespace loyd::test {
namespace {

using namespace pdb;

using testing::HasSubstr;
using testing::IsEmpty;

class PdbCommand : public testing::Test {
 protected:
  [[nodiscard]] Arguments in_folder(Arguments arguments) const {
    arguments.insert(arguments.end(), {"--table-dir", folder.path()});
    return arguments;
  }
  [[nodiscard]] Outcome pdb(Arguments arguments) const {
    arguments.insert(arguments.begin(), "pdb");
    return run_loyd(in_folder(arguments));
  }
  void flip_last_bit() const {
    std::string bytes = read_file(folder / table);
    bytes.back() ^= 1;
    write_file(folder / table, bytes);
  }

  Scratch folder;
  // The top row and the left column of a 4x4 are mirror images, so they share this file.
  std::string table = "4x4-tiles-0-1-2-blank-3.pdb";
  Arguments build = in_folder({"pdb", "build", "--size", "4x4", "--goal", "blank-first",
                               "--partition", "1,2,3/4,8,12", "--json"});
  Arguments solve = in_folder({"solve", "1 2 3 0/4 5 6 7/8 9 10 11/12 13 14 15", "--goal",
                               "blank-first", "--heuristic", "pdb:1,2,3/4,8,12", "--json"});
};

TEST_F(PdbCommand, BuildStatesThePlanAndMirrorImagesShareAFile) {
  const auto first = run_loyd(build).records();
  ASSERT_EQ(first.size(), 3U);
  EXPECT_EQ(first[0]["tables"], nlohmann::json({table}));
  EXPECT_EQ(first[1]["status"], "built");
  EXPECT_EQ(run_loyd(build).records().at(1)["status"], "present");
}

TEST_F(PdbCommand, ADryRunGivesSizeMemoryAndTimeAndWritesNothing) {
  const Outcome outcome = pdb({"build", "--size", "4x4", "--partition",
                               "1,2,3,4,5,6,7,8/9,10,11,12,13,14,15", "--dry-run"});
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_THAT(outcome.out,
              testing::AllOf(HasSubstr("196 MB"), HasSubstr("memory:"), HasSubstr("time:")));
  EXPECT_THAT(folder.names(), IsEmpty());
}

TEST_F(PdbCommand, WhatWillNotFitIsExit3AndWhatMakesNoSenseIs2) {
  EXPECT_EQ(pdb({"build", "--size", "8x4", "--partition", "1,2,3,4,5,6,7,8,9"}).exit, 3);
  EXPECT_EQ(pdb({"build", "--size", "4x4", "--memory-limit", "100M"}).exit, 3);
  EXPECT_EQ(pdb({"build", "--size", "4x4", "--partition", "1,2,3,4,5,6,7,8,9,10"}).exit, 2);
  EXPECT_EQ(pdb({"build", "--size", "6x6"}).exit, 2);
  EXPECT_EQ(pdb({"build"}).exit, 2);
  EXPECT_EQ(pdb({"remove"}).exit, 2);
  EXPECT_EQ(pdb({"info", "nothing.pdb"}).exit, 2);
  EXPECT_THAT(folder.names(), IsEmpty());
}

TEST_F(PdbCommand, InfoGivesThePublishedDistancesOfTheEightPuzzle) {
  ASSERT_EQ(pdb({"build", "--size", "3x3", "--partition", "1,2,3,4,5,6,7,8"}).exit, 0);
  const auto record =
      pdb({"info", "--size", "3x3", "--partition", "1,2,3,4,5,6,7,8", "--json"}).record();
  EXPECT_EQ(record["entries"], 362'880);
  EXPECT_EQ(record["reachable"], 181'440);
  EXPECT_NEAR(record["mean"], 21.97, 0.005);  // Reinefeld (1993).
  EXPECT_EQ(record["histogram"].size(), 32U);
  EXPECT_EQ(record["histogram"][31], 2);
  EXPECT_THAT(pdb({"info"}).out, HasSubstr("# # #\n    # # #\n    # # o\n"));
}

TEST_F(PdbCommand, ListsAndRemovesOnlyItsOwnFiles) {
  run_loyd(build);
  write_file(folder / "protein.pdb", "ATOM");
  write_file(folder / "notes.txt", "mine");
  EXPECT_THAT(pdb({"list"}).out,
              testing::AllOf(HasSubstr(table), testing::Not(HasSubstr("notes"))));
  EXPECT_EQ(pdb({"remove", table, "--json"}).record()["status"], "removed");
  EXPECT_EQ(pdb({"remove", "--all"}).exit, 0);
  EXPECT_THAT(folder.names(), testing::ElementsAre("notes.txt", "protein.pdb"));
}

TEST_F(PdbCommand, VerifyRefusesADamagedTableAndSolveRebuildsIt) {
  run_loyd(build);
  EXPECT_EQ(pdb({"verify", "--deep"}).exit, 0);
  flip_last_bit();
  const Outcome checked = pdb({"verify"});
  EXPECT_EQ(checked.exit, 4);
  EXPECT_THAT(checked.err, HasSubstr(table + " is damaged"));
  const Outcome solved = run_loyd(solve);
  EXPECT_EQ(solved.record()["length"], 3);
  EXPECT_THAT(solved.err, HasSubstr("rebuilding"));
  EXPECT_EQ(pdb({"verify"}).exit, 0);
}

TEST_F(PdbCommand, OnlyTheDeepCheckSeesAWrongEntryUnderARightChecksum) {
  run_loyd(build);
  const ChecksummedFile good = read_checksummed(folder / table, kPdbFormat);
  std::vector<std::uint8_t> bits(good.payload.bytes().begin(), good.payload.bytes().end());
  bits[100] ^= 2;
  forge_checksummed(folder / table, kPdbFormat, good.header.fields, bits);
  EXPECT_EQ(pdb({"verify"}).exit, 0);
  EXPECT_EQ(pdb({"verify", "--deep"}).exit, 4);
}

TEST_F(PdbCommand, ATableOfALaterVersionOrUnderAnothersNameIsExit4) {
  run_loyd(build);
  fs::rename(folder / table, folder / "5x5-tiles-0-1-2-blank-3.pdb");
  EXPECT_EQ(pdb({"verify"}).exit, 4);
  forge_checksummed(folder / table, {kPdbFormat.kind, 99}, {}, {});
  for (const Outcome& outcome : {run_loyd(solve), run_loyd(build), pdb({"verify", table})}) {
    EXPECT_EQ(outcome.exit, 4);
    EXPECT_THAT(outcome.err, HasSubstr("version 99"));
  }
}

TEST_F(PdbCommand, WhenTwoWantATableOneBuildsAndOneWaits) {
  std::optional<OutputFile> builder;
  builder.emplace(folder / table, checksummed_file_type(kPdbFormat, "table"), [] {});
  Program waiter(build);
  ASSERT_TRUE(eventually([&] { return waiter.so_far().err.find("waiting") != std::string::npos; }));
  EXPECT_THAT(pdb({"remove", "--all"}).err, HasSubstr("is being built"));
  const auto recipe = table_recipe(Pattern{{4, 4}, 0b111, 3});
  recipe.write(*builder, recipe.build({}));
  const auto written = fs::last_write_time(folder / table);
  builder.reset();
  EXPECT_EQ(waiter.finish().exit, 0);
  EXPECT_EQ(fs::last_write_time(folder / table), written);
}

TEST_F(PdbCommand, WhenAWriteFailsBuildIsExit4AndSolveGoesOn) {
  // A limit on the size of files fails a write part of the way through, as a full disk does.
  const auto cramped = [] {
    const rlimit limit{.rlim_cur = 100'000, .rlim_max = 100'000};
    setrlimit(RLIMIT_FSIZE, &limit);
  };
  const Outcome built =
      Program(in_folder({"pdb", "build", "--size", "4x4", "--partition", "1,2,3,4,5"}), cramped)
          .finish();
  EXPECT_EQ(built.exit, 4);
  EXPECT_THAT(built.err, HasSubstr("cannot write"));
  EXPECT_THAT(folder.names(), IsEmpty());
  solve[5] = "pdb:1,2,3,4,5";
  const Outcome solved = Program(solve, cramped).finish();
  EXPECT_EQ(solved.record()["length"], 3);
  EXPECT_THAT(solved.err, HasSubstr("working in memory"));
  EXPECT_EQ(pdb({"verify"}).exit, 0);
}

TEST_F(PdbCommand, ASolverOutlivesTheRemovalOfItsTables) {
  run_loyd(build);
  solve[1] = "-";
  Program solver(solve);
  solver.send("1 0 2 3/4 5 6 7/8 9 10 11/12 13 14 15\n");
  ASSERT_TRUE(eventually([&] { return !solver.so_far().out.empty(); }));
  ASSERT_EQ(pdb({"remove", "--all"}).exit, 0);
  solver.send("14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15\n");  // Korf's board 12.
  EXPECT_EQ(solver.finish().records().at(1)["length"], 45);
}

TEST_F(PdbCommand, ATableCutShortWhileInUseIsExit4) {
  run_loyd(build);
  solve[1] = "-";
  Program solver(solve);
  solver.send("1 0 2 3/4 5 6 7/8 9 10 11/12 13 14 15\n");
  ASSERT_TRUE(eventually([&] { return !solver.so_far().out.empty(); }));
  fs::resize_file(folder / table, 0);
  solver.send("1 2 0 3/4 5 6 7/8 9 10 11/12 13 14 15\n");
  const Outcome outcome = solver.finish();
  EXPECT_EQ(outcome.exit, 4);
  EXPECT_EQ(outcome.records().size(), 1U);
}

TEST_F(PdbCommand, SlowABuildKilledAtAnyMomentLeavesNothingWrong) {
  const Arguments small = in_folder(
      {"pdb", "build", "--size", "4x4", "--partition", "1,2,3,4,5,6/7,8,9,10,11/12,13,14,15"});
  const Clock::time_point start = Clock::now();
  ASSERT_EQ(run_loyd(small).exit, 0);
  const std::chrono::duration<double> whole = Clock::now() - start;
  const std::vector<std::string> names = folder.names();
  std::mt19937 random(1);
  for (int kill = 0; kill < 25; ++kill) {
    ASSERT_EQ(pdb({"remove", "--all"}).exit, 0);
    {
      const Program doomed(small);
      std::this_thread::sleep_for(whole * (static_cast<double>(random() % 1000) / 1000));
    }
    ASSERT_EQ(pdb({"verify"}).exit, 0);
    const Outcome again = run_loyd(small);
    ASSERT_EQ(again.exit, 0);
    ASSERT_THAT(again.err, IsEmpty());
    ASSERT_EQ(folder.names(), names);
  }
  EXPECT_EQ(pdb({"verify", "--deep"}).exit, 0);
}

TEST_F(PdbCommand, SlowDiscoverWritesACatalogueThatBuildAndSolveTake) {
  const std::string file = folder / "best.txt";
  const Outcome found = pdb({"discover", "--size", "3x3", "--table-size", "10K", "--time-limit",
                             "1", "--output", file, "--json"});
  EXPECT_LE(found.record()["bytes"], 10'240);
  EXPECT_EQ(pdb({"build", "--catalogue", file}).exit, 0);
  EXPECT_EQ(
      run_loyd(in_folder({"solve", "8 6 7/2 5 4/3 0 1", "--heuristic", "pdb:@" + file, "--json"}))
          .record()["length"],
      31);
}

}  // namespace
}  // namespace loyd::test
