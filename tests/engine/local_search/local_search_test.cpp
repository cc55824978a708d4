#include <gmock/gmock.h>

#include <cmath>
#include <memory>
#include <set>

#include "engine/domains/queens/queens.hpp"
#include "engine/local_search/annealing.hpp"
#include "engine/local_search/hill_climbing.hpp"
#include "engine/local_search/repair.hpp"
#include "tests/support/graphs.hpp"
#include "tests/support/thread_executor.hpp"

namespace loyd::test {
namespace {

using namespace colouring;
using namespace queens;

/// Makes random moves, and checks all that `problem` keeps up to date against `cost_of(state)`.
template <class P, class CostOf>
void expect_incremental(P problem, CostOf cost_of) {
  const Control control;
  LimitChecker checker(control);
  Random random(1);
  problem.restart(random, checker);
  for (int step = 0; step < 300; ++step) {
    const std::int64_t before = cost_of(problem.state());
    ASSERT_EQ(problem.cost(), before);
    const Change change = problem.random_move(random);
    const std::int64_t delta = problem.delta(change);
    problem.apply(change);
    ASSERT_EQ(cost_of(problem.state()), before + delta);
  }
}

TEST(LocalSearch, DeltasAgreeWithCountingAfresh) {
  expect_incremental(Queens(9), plain_attacks);
  expect_incremental(Queens(9), attacking_pairs);
  expect_incremental(QueensRepair(9), plain_attacks);
  const SimpleGraph graph = random_graph(30, 30, 1);
  const ColourConstraints constraints(graph, 4);
  expect_incremental(Assignment(constraints),
                     [&](auto& state) { return graph.conflicting_edges(state); });
}

TEST(LocalSearch, QueensRepairAgreesWithTheGeneralAssignment) {
  const Control control;
  LimitChecker checker(control);
  Random random(2);
  const QueensConstraints constraints(12);
  QueensRepair own(12);
  own.restart(random, checker);
  const Values start = own.state();
  Assignment general(constraints, FirstValues::greedy, start);
  general.restart(random, checker);
  for (int step = 0; step < 500; ++step) {
    ASSERT_EQ(std::multiset(own.conflicted().begin(), own.conflicted().end()),
              std::multiset(general.conflicted().begin(), general.conflicted().end()));
    Change change = own.random_move(random);
    if (const auto best = own.best_change(change.variable, random); best && step % 8 != 0) {
      for (std::uint32_t row = 0; row < 12; ++row) {
        ASSERT_LE(general.delta(*best), general.delta({change.variable, row}));
      }
      change = *best;
    }
    own.apply(change);
    general.apply(change);
  }
}

// Russell and Norvig give 14% and 94%.
TEST(LocalSearch, SteepestClimbingSolvesEightQueensAsOftenAsPublished) {
  const RunOptions runs{.seed = 1, .restarts = 1999, .all_runs = true};
  EXPECT_NEAR(steepest_climb(Queens(8), runs).successes / 2000.0, 0.14, 0.025);
  EXPECT_NEAR(steepest_climb(Queens(8), runs, {.sideways = 100}).successes / 2000.0, 0.94, 0.02);
}

using QueensResult = LocalResultOf<Queens>;

std::vector<QueensResult> every_local_search(std::uint32_t size, const RunOptions& runs,
                                             const Control& control = {}) {
  return {steepest_climb(Queens(size), runs, {}, control),
          first_choice_climb(Queens(size), runs, {.sideways = 5}, control),
          anneal(Queens(size), runs, {}, control),
          min_conflicts(QueensRepair(size), runs, {}, control),
          tabu_search(QueensRepair(size), runs, {}, control)};
}

TEST(LocalSearch, ASeedGivesOneResultOnAnyNumberOfThreads) {
  ThreadExecutor executor(3);
  for (const std::uint64_t restarts : {3, 5000}) {
    const RunOptions runs{.seed = 7, .restarts = restarts, .steps = 20, .lengthen = true};
    const auto alone = every_local_search(10, runs);
    const auto together = every_local_search(10, runs, executor.control());
    for (std::size_t i = 0; i < alone.size(); ++i) {
      EXPECT_EQ(alone[i].best, together[i].best) << i;
      EXPECT_EQ(alone[i].counters, together[i].counters) << i;
      EXPECT_EQ(alone[i].runs, together[i].runs) << i;
      EXPECT_EQ(alone[i].cost, plain_attacks(alone[i].best.value())) << i;
      EXPECT_TRUE(restarts == 3 || (alone[i].status == Status::feasible && alone[i].cost == 0))
          << i;
    }
  }
  EXPECT_NE(anneal(Queens(10), {.seed = 1}).best, anneal(Queens(10), {.seed = 2}).best);
}

TEST(LocalSearch, FailureIsNoProofAndKeepsTheBestState) {
  for (const QueensResult& result : every_local_search(3, {.restarts = 20, .steps = 100})) {
    EXPECT_EQ(result.status, Status::limit);
    EXPECT_EQ(result.runs, 21);
    EXPECT_EQ(result.cost, 1);
    EXPECT_EQ(plain_attacks(result.best.value()), 1);
  }
}

TEST(LocalSearch, EveryLimitEndsAnEndlessSearch) {
  const RunOptions endless{.restarts = RunOptions::kEndless, .steps = 300};
  ThreadExecutor executor(2);
  Control control = executor.control();
  control.limits.nodes = 1000;
  for (const auto& result : every_local_search(3, endless, control)) {
    EXPECT_EQ(result.counters.expanded, 1000);
  }
  control.limits = {.deadline = deadline_in(0.01), .stop = {}};
  for (const auto& result : every_local_search(3, endless, control)) EXPECT_TRUE(result.best);
  const std::stop_source stop;
  control.limits = {.stop = stop.get_token()};
  stop.request_stop();
  for (const auto& result : every_local_search(3, endless, control)) EXPECT_EQ(result.runs, 1);
  control.limits = {.memory = 10, .stop = {}};
  for (const auto& result : every_local_search(3, endless, control)) EXPECT_FALSE(result.best);
}

/// Heights along a ring, with no goal. It notes the lowest point that it has been at.
struct RuggedRing {
  using State = int;
  using Move = int;
  using Cost = double;

