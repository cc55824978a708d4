#include <gtest/gtest.h>

#include "engine/domains/queens/queens.hpp"
#include "engine/local_search/hill_climbing.hpp"
#include "tests/support/thread_executor.hpp"

namespace loyd::test {
namespace {

using namespace queens;

TEST(RestartsRace, TheFirstRunThatSucceedsWins) {
  ThreadExecutor executor(4);
  Control control = executor.control();
  int reports = 0;
  control.on_progress = [&](const Progress& /*now*/) { ++reports; };
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const RunOptions runs{.seed = seed, .restarts = RunOptions::kEndless};
    const auto together = steepest_climb(Queens(16), runs, {}, control);
    const auto alone = steepest_climb(Queens(16), runs);
    EXPECT_EQ(together.best, alone.best);
    EXPECT_EQ(together.counters, alone.counters);
  }
}

}  // namespace
}  // namespace loyd::test
