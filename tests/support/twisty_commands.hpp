// A fixture for commands that take --puzzle, and a puzzle that is small enough to solve by eye.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "tests/support/program.hpp"

namespace loyd::test {

// Two swaps of three pieces. The six positions form a ring, on which A B A is opposite the goal.
// No move changes the set SPARE.
inline constexpr std::string_view kHexagon =
    "Name Hexagon\nSet P 3 1\nSet SPARE 2 1\n"
    "Solved\nP\n1 2 3\nSPARE\n1 2\nEnd\n"
    "Move A\nP\n2 1 3\nEnd\n"
    "Move B\nP\n1 3 2\nEnd\n";
inline constexpr std::string_view kHexagonUnsolvable = "Scramble odd\nP\n1 2 3\nSPARE\n2 1\nEnd\n";

// The optimal solution of this 3x3x3 cube has 7 moves. Without tables, that takes a second or less.
inline constexpr const char* kSevenMoves = "R U2 F' L D B2 R'";

class TwistyCommand : public testing::Test {
 protected:
  /// Adds the puzzle, and a table folder that the runs of one test share.
  [[nodiscard]] Arguments on(const std::string& puzzle, Arguments arguments) const {
    arguments.insert(arguments.end(), {"--puzzle", puzzle});
    if (arguments[0] != "layers") arguments.insert(arguments.end(), {"--table-dir", tables_});
    return arguments;
  }
  [[nodiscard]] Outcome run_on(const std::string& puzzle, const Arguments& arguments,
                               std::string_view input = {}) const {
    return run_loyd(on(puzzle, arguments), input);
  }

  Scratch scratch_;
  std::string tables_ = scratch_ / "tables";
  std::string hexagon_ = scratch_.file("hexagon.tws", kHexagon);
};

/// One field of each record.
inline nlohmann::json field_of_each(const Outcome& outcome, const char* name) {
  nlohmann::json values = nlohmann::json::array();
  for (nlohmann::json& record : outcome.records()) values.push_back(record[name]);
  return values;
}

}  // namespace loyd::test