  static double height(int at) { return std::abs(at - 70) + (at % 3 == 1 ? 0 : 6); }

  void restart(Random& /*random*/) { at = 1; }
  [[nodiscard]] int state() const { return at; }
  [[nodiscard]] double cost() const { return height(at); }
  [[nodiscard]] int random_move(Random& random) const {
    return (at + 99 + 2 * random.below(2)) % 100;
  }
  [[nodiscard]] double delta(int to) const { return scale * (height(to) - height(at)); }
  void apply(int to) {
    if (to == trap) throw std::runtime_error("trapped");
    at = to;
    *lowest = std::min(*lowest, height(at));
  }

  double scale = 1;
  int trap = -1;
  int at = 0;
  std::shared_ptr<double> lowest = std::make_shared<double>(1000);
};

TEST(Annealing, CrossesRidgesThatStopHillClimbingAtAnyScale) {
  EXPECT_EQ(first_choice_climb(RuggedRing()).best, 1);
  for (const Schedule schedule : {Schedule::geometric, Schedule::linear}) {
    for (const double scale : {1.0 / 1024, 1.0, 1048576.0}) {
      const auto result = anneal(RuggedRing{scale}, {.steps = 20'000}, {.schedule = schedule});
      EXPECT_EQ(result.status, Status::feasible);
      EXPECT_EQ(result.best, 70) << scale;
    }
  }
}

TEST(Annealing, ReturnsTheBestStateSeenAndNotTheLast) {
  const RuggedRing ring;
  Control control;
  control.limits.nodes = 500;
  const auto result = anneal(ring, {}, {.temperature = 1000}, control);
  EXPECT_EQ(result.cost, *ring.lowest);
  EXPECT_EQ(RuggedRing::height(result.best.value()), *ring.lowest);
  // Long enough for the journal of moves to overflow between one best state and the next.
  control.limits.nodes = 100'000;
  const auto hot = anneal(Queens(40), {.steps = 1U << 30}, {.temperature = 1000}, control);
  EXPECT_EQ(hot.cost, plain_attacks(hot.best.value()));
}

TEST(Annealing, SchedulesFallFromTheCalibratedTemperature) {
  const std::vector<double> rises{1, 1, 2, 8};
  for (const Schedule schedule : {Schedule::geometric, Schedule::linear, Schedule::logarithmic}) {
    const Cooling cooling({.schedule = schedule, .acceptance = 0.8}, rises, 1000);
    double accepted = 0;
    for (const double rise : rises) accepted += std::exp(-rise / cooling.temperature(0));
    EXPECT_NEAR(accepted / 4, 0.8, 0.001);
    for (int step = 0; step < 1000; ++step) {
      ASSERT_GT(cooling.temperature(step), cooling.temperature(step + 1));
    }
    EXPECT_NEAR(std::exp(-1 / cooling.temperature(1000)), 0.001, 1e-6);
  }
  EXPECT_THROW(Cooling({.temperature = 0}, rises, 10), Error);
}

TEST(LocalSearch, AProblemsExceptionReachesTheCaller) {
  EXPECT_THROW(std::ignore = anneal(RuggedRing{.trap = 0}, {.restarts = 5}), std::runtime_error);
}

TEST(MinConflicts, PlacesQueensOfEverySmallSizeAndOfALargeOne) {
  for (std::uint32_t size = 4; size <= 80; ++size) {
    const auto result = min_conflicts(QueensRepair(size), {.restarts = 1000, .steps = 500});
    ASSERT_EQ(plain_attacks(result.best.value()), 0) << size;
  }
  const auto result = min_conflicts(QueensRepair(100'000), {}, {.noise = 0});
  EXPECT_EQ(attacking_pairs(result.best.value()), 0);
  EXPECT_LT(result.counters.expanded, 3000);
}

}  // namespace
}  // namespace loyd::test
