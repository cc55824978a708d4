#include "engine/domains/twisty/definition/start_reader.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>

#include "engine/domains/twisty/definition/sequences.hpp"
#include "tests/support/twisty_texts.hpp"

namespace loyd::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::vector<twisty::Start> twisty_starts(const TwistyPuzzle& puzzle, const std::string& text) {
  twisty::StartReader reader(puzzle);
  std::vector<twisty::Start> starts;
  std::istringstream in(text);
  for (std::string line; std::getline(in, line);) {
    for (twisty::Start& start : reader.feed(line)) starts.push_back(std::move(start));
  }
  for (twisty::Start& start : reader.finish()) starts.push_back(std::move(start));
  return starts;
}

/// Each start as "LINE ID: ERROR".
std::vector<std::string> start_summaries(const std::vector<twisty::Start>& starts) {
  std::vector<std::string> summaries;
  summaries.reserve(starts.size());
  for (const twisty::Start& start : starts) {
    summaries.push_back(fmt::format("{} {}: {}", start.line, start.id, start.error));
  }
  return summaries;
}

TwistyPuzzle plain_ring() { return twisty_from(ring_text("Solved\nEnd\n")); }

TEST(TwistyStarts, ReadsOneSequenceALine) {
  const TwistyPuzzle cube = TwistyPuzzle::load("cube3");
  const auto starts =
      twisty_starts(cube, "\xEF\xBB\xBF# mine\r\nR U\r\n\r\nR Q\r\n7. F2\rD\nScramble a\n");
  EXPECT_THAT(start_summaries(starts),
              ElementsAre("2 : ", "4 : \"Q\" is not a move of this puzzle", "5 7: ", "6 : ",
                          StartsWith("7 : Scramble cannot follow move sequences")));
  EXPECT_EQ(starts.at(0).position.stickers, cube.position("R U").stickers);
  EXPECT_EQ(starts.at(2).position.stickers, cube.position("F2").stickers);
}

TEST(TwistyStarts, GivesABlockAsSoonAsItEnds) {
  twisty::StartReader reader(plain_ring());
  EXPECT_TRUE(reader.feed("ScrambleAlg a").empty());
  EXPECT_TRUE(reader.feed("R").empty());
  EXPECT_EQ(reader.feed("End").size(), 1U);
  EXPECT_TRUE(reader.finish().empty());
}

TEST(TwistyStarts, EveryKindOfBlockGivesTheSamePosition) {
  const TwistyPuzzle ring = plain_ring();
  const auto starts = twisty_starts(ring,
                                    "Scramble first one\r\nP\n4 1 2 3\n0 1 0 0\nEnd\n"
                                    "ScrambleState #2\nP\n3 0 1 2\n0 1 0 0\nEnd\n"
                                    "ScrambleAlg\nT\nR End\nScramble nothing\nEnd\n");
  ASSERT_THAT(start_summaries(starts),
              ElementsAre("1 first one: ", "6 #2: ", "11 : ", "14 nothing: "));
  for (std::size_t i = 0; i < starts.size(); ++i) {
    EXPECT_EQ(starts[i].position.stickers, ring.position(i < 3 ? "T R" : "").stickers);
    EXPECT_FALSE(starts[i].puzzle);
  }
}

TEST(TwistyStarts, ABadBlockDoesNotStopTheOthers) {
  const auto starts = twisty_starts(plain_ring(),
                                    "Scramble short\nP\n1 2 3\n0 0 0 0\nEnd\n"
                                    "Scramble twice\nP\n1 2 2 4\nEnd\n"
                                    "Scramble alien\nP\n1 2 3 5\nEnd\n"
                                    "Scramble open\nP\n1 2 3 4\n"
                                    "ScrambleAlg typo\nQ\nR\nEnd\n"
                                    "Scrambel lost\nP\n1 2 3 4\nEnd\n"
                                    "CPOS 0123\nScrambleAlg good\nR\nEnd\nScramble cut\n");
  EXPECT_THAT(start_summaries(starts),
              ElementsAre(StartsWith("3 short: this row has 3 entries"),
                          StartsWith("6 twice: entry 3 of P repeats a piece"),
                          StartsWith("10 alien: entry 4 of P is not a piece"),
                          "14 open: this block has no End", StartsWith("18 typo: \"Q\" is not"),
                          StartsWith("21 : \"Scrambel\" is not a command"),
                          StartsWith("25 : loyd does not support CPOS"),
                          "26 good: ", "29 cut: this block has no End"));
}

