#include "engine/domains/tiles/board.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "engine/domains/tiles/packed_board.hpp"
#include "engine/domains/tiles/relabelling.hpp"
#include "engine/domains/tiles/stm/batch_node.hpp"
#include "tests/support/faults.hpp"
#include "tests/support/truth.hpp"

namespace loyd::test {
namespace {

using namespace tiles;

TileAtCell shuffled_homes(int cells, std::mt19937& random) {
  TileAtCell tile_at(cells);
  std::iota(tile_at.begin(), tile_at.end(), 0);
  std::ranges::shuffle(tile_at, random);
  return tile_at;
}

TEST(Board, SolvabilityAgreesWithExhaustiveSearch) {
  std::mt19937 random(1);
  for (const Size size : {Size{2, 2}, Size{3, 2}, Size{2, 3}, Size{2, 4}}) {
    const Board goal(size, shuffled_homes(size.cells(), random));
    const auto reachable = distances_from(goal);
    Tiles tiles(size.cells());
    std::iota(tiles.begin(), tiles.end(), 0);
    do {
      ASSERT_EQ(Board(size, tiles).can_reach(goal), reachable.contains(tiles));
    } while (std::ranges::next_permutation(tiles).found);
  }
}

TEST(Board, StandardGoals) {
  const auto goal = [](const char* name, Size size) {
    return Goal::named(name)->board(size).to_string();
  };
  EXPECT_EQ(goal("blank-last", {3, 2}), "1 2 3/4 5 0");
  EXPECT_EQ(goal("blank-first", {2, 3}), "0 1/2 3/4 5");
  EXPECT_EQ(goal("snail", {3, 3}), "1 2 3/8 0 4/7 6 5");
  EXPECT_EQ(goal("snail", {4, 4}), "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7");
  EXPECT_EQ(goal("snail", {4, 2}), "1 2 3 4/0 7 6 5");
}

TEST(Board, FaultsAreNamed) {
  EXPECT_THAT([] { Board({2, 2}, {1, 1, 3, 0}); },
              Fails(Fault::input, "tile 1 is repeated, and tile 2 is missing"));
  EXPECT_THAT([] { Board({2, 2}, {1, 2, 3, 9}); }, Fails(Fault::input, "tile 9 is too large"));
  EXPECT_THAT([] { Board({2, 2}, {1, 2, 0}); }, Fails(Fault::input, "4 cells, not 3"));
  EXPECT_THAT([] { Size::parse("129x2"); }, Fails(Fault::input, "2 to 128"));
  EXPECT_THAT([] { Size::parse("4x4x4"); }, Fails(Fault::input, "not a size"));
}

TEST(Board, OnlyANeighbourOfTheBlankSlides) {
  Board board({3, 2}, {1, 2, 3, 0, 4, 5});
  for (const Tile tile : Tiles{0, 2, 3, 5, 6}) EXPECT_FALSE(board.slide(tile));
  EXPECT_TRUE(board.slide(1));
  EXPECT_EQ(board.to_string(), "0 2 3/1 4 5");
}

TEST(Relabelling, MakesTheGoalTheIdentityAndComesBack) {
  std::mt19937 random(2);
  const Relabelling labels(Board({4, 3}, shuffled_homes(12, random)));
  EXPECT_TRUE(std::ranges::is_sorted(labels.relabel(labels.goal())));
  const Board board({4, 3}, shuffled_homes(12, random));
  EXPECT_EQ(labels.board(labels.relabel(board)), board);
}

TEST(PackedBoard, BehavesAsAnArrayAtEverySize) {
  std::mt19937 random(3);
  for (const Size size :
       {Size{2, 2}, Size{4, 4}, Size{5, 5}, Size{8, 4}, Size{8, 8}, Size{128, 128}}) {
    with_capacity(size, [&](auto capacity) {
      TileAtCell tile_at = shuffled_homes(size.cells(), random);
      PackedBoard<capacity> board(tile_at);
      for (int i = 0; i < 500; ++i) {
        const unsigned a = random() % tile_at.size();
        const unsigned b = random() % tile_at.size();
        board.exchange(a, b, board[a] ^ board[b]);
        std::swap(tile_at[a], tile_at[b]);
      }
      EXPECT_EQ(board.unpack(size.cells()), tile_at);
      EXPECT_EQ(board, PackedBoard<capacity>(tile_at));
    });
  }
}

TEST(CellOfTile, ASlideExchangesATileWithTheBlank) {
  std::mt19937 random(4);
  const TileAtCell tile_at = shuffled_homes(30, random);
  const auto cell_of_tile = CellOfTile<32>::of(tile_at);
  for (unsigned cell = 0; cell < tile_at.size(); ++cell) {
    CellOfTile<32> moved = cell_of_tile;
    EXPECT_EQ(moved.slide(cell, 0), tile_at[cell]);
    EXPECT_EQ(moved.cell[0], cell);
    EXPECT_EQ(moved.cell[tile_at[cell]], cell_of_tile.cell[0]);
  }
}

}  // namespace
}  // namespace loyd::test
