#include "engine/csp/backtracking.hpp"

#include <gmock/gmock.h>

#include <array>

#include "engine/domains/colouring/core_decomposition.hpp"
#include "engine/domains/queens/queens.hpp"
#include "tests/support/graphs.hpp"
#include "tests/support/thread_executor.hpp"

namespace loyd::test {
namespace {

using namespace colouring;
using namespace queens;

/// One bit for each switch.
BacktrackOptions switched(int bits) {
  return {(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0, (bits & 8) != 0};
}

TEST(Backtracking, CountsQueensAsPublishedUnderEverySwitch) {
  const std::array<std::uint64_t, 9> published{1, 1, 0, 0, 2, 10, 4, 40, 92};  // OEIS A000170.
  for (int bits = 0; bits < 4; ++bits) {
    for (std::uint32_t size = 0; size < published.size(); ++size) {
      const auto result = count_solutions(QueensConstraints(size), switched(bits));
      EXPECT_EQ(result.solutions, published[size]) << size;
      EXPECT_EQ(result.status, published[size] > 0 ? Status::feasible : Status::unsolvable);
    }
  }
  ThreadExecutor executor(3);
  EXPECT_EQ(count_solutions(QueensConstraints(8), {}, executor.control()).counters,
            count_solutions(QueensConstraints(8)).counters);
}

TEST(Backtracking, AgreesWithAPlainSearchUnderEverySwitch) {
  for (unsigned seed = 0; seed < 48; ++seed) {
    const SimpleGraph graph = random_graph(9, 25 + static_cast<int>(seed), seed);
    const std::uint32_t least = plain_chromatic_number(graph);
    BacktrackOptions options = switched(static_cast<int>(seed));
    options.seed = seed % 3;
    const ColourConstraints enough(graph, least);
    EXPECT_EQ(backtrack(ColourConstraints(graph, least - 1), options).status, Status::unsolvable);
    const BacktrackResult result = backtrack(enough, options);
    ASSERT_EQ(result.status, Status::feasible);
    EXPECT_EQ(graph.conflicting_edges(result.values), 0);
    EXPECT_LT(std::ranges::max(result.values), least);
    if (least > 4) continue;
    EXPECT_EQ(count_solutions(enough, options).solutions, plain_colourings(graph, least));
  }
}

TEST(Backtracking, SlowEachSwitchSavesWork) {
  const auto work = [](const auto& constraints, int bits) {
    Control control;
    control.limits.nodes = 100'000;
    return backtrack(constraints, switched(bits), control).counters.expanded;
  };
  // Taking the columns and rows in order, the first solution is reached after 113 placements.
  EXPECT_EQ(backtrack(QueensConstraints(8), switched(0)).counters.generated, 113);
  EXPECT_LT(work(QueensConstraints(16), 1), work(QueensConstraints(16), 0));
  EXPECT_LT(work(QueensConstraints(16), 3), work(QueensConstraints(16), 1));
  std::array<std::uint64_t, 2> totals{};
  int lead = 0;  // The order of values has a heavy tail, so graphs are counted and not steps.
  for (unsigned seed = 0; seed < 20; ++seed) {
    const SimpleGraph graph = random_graph(50, 30, seed);
    totals[0] += work(ColourConstraints(graph, 5), 3);
    totals[1] += work(ColourConstraints(graph, 5), 7);
    const std::uint64_t without = work(ColourConstraints(graph, 8), 1);
    const std::uint64_t with = work(ColourConstraints(graph, 8), 9);
    lead += static_cast<int>(with < without) - static_cast<int>(with > without);
  }
  EXPECT_LT(totals[1], totals[0]);
  EXPECT_GT(lead, 0);
}

TEST(Backtracking, KeepsWhatIsGiven) {
  const QueensConstraints board(8);
  EXPECT_EQ(backtrack(board, {.given = {{3, 5}}}).values.at(3), 5);
  EXPECT_EQ(count_solutions(board, {.given = {{0, 0}}}).solutions, 4);
  EXPECT_EQ(backtrack(board, {.given = {{0, 0}, {1, 1}}}).status, Status::unsolvable);
  EXPECT_THROW(std::ignore = backtrack(board, {.given = {{0, 8}}}), Error);
  EXPECT_THROW(std::ignore = backtrack(board, {.given = {{0, 1}, {0, 1}}}), Error);
}

/// The counts are signed, which must compile without a warning.
struct FiveRooks {
  static int variable_count() { return 5; }
  static int value_count() { return 5; }
  static void for_each_conflict(Change rook, auto visit) {
    for (unsigned column = 0; column < 5; ++column) {
      if (column != rook.variable) visit(Change{column, rook.value});
    }
  }
};

TEST(Backtracking, AcceptsSignedCounts) {
  EXPECT_EQ(count_solutions(FiveRooks()).solutions, 120U);
  EXPECT_EQ(count_solutions(FiveRooks(), {.given = {{0, 4}}}).solutions, 24U);
}

TEST(Backtracking, ALimitIsNoProof) {
  const SimpleGraph graph = mycielski(7);
  Control control;
  control.limits.nodes = 500;
  for (const auto& result : {backtrack(ColourConstraints(graph, 6), {}, control),
                             count_solutions(QueensConstraints(12), {}, control)}) {
    EXPECT_EQ(result.status, Status::limit);
    EXPECT_EQ(result.counters.expanded, 500);
  }
  control.limits = {.deadline = deadline_in(0.01), .stop = {}};
  EXPECT_EQ(backtrack(ColourConstraints(graph, 6), {}, control).status, Status::limit);
  control.limits = {.memory = 100, .stop = {}};
  EXPECT_EQ(backtrack(QueensConstraints(8), {}, control).status, Status::limit);
  EXPECT_EQ(count_solutions(QueensConstraints(8), {}, control).status, Status::limit);
}

TEST(Clique, IsTheLargestOfAllSubsets) {
  const Control control;
  LimitChecker checker(control);
  for (unsigned seed = 0; seed < 40; ++seed) {
    const SimpleGraph graph = random_graph(13, 10 + (2 * static_cast<int>(seed)), seed);
    // A set is a clique if it is one without its first vertex, and that is joined to the rest.
    std::vector<bool> is_clique(1U << 13, true);
    int largest = 0;
    for (unsigned set = 1; set < is_clique.size(); ++set) {
      unsigned strangers = set & (set - 1);
      for (const Vertex other : graph.neighbours(std::countr_zero(set)))
        strangers &= ~(1U << other);
      is_clique[set] = is_clique[set & (set - 1)] && strangers == 0;
      if (is_clique[set]) largest = std::max(largest, std::popcount(set));
    }
    const CoreDecomposition cores(graph, checker);
    unsigned found = 0;
    for (const Vertex member : find_clique(cores, 13, checker))
      found |= 1U << cores.original(member);
    EXPECT_TRUE(is_clique[found]);
    EXPECT_EQ(std::popcount(found), largest);
  }
}

}  // namespace
}  // namespace loyd::test
