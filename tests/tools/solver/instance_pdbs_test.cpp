#include "tools/solver/optimal/instance_pdbs.hpp"

#include <gtest/gtest.h>

#include "engine/base/parallel/thread_pool.hpp"
#include "heuristics/selection/sample.hpp"
#include "tests/support/faults.hpp"
#include "tests/support/long_runs.hpp"
#include "tests/support/tables.hpp"
#include "tests/support/truth.hpp"
#include "tools/io/boards/board_reader.hpp"

namespace loyd::test {
namespace {

using namespace io;
using namespace pdb;
using namespace selection;
using namespace solver;
using namespace tiles;

/// Weak tables for one of Korf's boards, so that better ones are easy to find.
class InstancePdbSelection : public testing::Test {
 protected:
  static constexpr int kLength = 59;

  [[nodiscard]] std::shared_ptr<const StmTables> select(std::uint64_t bytes,
                                                        const Control& control = {}) const {
    const auto selected = select_pdbs(base, base, {start, kLength, bytes}, control);
    return selected ? selected->tables : nullptr;
  }

  Relabelling labels{blank_first({4, 4})};
  Board board = parse_board(kKorfThird);
  TileAtCell start = labels.relabel(board);
  StmTables base = search_with(catalogue_of(labels, {"1,2,3/4,8,12/5,6,7/9,10,11/13,14,15"}), 10);
};

TEST_F(InstancePdbSelection, SlowASamplePredictsTheSizeOfTheTree) {
  const auto iterations = base.solve(start, 0, {}).iterations;
  const auto& whole = iterations.at(iterations.size() - 2);
  const PdbHeuristic<WideLayout> heuristic(base.catalogue(), memory_tables());
  std::mt19937_64 random(1);
  const StratifiedSample sample({labels.puzzle(), heuristic, *base.automaton()},
                                CellOfTile<32>::of(start), static_cast<int>(whole.bound), 4096,
                                random);
  EXPECT_LT(sample.nodes().size(), whole.counters.expanded / 4);
  EXPECT_NEAR(sample.size() / static_cast<double>(whole.counters.expanded), 1, 0.2);
  EXPECT_FALSE(sample.meets_goal());
}

TEST_F(InstancePdbSelection, SlowSelectedPdbsProveTheSameLengthsInFewerNodes) {
  const auto selected = select(100'000'000);
  ASSERT_TRUE(selected);
  const auto proof = [](const auto& result) {
    return result.counters.expanded - result.iterations.back().counters.expanded;
  };
  const auto result = selected->solve(start, 0, {});
  EXPECT_EQ(result.cost, kLength);
  EXPECT_TRUE(leads_to(board, tiles_of(result.path, labels), labels.goal()));
  EXPECT_LT(proof(result), proof(base.solve(start, 0, {})) / 2);

  std::mt19937 random(1);
  for (int i = 0; i < 100; ++i) {
    const TileAtCell other = labels.relabel(random_walk(labels.goal(), 100 + i, random));
    ASSERT_EQ(selected->solve(other, 0, {}).cost, base.solve(other, 0, {}).cost);
  }
}

TEST_F(InstancePdbSelection, SlowTheChoiceIsTheSameOnAnyThreads) {
  ThreadPool pool(3);
  Control control;
  control.crew = &pool;
  EXPECT_EQ(select(100'000'000, control)->digest(), select(100'000'000)->digest());
}

TEST_F(InstancePdbSelection, SlowNewTablesKeepToTheirBytes) {
  for (const std::uint64_t allowed : {1'000, 500'000, 3'000'000}) {
    const auto selected = select(allowed);
    std::uint64_t bytes = 0;
    for (const auto& [pattern, table] : selected ? selected->tables() : PdbMap{}) {
      if (!base.tables().contains(pattern)) bytes += table->bytes().size();
    }
    EXPECT_LE(bytes, allowed);
    EXPECT_TRUE(allowed < 3'000'000 || bytes > 0);
  }
}

TEST_F(InstancePdbSelection, ASmallTreeIsLeftAlone) {
  EXPECT_FALSE(select_pdbs(base, base, {start, 47, 100'000'000}, {}));
}

TEST_F(InstancePdbSelection, StopsAtItsDeadline) {
  Control control;
  control.limits.deadline = Clock::now();
  EXPECT_THAT([&] { std::ignore = select(100'000'000, control); }, Fails(Fault::stopped));
}

}  // namespace
}  // namespace loyd::test
