#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "tests/support/mtm_pdbs.hpp"
#include "tests/support/thread_executor.hpp"
#include "tests/support/truth.hpp"

namespace loyd::test {
namespace {

TEST(Race, SlideTableBuilder) {
  ThreadCrew crew(4);
  const SlidePattern pattern{{4, 3}, 2, "aabaabeefef"};
  EXPECT_TRUE(std::ranges::equal(build_slide_table(pattern, crew.control()).bits.bytes(),
                                 build_slide_table(pattern).bits.bytes()));
}

TEST(Race, SlideSearchAndSweep) {
  const Puzzle puzzle{{4, 3}, 11, Metric::mtm};
  const Relabelling labels(Goal().board(puzzle.size));
  const SlideSearch search = slide_search_for(puzzle, true);
  const Automaton ties = Automaton::build(puzzle.size, 8, {}, Metric::mtm, Ties::kept);
  std::mt19937 random(5);
  ThreadCrew crew(4);
  for (int i = 0; i < 4; ++i) {
    const Homes board = labels.homes(random_walk(labels.goal(), 200, random));
    const int length = search.solve(board, 0, crew.control()).cost;
    EXPECT_EQ(search.solve(board, 0, {}).cost, length);
    ida::SolutionCounter together(3);
    ida::SolutionCounter alone(3);
    EXPECT_EQ(search.start(board, {length, &together}, crew.control(), &ties)->run().counters,
              search.start(board, {length, &alone}, {}, &ties)->run().counters);
    EXPECT_EQ(together.count(), alone.count());
    EXPECT_EQ(together.paths(), alone.paths());
  }
}

}  // namespace
}  // namespace loyd::test
