// Internal. Reads boards as people type and save them. docs/input.md gives the rules.
#pragma once

#include <cstdint>
#include <functional>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "tools/io/boards/board_csv.hpp"
#include "tools/io/boards/board_json.hpp"
#include "tools/io/boards/board_text.hpp"
#include "tools/solver/problem.hpp"

namespace loyd::io {

/// One board or position of the input, or the reason why a part of the input is neither.
struct BoardEntry {
  std::string id;     ///< It is empty unless the input gives one.
  std::string place;  ///< As in "FILE, line 3".
  std::optional<Board> board;
  Goal goal;  ///< It is the goal that the options or the input state, or else the default.
  Metric metric = Metric::stm;  ///< It is found in the same way.
  std::string error;            ///< Why there is no board.
  RequestFields request = {};
  /// An entry with a puzzle has a position in place of the board, the goal and the metric.
  solver::DefinedPuzzle puzzle = {};
  std::optional<solver::AnyPosition> position = {};
  std::vector<Tile> lock = {};  ///< It is found as the goal is.
  std::optional<WrittenMoves> moves = {};

  /// Sets the goal, the lock and the metric of the options.
  void apply_to(SolveOptions& options) const {
    options.goal = goal;
    options.lock = lock;
    options.metric = metric;
  }

  [[nodiscard]] bool has_problem() const { return board || position; }
  /// The entry must have a problem.
  [[nodiscard]] solver::Problem problem() const {
    if (board) return *board;
    return solver::problem_of(*puzzle, *position);
  }
};

/// What messages and results call a problem.
[[nodiscard]] inline std::string_view problem_noun(const solver::DefinedPuzzle& puzzle) {
  if (!puzzle) return "board";
  return puzzle->twisty() != nullptr ? "position" : "state";
}

/// A board is refused if its input disagrees with the size, goal, lock or metric given here.
struct ReadOptions {
  std::optional<Size> size = {};
  std::optional<Goal> goal = {};
  std::optional<Metric> metric = {};
  /// Set this for a pipe or a terminal. A one-line board is then given without reading the next
  /// line, and a grid ends at an empty line.
  bool streamed = false;
  /// If this is set, the input holds positions of this puzzle, for a PositionReader.
  solver::DefinedPuzzle puzzle = {};
  std::function<void(const std::string&)> on_note = {};  ///< It gets remarks on the input.
  std::optional<std::vector<Tile>> lock = {};
  bool reads_moves = false;  ///< Each board may come with its moves.

  [[nodiscard]] BoardEntry empty_entry() const {
    return {{},
            {},
            {},
            goal.value_or(Goal()),
            metric.value_or(Metric::stm),
            {},
            {},
            puzzle,
            {},
            lock.value_or(std::vector<Tile>())};
  }
};

/// Decides before the first board whether the input is a table, and hands it to the CSV parser if
/// so. Any other input is text, in which JSON objects may stand as boards. The reader holds a
/// bounded number of lines. A fault gives an entry with an error, and reading goes on after it.
class BoardReader {
 public:
  BoardReader(std::istream& in, const std::string& name, ReadOptions options = {})
      : name_(name), options_(std::move(options)), file_(in, name, options_.streamed) {}

  std::optional<BoardEntry> next();
  [[nodiscard]] std::uint64_t bytes_read() const { return file_.bytes_read(); }
  /// Reads all the input as one goal. Throws Fault::input.
  [[nodiscard]] Goal read_goal();

 private:
  bool parse_next(ParsedBoard& parsed);
  bool read_table_header(const InputLine& line);
  void check_against_options(const ParsedBoard& parsed) const;

  std::string name_;
  ReadOptions options_;
  text::TextFile file_;
  LineQueue lines_{file_, options_.reads_moves};
  BoardText text_{lines_, options_.size, options_.goal};
  std::optional<BoardCsv> csv_;    // Once it is set, it reads the rest of the input.
  std::optional<BoardJson> json_;  // It is set while a line's objects are being read.
};

/// Makes a board that has the tiles which the goal needs. Throws Fault::input, naming a tile.
[[nodiscard]] Board board_for(Arrangement shown, const Goal& goal);

/// Reads the one board in `text`. Throws Fault::input.
[[nodiscard]] Board parse_board(std::string_view text, std::optional<Size> size = {});

/// Reads a goal's name, or its cells in any form that a board may have. Throws Fault::input, with a
/// message in which `subject` is followed by the forms of a goal.
[[nodiscard]] Goal parse_goal(std::string_view text, std::optional<Size> size = {},
                              std::string_view subject = "--goal takes");

}  // namespace loyd::io
