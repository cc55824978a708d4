#include "engine/domains/tiles/pruning/automaton.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "tests/support/truth.hpp"

namespace loyd::test {
namespace {

using namespace tiles;

/// Follows the accepted paths, and counts those that are shortest to the board that they reach.
struct PathCount {
  const Automaton& automaton;
  const std::map<Tiles, int>& distances;
  int depth;
  std::map<Tiles, int> shortest;
  int longer = 0;

  void follow(Tiles& tiles, int blank, std::uint32_t state, int length) {
    if (distances.at(tiles) < length) {
      ++longer;
      return;
    }
    ++shortest[tiles];
    for (const Automaton::Edge edge : automaton.rows()[state]) {
      if (!edge.exists() || length == depth) break;
      std::swap(tiles[blank], tiles[edge.cell()]);
      follow(tiles, static_cast<int>(edge.cell()), edge.state(), length + 1);
      std::swap(tiles[blank], tiles[edge.cell()]);
    }
  }
};

void for_each_census(Size size, int automaton_depth, int depth,
                     const std::function<void(const PathCount&)>& check) {
  const Automaton automaton = Automaton::build(size, automaton_depth);
  for (const int blank : {0, 1, size.cells() / 2, size.cells() - 1}) {
    Tiles tiles(size.cells());
    std::iota(tiles.begin(), tiles.end(), 0);
    std::swap(tiles[0], tiles[blank]);
    const auto distances = distances_from(Board(size, tiles), depth);
    PathCount solution_count{automaton, distances, depth, {}};
    solution_count.follow(tiles, blank, blank, 0);
    EXPECT_EQ(solution_count.shortest.size(), distances.size())
        << "a board lost all its shortest paths";
    check(solution_count);
  }
}

TEST(Automaton, WithinItsDepthItKeepsExactlyOnePathToEachBoard) {
  for (const Size size : {Size{2, 2}, Size{5, 2}, Size{3, 3}, Size{4, 4}, Size{4, 8}}) {
    for_each_census(size, 9, 9, [](const PathCount& solution_count) {
      EXPECT_EQ(solution_count.longer, 0);
      for (const auto& [tiles, paths] : solution_count.shortest) ASSERT_EQ(paths, 1);
    });
  }
}

TEST(Automaton, SlowPastItsDepthItKeepsAShortestPathToEveryBoard) {
  const auto reaches_far = [](const PathCount& solution_count) {
    EXPECT_GE(solution_count.shortest.size(), 360U);
  };
  for_each_census({3, 2}, 31, 100, reaches_far);
  for_each_census({2, 4}, 16, 100, reaches_far);
  for_each_census({3, 3}, 12, 22, reaches_far);
  for_each_census({4, 4}, 8, 13, reaches_far);
}

}  // namespace
}  // namespace loyd::test
