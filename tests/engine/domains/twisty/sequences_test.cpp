#include "engine/domains/twisty/definition/sequences.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/support/faults.hpp"
#include "tests/support/twisty_texts.hpp"

namespace loyd::test {
namespace {

std::string spelled(const TwistyPuzzle& puzzle, std::string_view moves) {
  const TwistyPosition position = puzzle.position(moves);
  if (!position.scramble) return "none";
  return fmt::format("{}", fmt::join(puzzle.names_of(*position.scramble), " "));
}

TEST(TwistySequences, ReadsMovesAsPeopleTypeThem) {
  const TwistyPuzzle cube = TwistyPuzzle::load("cube3");
  for (const std::string_view text :
       {"R U2 F'", " R\tU2' F3 ", "R1,U'2, F\u2019", "R\u00A0U2 F\u2032 // a comment", "RU2F`",
        "(R U2) F' # a comment", "(F U2 R')'", "R (U2)1 (F)' D4", "R # a comment\nU2 F'"}) {
    EXPECT_EQ(spelled(cube, text), "R U2 F'") << text;
  }
  EXPECT_EQ(spelled(cube, "((R U)2 F)2'"), "F' U' R' U' R' F' U' R' U' R'");
}

TEST(TwistySequences, RefusesWhatItCannotRead) {
  const TwistyPuzzle cube = TwistyPuzzle::load("cube3");
  const auto reading = [&](const char* text) { return [&, text] { return cube.position(text); }; };
  EXPECT_THAT(reading("R Q U"), Fails(Fault::input, "\"Q\" is not a move"));
  EXPECT_THAT(reading("R''"), Fails(Fault::input, "is not a move"));
  EXPECT_THAT(reading("R 2"), Fails(Fault::input, "\"2\" is not a move"));
  EXPECT_THAT(reading("R99999999999"), Fails(Fault::input, "is not a move"));
  EXPECT_THAT(reading("[R, U]"), Fails(Fault::input, "\"[R\" is not a move"));
  EXPECT_THAT(reading("(R U"), Fails(Fault::input, "opened but not closed"));
  EXPECT_THAT(reading("R U)"), Fails(Fault::input, "closed but not opened"));
  EXPECT_THAT(reading("((R)9999)9999"), Fails(Fault::input, "the sequence is too long"));
  const TwistyPuzzle ring = twisty_from(ring_text("Solved\nEnd\n") + "MoveAlias RT R T");
  EXPECT_THAT([&] { return ring.position("RS"); }, Fails(Fault::input, "\"RS\" is not a move"));
}

TEST(TwistySequences, WritesAScrambleWithAllowedMovesWhereItCan) {
  EXPECT_EQ(spelled(TwistyPuzzle::load("cube3", {TurnMetric::qtm}), "U2 R3"), "U U R'");
  const TwistyPuzzle halves = TwistyPuzzle::load("cube3", {.generators = {"U2", "R"}});
  EXPECT_EQ(spelled(halves, "U2 R'"), "U2 R'");
  EXPECT_EQ(spelled(halves, "U R"), "none");
  const TwistyPuzzle ring = twisty_from(ring_text("Solved\nEnd\nIllegal P 2 1\n"));
  EXPECT_EQ(spelled(ring, "R2"), "R2");
  EXPECT_EQ(spelled(ring, "R R"), "none");
}

TEST(TwistySequences, ChecksASolution) {
  const auto check = [](const TwistyPuzzle& puzzle, const char* scramble, const char* solution) {
    return check_solution(puzzle.named(), puzzle.position(scramble).stickers, solution);
  };
  const TwistyPuzzle cube = TwistyPuzzle::load("cube3", {TurnMetric::qtm, {"U", "R"}});
  const twisty::SolutionCheck right = check(cube, "R U2", "U2 R'");
  EXPECT_TRUE(right.solves);
  EXPECT_EQ(right.length, 2U);
  EXPECT_EQ(right.moves.size(), 3U);
  const twisty::SolutionCheck wrong = check(cube, "R U2", "R' U2");
  EXPECT_FALSE(wrong.solves);
  EXPECT_EQ(wrong.error, "");
  EXPECT_EQ(check(cube, "F R", "R' F'").error, "move 2 (F') is not allowed");
  EXPECT_EQ(check(cube, "R", "Q").error, "\"Q\" is not a move of this puzzle");
  const TwistyPuzzle ring = twisty_from(ring_text("Solved\nEnd\nIllegal P 2 1\n"));
  EXPECT_TRUE(check(ring, "R2", "R R").solves);
  EXPECT_EQ(check(ring, "R2", "R' R'").error, "move 1 (R') leads to an illegal position");
}

}  // namespace
}  // namespace loyd::test
