#include "engine/domains/twisty/definition/definition.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "tests/support/faults.hpp"
#include "tests/support/twisty_texts.hpp"

namespace loyd::test {
namespace {

using testing::ElementsAre;

/// A definition of one move with cycles of these lengths.
std::string cycles_text(const std::vector<int>& lengths) {
  std::vector<int> row;
  for (const int length : lengths) {
    const int first = static_cast<int>(row.size()) + 1;
    for (int i = 1; i <= length; ++i) row.push_back(first + i % length);
  }
  return fmt::format("Set P {} 1\nSolved\nEnd\nMove A\nP\n{}\nEnd\n", row.size(),
                     fmt::join(row, " "));
}

TEST(TwistyDefinition, BothKindsOfMoveAgreeWithMovingPiecesOneByOne) {
  constexpr int kPieces = 6;
  constexpr int kSides = 5;
  std::mt19937 random(1);
  for (int trial = 0; trial < 20; ++trial) {
    std::vector<int> source(kPieces);
    std::iota(source.begin(), source.end(), 0);
    std::ranges::shuffle(source, random);
    std::vector<int> from_1;
    std::vector<int> by_source(kPieces);
    std::vector<int> by_target;
    for (const int slot : source) {
      from_1.push_back(slot + 1);
      by_target.push_back(by_source[slot] = 1 + random() % (kSides - 1));
    }
    const TwistyPuzzle puzzle = twisty_from(fmt::format(
        "Set P 6 5\nSolved\nEnd\nMove A\nP\n{}\n{}\nEnd\nMoveTransformation B\nP\n{}\n{}\nEnd",
        fmt::join(from_1, " "), fmt::join(by_source, " "), fmt::join(source, " "),
        fmt::join(by_target, " ")));
    std::vector<int> pieces;
    std::vector<int> twists;
    for (const int slot : source) {
      pieces.push_back(source[slot] + 1);
      twists.push_back((by_source[source[slot]] + by_source[slot]) % kSides);
    }
    EXPECT_EQ(block_after(puzzle, "A B"),
              fmt::format("Scramble s\nP\n{}\n{}\nEnd\n", fmt::join(pieces, " "),
                          fmt::join(twists, " ")));
  }
}

TEST(TwistyDefinition, NamesPowersAndFollowsTheRules) {
  const std::string five = cycles_text({5});
  EXPECT_THAT(twisty_from(five).move_names(), ElementsAre("A", "A2", "A2'", "A'"));
  EXPECT_THAT(twisty_from(five, {TurnMetric::qtm}).move_names(), ElementsAre("A", "A'"));
  const std::string six = cycles_text({6});
  EXPECT_THAT(twisty_from(six, {.generators = {"A2"}}).move_names(), ElementsAre("A2", "A2'"));
  EXPECT_THAT(TwistyPuzzle::load("cube3", {TurnMetric::qtm, {"F2", "U'"}}).move_names(),
              ElementsAre("U", "U'", "F2"));
  EXPECT_THAT([&] { return twisty_from(six, {.generators = {"B"}}); },
              Fails(Fault::input, "among the generators, \"B\" is not a move"));
}

TEST(TwistyDefinition, SearchesSequencesButNotAliasesRotationsOrRepeatedMoves) {
  const std::string text =
      "Set P 4 1\nSolved\nEnd\nMoveSequence R Fv L Fv\nMoveAlias T L R\nMove L\nP\n2 1 3 4\nEnd\n"
      "Move Fv\nP\n4 3 2 1\nEnd\nMove Same\nP\n2 1 3 4\nEnd\nMove Idle\nEnd\n";
  const TwistyPuzzle puzzle = twisty_from(text);
  EXPECT_THAT(puzzle.move_names(), ElementsAre("R", "L"));
  EXPECT_EQ(block_after(puzzle, "T"), "Scramble s\nP\n2 1 4 3\nEnd\n");
  EXPECT_EQ(block_after(puzzle, "Fv"), "Scramble s\nP\n4 3 2 1\nEnd\n");
  EXPECT_FALSE(puzzle.position("Fv").scramble);
  EXPECT_THAT(puzzle.names_of(*puzzle.position("Same Idle").scramble), ElementsAre("L"));
  EXPECT_THAT(twisty_from(text, {.generators = {"Fv,L"}}).move_names(), ElementsAre("L", "Fv"));
}

TEST(TwistyDefinition, IdenticalAndIgnoredPiecesGiveTheCountsOfCombinatorics) {
  const auto states = [](const std::string& goal) {
    const std::vector<std::size_t> layers = twisty_layers(twisty_from(ring_text(goal)));
    return std::accumulate(layers.begin(), layers.end(), std::size_t{0});
  };
  EXPECT_EQ(states("Solved\nEnd\n"), 24U * 81);
  EXPECT_EQ(states("Solved\nP\n7 7 30 30\nEnd\n"), 6U * 81);
  EXPECT_EQ(states("StartState\nP\n0 1 2 3\n? 0 ? 1\nEnd\n"), 24U * 9);
  EXPECT_EQ(states("Solved\nP\n1 ? ? ?\n0 ? ? ?\nEnd\n"), 4U * 3);
  EXPECT_EQ(states("Solved\nEnd\nIgnore\nP\n0 0 1 1\nEnd\n"), 12U * 81);
  EXPECT_EQ(states("Solved\nEnd\nIgnore\nP\n0 0 1 1\n1 0 1 1\nEnd\n"), 12U * 3);
  EXPECT_EQ(states("Solved\nEnd\nIllegal P 3 1\n"), 18U * 81);
}

TEST(TwistyDefinition, ReadsTextAsEditorsSaveIt) {
  const std::uint64_t digest = twisty_from(cycles_text({4})).structure()->digest();
  for (const std::string text : {
           "\xEF\xBB\xBFSet P 4 1\r\nSolved\r\nEnd\r\n\r\nMove A\r\nP\r\n2 3 4 1\r\nEnd",
           "Set P 4 1\rSolved\rEnd\rMove A\rP\r2 3 4 1\rEnd\r",
           "# K\xE5re\nSet\tP\t4\t1 # a ring\nMove A\n  P 2 3\n4\u00A01 End\nSolved\nEnd\n",
       }) {
    EXPECT_EQ(twisty_from(text).structure()->digest(), digest) << text;
  }
}

TEST(TwistyDefinition, AcceptsForbiddenMovesOnlyWhereTheyChangeNoLength) {
  const std::string text = ring_text("Solved\nEnd\n") + "Move W\nP\n1 2 4 3\nEnd\n";
  EXPECT_EQ(twisty_from(text + "ForbiddenPairs\nS W\nEnd\nForbiddenGroups\nR R2 R'\nEnd\n"
                               "ParallelMoves\nS W\nEnd\n")
                .structure()
                ->digest(),
            twisty_from(text).structure()->digest());
  for (const std::string lines :
       {"ForbiddenPairs\nS R", "ForbiddenPairs\nS W\nW S", "ForbiddenGroups\nS W"}) {
    EXPECT_THAT([&] { return twisty_from(text + lines + "\nEnd\n"); },
                Fails(Fault::input, "does not support " + lines.substr(0, 14)));
  }
}

TEST(TwistyDefinition, AnErrorGivesItsLineAndCause) {
  const std::string head = "Set P 3 2\nSolved\nEnd\n";
  const std::string move = "Move A\nP\n2 3 1\nEnd\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "text: the definition has no Set"},
      {"Set P 3 2\n" + move, "text: the definition has no Solved"},
      {head, "text: the definition has no Move"},
      {head + "Move x\nP\n2 3 1\nEnd", "text: no allowed move changes"},
      {std::string("S\0e\0", 4), "text: it holds a zero byte"},
      {"\n# a\nSett\x1b P", "line 3: \"Sett\\x1b\" is not a command"},
      {"Set P 3", "line 1: expected Set NAME PIECES ORIENTATIONS"},
      {"Set P 3 0", "line 1: the number of orientations must be from 1"},
      {"Set P 99999999999 1", "line 1: the number of pieces must be from 1 to 4096"},
      {"Set P 2000 2\nSet Q 97 1", "line 2: pieces times orientations come to 4097"},
      {"Set P 3 2\nSet P 3 2", "line 2: the set P is already defined"},
      {head + "Set Q 1 1", "line 4: every Set must come before"},
      {head + "Solved\nEnd", "line 4: line 2 already gives"},
      {head + "Move A\nP\n2 3 1\n", "line 4: this Move block has no End"},
      {head + "Move B\nP\n2 3 1\n" + move, "line 4: this Move block has no End"},
      {head + "Move A\nQ", "line 5: \"Q\" is not the name of a set"},
      {head + "Move A\n1 2 3", "line 5: the name of a set must come before"},
      {head + "Move A\nP\nEnd", "line 5: the set P has no row"},
      {head + "Move A\nP\n2 1\n0 0 0\nEnd", "line 6: this row has 2 entries, but the set P has 3"},
      {head + "Move A\nP\n2 1 3 4\nEnd", "line 6: this row has 4 entries"},
      {head + "Move A\nP\n2 2 1\nEnd", "line 6: a move must be a permutation"},
      {head + "Move A\nP\n1 2 0\nEnd", "line 6: \"0\" in the pieces of P is not a number from 1"},
      {head + "Move A\nP\n2 3 1\n0 ? 0\nEnd", "line 7: \"?\" in the orientations of P"},
      {head + "Move A\nP\n2 3 1\n0 2 0\nEnd", "line 7: \"2\" in the orientations of P"},
      {head + "Move A\nP\n2 3 1\n0 0 0\n0 0 0", "line 8: the set P already has its two rows"},
      {head + "Move A\nP\n2 3 1\nP", "line 7: the set P appears twice"},
      {head + move + move, "line 8: the move A is already defined in line 4"},
      {head + move + "Move A'\nP\n2 1 3\nEnd", "line 8: A' would name both a power of A"},
      {head + move + "MoveSequence B A C", "line 8: \"C\" is not a move"},
      {head + move + "MoveAlias B C\nMoveAlias C B", "line 8: the move B depends on a sequence"},
      {head + "Illegal P 4 1", "line 4: the slot must be from 1 to 3"},
      {head + "Illegal P 1 4", "line 4: the set P has no piece 4"},
      {head + "Illegal P 1 1", "line 4: this makes the solved position illegal"},
      {head + "Block\nP\n1 2\nEnd", "line 4: loyd does not support Block"},
      {head + move + "Ignore\nP\n1 1 0\n1 0 0\nEnd", "line 8: loyd cannot ignore the orientations"},
      {head + move + "Ignore\nP\n1 1 0\nEnd\nIllegal P 3 1", "line 8: loyd cannot ignore a piece"},
      {"Set P 3 2\nSolved\nP\n1 1 2\n0 ? 0\nEnd\n" + move, "line 2: loyd cannot ignore the orient"},
      {"Set P 3 2\nSolved\nP\n1 1 2\nEnd\nIgnore\nP\n0 1 1\nEnd\n" + move,
       "line 6: loyd cannot ignore only some of the identical pieces"},
  };
  for (const auto& text_and_message : cases) {
    EXPECT_THAT([&] { return twisty_from(text_and_message.first); },
                Fails(Fault::input, text_and_message.second));
  }
  EXPECT_THAT([] { return TwistyPuzzle::load("cube 3"); },
              Fails(Fault::input, "neither a file nor a built-in puzzle (cube2, cube3"));
}

TEST(TwistyDefinition, KeepsItsLimits) {
  EXPECT_EQ(twisty_from(cycles_text({256})).move_names().size(), twisty::kMaxMoves);
  EXPECT_THAT([] { return twisty_from(cycles_text({257})); },
              Fails(Fault::input, "line 4: with the powers of A, there are more than the limit"));
  EXPECT_EQ(twisty_from(cycles_text({4096}), {TurnMetric::qtm}).structure()->points(), 4096U);
  const std::string huge = cycles_text({101, 103, 107, 109, 113, 127, 131, 137, 139, 149, 151});
  EXPECT_THAT([&] { return twisty_from(huge, {TurnMetric::qtm}); },
              Fails(Fault::input, "line 4: the order of the move A is above the limit"));
}

}  // namespace
}  // namespace loyd::test
