#include "engine/search/best_first/open_list.hpp"

#include <gmock/gmock.h>

#include <array>
#include <cstdint>
#include <map>
#include <random>
#include <tuple>
#include <vector>

#include "tests/support/faults.hpp"
#include "tests/support/small_graph.hpp"

namespace loyd::test {
namespace {

using namespace best_first;

using IntEntry = OpenEntry<int, int>;

/// Pushes and pops at random, beside a map that is searched for its first entry each time.
void expect_order_of_a_plain_list(QueueKind queue_kind, bool with_updates) {
  std::mt19937 random(3);
  MemoryBudget budget(1 << 24);
  OpenList<IntEntry> open(queue_kind, budget);
  std::map<NodeId, IntEntry> plain;
  for (NodeId step = 0; step < 4000; ++step) {
    if (plain.empty() || random() % 8 < (step / 1000 % 2 == 0 ? 6 : 2)) {
      const NodeId id = with_updates ? random() % 300 : step;
      open.push(
          plain[id] = {random() % 3, static_cast<int>(random() % 2), id, static_cast<int>(step)});
      continue;
    }
    const auto first = std::ranges::min_element(plain, {}, [](const auto& item) {
      return std::tuple(item.second.rank, item.second.h, ~item.first);
    });
    std::size_t listed = 0;
    open.in_order(
        [&](const IntEntry& entry) { return (listed++ > 0 || entry.id == first->first); });
    ASSERT_EQ(listed, plain.size());
    ASSERT_EQ(open.pop().value, first->second.value);
    plain.erase(first);
    ASSERT_EQ(open.empty(), plain.empty());
  }
}

TEST(OpenList, TheHeapChangesKeysInPlace) { expect_order_of_a_plain_list(QueueKind::heap, true); }

TEST(OpenList, BucketsBreakTiesAsTheHeapDoes) {
  expect_order_of_a_plain_list(QueueKind::buckets, false);
}

TEST(StateTable, SlowNumbersEachStateOnceAcrossGrowth) {
  const SmallGraph domain(0);
  const Limits limits;
  MemoryBudget budget(1 << 24);
  StateTable<SmallGraph> table(domain, budget, limits);
  for (const bool fresh : {true, false}) {
    for (int i = 0; i < 600'000; ++i) {
      if (table.insert(i * 7, table.hash(i * 7)) != std::pair<NodeId, bool>(i, fresh)) FAIL() << i;
    }
  }
  EXPECT_FALSE(table.contains(8, table.hash(8)));
  const auto fill = [&] {
    for (int i = 1; i < 10'000'000; ++i) table.insert(-i, table.hash(-i));
  };
  EXPECT_THAT(fill, Fails(Fault::limit));
  EXPECT_LE(budget.peak(), 1 << 24);
}

/// Its states are as large as those of a 128x128 board.
struct LargeStates {
  using State = std::array<std::uint16_t, 16'384>;
  using Move = int;
  using Cost = int;
  static void for_each_move(const State& /*state*/, auto /*visit*/) {}
  static State apply(const State& state, Move /*move*/) { return state; }
  static Cost cost(const State& /*state*/, Move /*move*/) { return 1; }
  static bool is_goal(const State& /*state*/) { return false; }
};

TEST(StateTable, NoticesALimitWhileItHashesAFewLargeStatesAgain) {
  const LargeStates domain;
  const Limits limits{.deadline = Clock::now(), .stop = {}};
  MemoryBudget budget(1 << 26);
  StateTable<LargeStates> table(domain, budget, limits);
  const auto fill = [&] {
    for (LargeStates::State state{}; state[0] < 200; ++state[0]) {
      table.insert(state, table.hash(state));
    }
  };
  EXPECT_THAT(fill, Fails(Fault::stopped));
}

}  // namespace
}  // namespace loyd::test
