#include <gtest/gtest.h>

#include <memory>

#include "heuristics/partial/partial_search.hpp"
#include "tests/support/thread_executor.hpp"

namespace loyd::test {
namespace {

TEST(Race, PartialGoal) {
  ThreadExecutor executor(4);
  const Control control = executor.control();
  const Board board = Board::parse("7 14 6 2/11 3 8 10/12 15 4 1/0 5 13 9");
  const partial::Instance instance(partial::Problem::of(board, Goal::parse("row"), {}),
                                   Metric::stm);
  // The table of this plan has several chunks, which threads fill at the same time.
  const partial::Plan plan = partial::choose_patterns(instance.puzzle, 1'000'000);
  const auto recipe = partial::Table::recipe(plan.patterns.at(0));
  const auto table = std::make_shared<partial::Table>(recipe.build(control));
  const partial::Heuristic heuristic(instance.puzzle, plan, {table});
  EXPECT_EQ(partial::make_search(heuristic, instance.start, {}, control)->run().cost,
            heuristic.estimate(instance.start));
}

}  // namespace
}  // namespace loyd::test
