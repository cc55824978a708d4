#include <gmock/gmock.h>

#include <array>
#include <random>

#include "loyd/engine/system/hash.hpp"
#include "loyd/tools/io/board_reader.hpp"
#include "loyd/tools/solver/bookmark_wire.hpp"
#include "loyd/tools/solver/custody.hpp"
#include "loyd/tools/solver/workshop.hpp"
#include "tests/support/faults.hpp"
#include "tests/support/long_runs.hpp"

namespace loyd::test {
namespace {

Resources threads_and_folder(int threads, const Scratch& folder) {
  Resources resources;
  resources.threads = threads;
  resources.table_dir = folder.path();
  return resources;
}

class Bookmarks : public testing::TestWithParam<LongRun> {};

TEST_P(Bookmarks, WorkInStretchesOnAnyThreadsIsThatOfOneRun) {
  const Scratch folder;
  Workshop one(threads_and_folder(1, folder));
  Workshop three(threads_and_folder(3, folder));
  const Board board = parse_board(GetParam().board);
  SolveOptions options = GetParam().options();
  options.algorithm =
      "idastar";  // Under auto, a stopped search may yet find the optimum by a beam.
  const Solution unbroken = one.solve(board, options);

  std::mt19937 random(1);
  Bytes saved = to_wire(Bookmark{});
  int stretches = 0;
  for (int bound = 0;; ++stretches) {
    ASSERT_LT(stretches, 200);
    Custody custody;
    custody.bookmark = from_wire<Bookmark>(saved);
    const std::uint64_t before = custody.bookmark.expanded();
    options.node_limit = 1 + (random() % (unbroken.counters.expanded / 5));
    const Solution part = (random() % 2 == 0 ? one : three).solve(board, options, &custody);
    if (!part.stopped()) {
      expect_same_work(part, unbroken);
      EXPECT_TRUE(!options.deterministic || part.tiles == unbroken.tiles);
      break;
    }
    EXPECT_LE(custody.bookmark.expanded(), before + *options.node_limit);
    EXPECT_GE(part.lower_bound, std::exchange(bound, part.lower_bound));
    EXPECT_LE(part.lower_bound, unbroken.length);
    saved = to_wire(custody.bookmark);
  }
  EXPECT_GE(stretches, 2);
}

INSTANTIATE_TEST_SUITE_P(Kinds, Bookmarks, testing::ValuesIn(kLongRuns),
                         testing::PrintToStringParamName());

TEST(Bookmark, APauseGivesOneThatCanBeTakenUp) {
  const Scratch folder;
  Workshop workshop(threads_and_folder(2, folder));
  const Board board = parse_board(kKorfSecond);
  const SolveOptions options = kLongRuns.front().options();
  const Solution unbroken = workshop.solve(board, options);

  std::vector<Bookmark> paused;
  Custody custody;
  custody.beat = {Clock::now(), std::chrono::milliseconds(1)};
  custody.on_pause = [&](const Bookmark& now) { paused.push_back(now); };
  expect_same_work(workshop.solve(board, options, &custody), unbroken);
  ASSERT_FALSE(paused.empty());
  Custody later;
  later.bookmark = paused[paused.size() / 2];
  expect_same_work(workshop.solve(board, options, &later), unbroken);
}

TEST(Bookmark, PinsTheTablesThatAutoChose) {
  const Scratch folder;
  const Board board = parse_board(kKorfSecond);
  SolveOptions options;
  options.goal = Goal::Standard::blank_first;
  options.node_limit = 50'000;
  Custody custody;
  EXPECT_EQ(Workshop(threads_and_folder(1, folder)).solve(board, options, &custody).heuristic,
            "manhattan");

  SolveOptions named = options;
  named.heuristic = {"pdb:small"};
  std::ignore = Workshop(threads_and_folder(1, folder)).solve(board, named);
  options.node_limit = 20'000;
  EXPECT_EQ(Workshop(threads_and_folder(1, folder)).solve(board, options).heuristic, "pdb:small");
  const Solution resumed = Workshop(threads_and_folder(1, folder)).solve(board, options, &custody);
  EXPECT_EQ(resumed.heuristic, "manhattan");
  EXPECT_EQ(resumed.counters.expanded, 70'000);
}

// The work is begun with other tables under the preset's name, as by a release with other presets.
TEST(Bookmark, ResumesWithItsOwnPatternsAfterAPresetHasChanged) {
  const Scratch folder;
  for (const LongRun& run : {kLongRuns.front(), LongRun{"Mtm", "7 2 11 10/9 1 3 6/4 5 8 0",
                                                        "pdb:standard", Metric::mtm}}) {
    const Board board = parse_board(run.board);
    SolveOptions options = run.options();
    options.algorithm = "idastar";
    Workshop workshop(threads_and_folder(1, folder));
    const Solution unbroken = workshop.solve(board, options);
    options.node_limit = unbroken.counters.expanded / 4;
    Custody begun;
    ASSERT_TRUE(workshop.solve(board, options, &begun).stopped());

    Custody resumed;
    resumed.bookmark = from_wire<Bookmark>(to_wire(begun.bookmark));
    resumed.bookmark.heuristics = options.heuristic = {"pdb:small"};
    options.node_limit.reset();
    expect_same_work(workshop.solve(board, options, &resumed), unbroken);
  }
}

// If this fails, checkpoints of version 1 no longer resume. Do not change the figure.
TEST(Bookmark, WhatPresetsMeantInVersionOneIsPinned) {
  WireWriter all;
  for (const Size size : {Size{3, 3}, Size{4, 3}, Size{4, 4}, Size{4, 5}, Size{5, 5}, Size{8, 4}}) {
    for (const auto goal :
         {Goal::Standard::blank_first, Goal::Standard::blank_last, Goal::Standard::snail}) {
      const Relabelling labels(Goal(goal).board(size));
      for (const char* name : {"pdb:small", "pdb:standard", "pdb:large"}) {
        const std::array<std::string, 1> names{name};
        all(version1_pdb_spec(names, labels, Metric::stm));
        if (size.cells() <= 16) all(version1_pdb_spec(names, labels, Metric::mtm));
      }
    }
  }
  EXPECT_EQ(hash_bytes(std::span(all.bytes)), 14333252226887991084U);
}

TEST(Bookmark, OfOtherTablesOrOfAnotherTreeIsRefused) {
  const Scratch folder;
  Workshop workshop(threads_and_folder(1, folder));
  const Board board = parse_board(kKorfSecond);
  SolveOptions options = kLongRuns.front().options();
  options.node_limit = 20'000;
  Custody custody;
  std::ignore = workshop.solve(board, options, &custody);
  const auto resume = [&] { std::ignore = workshop.solve(board, options, &custody); };
  ++custody.bookmark.digest;
  EXPECT_THAT(resume, Fails(Fault::damaged, "other tables"));
  --custody.bookmark.digest;
  custody.bookmark.searches.at(0).snapshot.frontier.at(0).at(0) = 9;
  EXPECT_THAT(resume, Fails(Fault::damaged, "not part of this search"));
}

TEST(Wire, KeepsExtremeValuesAndRefusesEveryPrefix) {
  Haul haul;
  haul.counters = {~std::uint64_t{0}, 128, 0};
  haul.findings = {
      .least_cut_off = -70'000, .goal = Track{}, .solutions = 1, .trails = {{1, 2}, {1}}};
  haul.rest = {{7, {65'535, 0, 3}}, {0, {65'535, 1}}};
  const Bytes bytes = to_wire(haul);
  const auto read = from_wire<Haul>(bytes);
  EXPECT_EQ(read.counters, haul.counters);
  EXPECT_EQ(read.findings.least_cut_off, -70'000);
  EXPECT_EQ(read.findings.goal, Track{});
  EXPECT_EQ(read.findings.trails, haul.findings.trails);
  EXPECT_EQ(read.rest.at(1).track, haul.rest[1].track);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THAT([&] { std::ignore = from_wire<Haul>(std::span(bytes).first(size)); },
                Fails(Fault::damaged));
  }
}

}  // namespace
}  // namespace loyd::test
