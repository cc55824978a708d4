#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "tests/support/mtm_pdbs.hpp"
#include "tests/support/thread_executor.hpp"
#include "tests/support/truth.hpp"

namespace loyd::test {
namespace {

using namespace ida;
using namespace pdb;
using namespace solver;
using namespace tiles;

TEST(Race, SlideTableBuilder) {
  ThreadExecutor executor(4);
  const MtmPattern pattern{{4, 3}, 2, "aabaabeefef"};
  EXPECT_TRUE(std::ranges::equal(build_mtm_pdb(pattern, executor.control()).bits.bytes(),
                                 build_mtm_pdb(pattern).bits.bytes()));
}

TEST(Race, SlideSearchAndSweep) {
  const Puzzle puzzle{{4, 3}, 11, Metric::mtm};
  const Relabelling labels(Goal().board(puzzle.size));
  const MtmTables search = mtm_search_for(puzzle, true);
  const Automaton ties = Automaton::build(puzzle.size, 8, {}, Metric::mtm, Ties::kept);
  std::mt19937 random(5);
  ThreadExecutor executor(4);
  for (int i = 0; i < 4; ++i) {
    const TileAtCell board = labels.relabel(random_walk(labels.goal(), 200, random));
    const int length = search.solve(board, 0, executor.control()).cost;
    EXPECT_EQ(search.solve(board, 0, {}).cost, length);
    ida::SolutionCounter together(3);
    ida::SolutionCounter alone(3);
    EXPECT_EQ(search.start(board, {length, &together}, executor.control(), ties)->run().counters,
              search.start(board, {length, &alone}, {}, ties)->run().counters);
    EXPECT_EQ(together.count(), alone.count());
    EXPECT_EQ(together.paths(), alone.paths());
  }
}

}  // namespace
}  // namespace loyd::test
