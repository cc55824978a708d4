#include <gtest/gtest.h>

#include <random>
#include <thread>

#include "engine/base/parallel/ordered_jobs.hpp"
#include "engine/search/idastar.hpp"
#include "heuristics/tiles/manhattan.hpp"
#include "pdb/stm/builder.hpp"
#include "tests/support/tables.hpp"
#include "tests/support/thread_executor.hpp"
#include "tests/support/truth.hpp"

namespace loyd::test {
namespace {

using namespace pdb;
using namespace solver;
using namespace tiles;

template <class Solve>
void expect_threads_agree(int walk, Solve solve) {
  const Relabelling labels(blank_first({4, 4}));
  std::mt19937 random(5);
  ThreadExecutor executor(4);
  for (int i = 0; i < 6; ++i) {
    const Board board = random_walk(labels.goal(), walk, random);
    auto alone = solve(labels.relabel(board), Control{});
    Control control = executor.control();
    control.on_progress = [last = Progress{}](const Progress& progress) mutable {
      last = progress;
    };
    auto together = solve(labels.relabel(board), control);
    EXPECT_EQ(together.cost, alone.cost);
    EXPECT_TRUE(leads_to(board, tiles_of(together.path, labels), labels.goal()));
    alone.iterations.pop_back();
    together.iterations.pop_back();
    EXPECT_EQ(together.iterations, alone.iterations);
  }
}

TEST(Race, BatchedIdaSearch) {
  const Relabelling labels(blank_first({4, 4}));
  const StmTables search =
      search_with(catalogue_of(labels, {"1,2,3,6,7/4,5,8,9,12/10,11,13,14,15"}), 8);
  expect_threads_agree(70, [&](const TileAtCell& board, const Control& control) {
    return search.solve(board, 0, control);
  });
}

TEST(Race, GenericSearch) {
  const TileDomain<16> domain({.size = {4, 4}});
  expect_threads_agree(36, [&](const TileAtCell& board, const Control& control) {
    return idastar(domain, Manhattan(domain), domain.state(board), control);
  });
}

TEST(Race, ThreadsMeetTheNodeLimitExactly) {
  const TileDomain<16> domain({.size = {4, 4}});
  const auto start = domain.state({14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3});
  ThreadExecutor executor(8);
  for (const std::uint64_t nodes : {1, 7, 1000, 20'001, 50'000}) {
    Control control = executor.control();
    control.limits.nodes = nodes;
    EXPECT_EQ(idastar(domain, Manhattan(domain), start, control).counters.expanded, nodes);
  }
}

TEST(Race, Builders) {
  ThreadExecutor executor(4);
  const Pattern pattern = Pattern::of({.size = {4, 4}}, 0b1110'1110);
  const PatternDatabase together = build_pdb(pattern, executor.control());
  const PatternDatabase alone = build_pdb(pattern);
  EXPECT_TRUE(std::ranges::equal(together.bytes(), alone.bytes()));
  EXPECT_TRUE(std::ranges::equal(Automaton::build({4, 4}, 10, executor.control()).bytes(),
                                 Automaton::build({4, 4}, 10).bytes()));
}

TEST(Race, OrderedJobsDeliverInOrder) {
  std::vector<std::jthread> threads;
  std::vector<int> delivered;
  OrderedJobs jobs([&](std::function<void()> run) { threads.emplace_back(std::move(run)); }, 8);
  for (int i = 0; i < 200; ++i) {
    jobs.submit([&delivered, i] {
      std::this_thread::sleep_for(std::chrono::microseconds(i * 37 % 300));
      return [&delivered, i] { delivered.push_back(i); };
    });
  }
  jobs.finish();
  ASSERT_EQ(delivered.size(), 200U);
  EXPECT_TRUE(std::ranges::is_sorted(delivered));
}

TEST(Race, OrderedJobsStopAtTheFirstFailure) {
  std::vector<std::jthread> threads;
  int delivered = 0;
  OrderedJobs jobs([&](std::function<void()> run) { threads.emplace_back(std::move(run)); }, 8);
  const auto run_all = [&] {
    for (int i = 0; i < 100; ++i) {
      jobs.submit([&delivered, i] {
        if (i == 20) throw std::runtime_error("job 20");
        return [&delivered] { ++delivered; };
      });
    }
    jobs.finish();
  };
  EXPECT_THROW(run_all(), std::runtime_error);
  EXPECT_EQ(delivered, 20);
}

}  // namespace
}  // namespace loyd::test
