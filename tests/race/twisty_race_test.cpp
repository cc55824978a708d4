#include <gmock/gmock.h>

#include <memory>

#include "engine/domains/twisty/twisty_puzzle.hpp"
#include "heuristics/twisty/twisty_search.hpp"
#include "tests/support/thread_executor.hpp"

namespace loyd::test {
namespace {

TEST(TwistyRace, ThreadsBuildAndSearchAsOneThreadDoes) {
  const TwistyPuzzle cube = TwistyPuzzle::load("cube3", {.generators = {"U", "R"}});
  const auto derived = std::make_shared<const twisty::DerivedPuzzle>(*cube.structure());
  const twisty::State start =
      derived->puzzle.state_of(cube.position("R U R' U R U2 R' U2 R U' R2 U R U2").stickers)
          .value();
  const auto digest_and_work = [&](const Control& control) {
    const twisty::Plan plan = twisty::select_tables(*derived, 1e5, control);
    std::vector<std::shared_ptr<const twisty::TwistyTable>> tables;
    for (const twisty::PlannedTable& table : plan) {
      const auto recipe = twisty::TwistyTable::recipe(derived, table.abstraction);
      tables.push_back(std::make_shared<twisty::TwistyTable>(recipe.build(control)));
    }
    const twisty::TwistyHeuristic heuristic(derived, plan, tables);
    ida::SolutionCounter counter(1);
    const ida::SearchResult result =
        twisty::make_twisty_search(heuristic, derived->automaton, start, {14, &counter}, control)
            ->run();
    EXPECT_GE(counter.count(), 1);
    return std::pair(heuristic.digest(), result.counters);
  };
  ThreadExecutor threads(3);
  EXPECT_EQ(digest_and_work(threads.control()), digest_and_work({}));
}

}  // namespace
}  // namespace loyd::test
