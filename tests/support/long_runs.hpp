// What a run that was broken, or shared out, must have in common with one that was not.
#pragma once

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <vector>

#include "tests/support/files.hpp"
#include "tools/solver/solver.hpp"

namespace loyd::test {

// Korf's (1985) boards, which are 55, 59, 52 and 45 moves from blank-first.
inline constexpr const char* kKorfSecond = "13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6";
inline constexpr const char* kKorfThird = "14 7 8 2/13 11 10 4/9 12 5 0/3 6 1 15";
inline constexpr const char* kKorfSixth = "14 7 1 9/12 3 6 15/8 11 2 5/10 0 4 13";
inline constexpr const char* kKorfTwelfth = "14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15";

// 78 moves from blank-first, and hard enough that tables are fitted to it.
inline constexpr const char* kHardFourByFive = "13 5 16 4/9 10 14 15/7 17 3 18/11 19 2 12/6 8 0 1";

// Its search from blank-first is so much smaller that the search from the board turns round.
inline constexpr const char* kBackwardFourByFive =
    "18 19 13 11/7 17 0 8/1 16 2 12/4 5 9 10/15 3 14 6";

inline void expect_same_work(const Solution& got, const Solution& unbroken) {
  EXPECT_EQ(got.status, Status::optimal);
  EXPECT_EQ(got.length, unbroken.length);
  EXPECT_EQ(got.direction, unbroken.direction);
  EXPECT_EQ(got.techniques.move_pruning, unbroken.techniques.move_pruning);
  EXPECT_EQ(got.techniques.reflections, unbroken.techniques.reflections);
  EXPECT_EQ(got.techniques.ordering, unbroken.techniques.ordering);
  EXPECT_EQ(got.techniques.instance_tables, unbroken.techniques.instance_tables);
  EXPECT_EQ(got.solutions, unbroken.solutions);
  EXPECT_EQ(got.all_tiles, unbroken.all_tiles);
  ASSERT_EQ(got.iterations.size(), unbroken.iterations.size());
  for (std::size_t i = 0; i + 1 < got.iterations.size(); ++i) {
    EXPECT_EQ(got.iterations[i], unbroken.iterations[i]) << "bound " << got.iterations[i].bound;
  }
}

inline void expect_same_work(const std::vector<nlohmann::json>& got,
                             const std::vector<nlohmann::json>& unbroken) {
  const auto essence = [](nlohmann::json record) {
    nlohmann::json& iterations = record["iterations"];
    if (!iterations.empty()) iterations.erase(iterations.size() - 1);
    return nlohmann::json{record["id"], record["status"], record["length"], record["solutions"],
                          iterations};
  };
  ASSERT_EQ(got.size(), unbroken.size());
  for (std::size_t i = 0; i < got.size(); ++i) EXPECT_EQ(essence(got[i]), essence(unbroken[i]));
}

/// A search of each kind that can be saved and shared.
struct LongRun {
  const char* name;
  const char* board;
  const char* heuristic;
  Metric metric = Metric::stm;
  bool all = false;
  bool deterministic = false;
  SearchDirection direction = SearchDirection::automatic;
  MovePruning move_pruning = MovePruning::automatic;
  bool reflections = true;
  bool ordering = true;
  const char* goal = "blank-first";

  [[nodiscard]] SolveOptions options() const {
    SolveOptions made;
    made.goal = Goal::parse(goal);
    made.metric = metric;
    made.heuristic = {heuristic};
    made.all = all;
    made.deterministic = deterministic;
    made.direction = direction;
    made.move_pruning = move_pruning;
    made.reflections = reflections;
    made.ordering = ordering;
    return made;
  }
  friend void PrintTo(const LongRun& run, std::ostream* out) { *out << run.name; }
};

inline constexpr const char* kWeakTables = "pdb:1,2,3/4,8,12/5,6,7/9,10,11/13,14,15";
inline const std::vector<LongRun> kLongRuns{
    {"Tables", kKorfSixth, kWeakTables},
    {"Manhattan", kKorfTwelfth, "manhattan"},
    // It has more moves than a node remembers.
    {"Deep", "4 5 6 7 0 1 2 3/12 13 14 15 8 9 10 11", "pdb:1,2,9,10/3,4,11,12/5,6,13,14"},
    {"Slides", "1 7 2 11 10 9/0 3 6 4 5 8", "slide-bound", Metric::mtm},
    {"SlowSlideTables", "5 10 2 4 13 6 1/11 8 12 7 9 0 3", "pdb:small", Metric::mtm},
    {"SlowFitted", kHardFourByFive, "pdb:small"},
    {"SlowTurnsRound", kBackwardFourByFive, "pdb:small"},
    {"Backward", kKorfTwelfth, "manhattan", Metric::stm, true, false, SearchDirection::backward},
    {"All", kKorfTwelfth, "manhattan", Metric::stm, true},
    {"AllByTables", kKorfSixth, kWeakTables, Metric::stm, true},
    {"Smallest", kKorfSixth, kWeakTables, Metric::stm, false, true},
    {.name = "ManhattanWithAutomaton",
     .board = kKorfTwelfth,
     .heuristic = "manhattan",
     .all = true,
     .move_pruning = MovePruning::automaton},
    {.name = "UnreflectedTables",
     .board = kKorfSixth,
     .heuristic = kWeakTables,
     .move_pruning = MovePruning::inverse,
     .reflections = false},
    {.name = "UnorderedTables", .board = kKorfTwelfth, .heuristic = kWeakTables, .ordering = false},
    {.name = "PartialGoal",
     .board = "1 5 7 0/9 2 8 4/3 11 10 6",
     .heuristic = "manhattan",
     .all = true,
     .goal = "row"},
};

}  // namespace loyd::test
