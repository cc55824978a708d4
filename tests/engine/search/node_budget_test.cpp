#include "engine/search/ida/node_budget.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <cstdint>
#include <thread>

namespace loyd::test {
namespace {

using namespace ida;

/// The report from `expanded` nodes into an iteration that follows ones of 100 and 1,000.
Progress third_iteration_report(std::uint64_t expanded) {
  Progress report;
  Control control;
  control.on_progress = [&](const Progress& progress) { report = progress; };
  NodeBudget node_budget(control);
  for (const std::uint64_t iteration_counters : {100U, 1'000U}) {
    node_budget.restore({.expanded = iteration_counters});
    node_budget.end_iteration();
  }
  Counters counters{.expanded = expanded};
  node_budget.charge(counters);
  while (report.task.empty()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    node_budget.report(0);
  }
  return report;
}

TEST(NodeBudget, ForecastsAnIterationFromTheGrowthOfTheLast) {
  const Progress report = third_iteration_report(2'500);
  EXPECT_DOUBLE_EQ(report.share, 0.25);
  EXPECT_DOUBLE_EQ(report.seconds_left.value_or(0), 7'500 / report.nodes_a_second);
}

TEST(NodeBudget, GivesNoTimeLeftOnceTheForecastIsExceeded) {
  const Progress report = third_iteration_report(15'000);
  EXPECT_DOUBLE_EQ(report.share, 0.99);
  EXPECT_FALSE(report.seconds_left.has_value());
}

}  // namespace
}  // namespace loyd::test