TEST(TwistyStarts, QuestionMarksChangeTheGoalOfOneStart) {
  const auto solves = [](const std::string& rows, std::string_view solution) {
    const auto starts = twisty_starts(plain_ring(), "Scramble a\nP\n" + rows + "\nEnd");
    EXPECT_EQ(starts.at(0).error, "");
    return check_solution(starts[0].puzzle.value().named(), starts[0].position.stickers, solution)
        .solves;
  };
  EXPECT_TRUE(solves("? ? 3 4", "S"));
  EXPECT_FALSE(solves("? ? 3 4", "T"));
  EXPECT_TRUE(solves("? ? 3 4\n? ? 0 0", "T"));
  // The marks belong to slots, so piece 1 must still go home.
  EXPECT_FALSE(solves("2 ?1 ?4 ?3", ""));
  EXPECT_TRUE(solves("2 ?1 ?4 ?3", "S"));
  EXPECT_TRUE(solves("2 1 3 4\n0 ?0 0 0", "T S"));
  EXPECT_FALSE(solves("2 1 3 4\n0 ?0 0 0", "S T"));
  // No goal by slots fits this start, so the pieces that it does not show are ignored.
  EXPECT_TRUE(solves("? 1 ? ?\n? 1 ? ?", "R' T'"));
  EXPECT_FALSE(solves("? 1 ? ?\n? 1 ? ?", "R'"));
}

TEST(TwistyStarts, IgnoreAppliesToSequencesButBlocksMustMarkWhatTheyIgnore) {
  const TwistyPuzzle ring = twisty_from(ring_text("Solved\nEnd\nIgnore\nP\n1 1 0 0\nEnd\n"));
  EXPECT_EQ(ring.position("S").stickers, ring.structure()->solved());
  const twisty::Start start = twisty_starts(ring, "ScrambleAlg a\nS\nEnd").at(0);
  EXPECT_EQ(start.puzzle.value().structure()->digest(), plain_ring().structure()->digest());
  EXPECT_THAT(start.notes, ElementsAre(HasSubstr("Ignore has no effect")));
}

TEST(TwistyStarts, FollowsOrReportsTheSettingsOfKsolve) {
  const auto starts = twisty_starts(plain_ring(),
                                    "Slack 2\nQTM\nScrambleAlg a\nR2\nEnd\n"
                                    "HTM\nMaxDepth 3\nRandomScramble b\nEnd\n"
                                    "MoveLimits\nR 1\nEnd\nScramble c\nEnd\n"
                                    "MoveLimits\nEnd\nScramble d\nEnd\n");
  ASSERT_THAT(start_summaries(starts),
              ElementsAre("3 a: ", "8 b: ", "13 c: loyd does not support the MoveLimits of line 10",
                          "17 d: "));
  EXPECT_EQ(starts[0].puzzle.value().rules().metric, TurnMetric::qtm);
  EXPECT_EQ(starts[0].position.scramble.value().size(), 2U);
  EXPECT_THAT(starts[0].notes, ElementsAre(StartsWith("Slack in line 1 has no effect")));
  EXPECT_FALSE(starts[1].puzzle);
  EXPECT_THAT(starts[1].notes, ElementsAre(StartsWith("MaxDepth in line 7 has no effect")));
  const auto ring = plain_ring().structure();
  EXPECT_TRUE(ring->solves(ring->state_of(starts[1].position.stickers).value(),
                           ring->reversed(starts[1].position.scramble.value())));
}

TEST(TwistyStarts, ReadsBackWhatTheWriterWrites) {
  for (const std::string goal :
       {"Solved\nEnd\n", "Solved\nP\n9 4 9 4\n2 0 1 1\nEnd\n", "Solved\nP\n? 2 ? 1\n? 0 ? ?\nEnd\n",
        "Solved\nP\n1 2 3 4\n1 2 0 0\nEnd\nIgnore\nP\n1 1 0 0\n0 0 1 0\nEnd\n"}) {
    const TwistyPuzzle ring = twisty_from(ring_text(goal));
    for (const std::string_view moves : {"", "R", "T R2 S T' R T"}) {
      const twisty::Start start = twisty_starts(ring, block_after(ring, moves)).at(0);
      EXPECT_EQ(start.error, "");
      EXPECT_FALSE(start.puzzle);
      EXPECT_EQ(start.position.stickers, ring.position(moves).stickers) << goal << moves;
    }
  }
}

}  // namespace
}  // namespace loyd::test
