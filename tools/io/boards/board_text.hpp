// Internal. Reads boards from plain text, with the titles, sizes and goals around them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "tools/io/boards/board_fields.hpp"
#include "tools/io/boards/board_heading.hpp"
#include "tools/io/boards/board_layout.hpp"

namespace loyd::io {

/// Text is a series of headings and boards. A heading is a goal, a lock, a metric, a size, a number
/// or a title. Each method pops what it reads, even when it throws Fault::input.
class BoardText {
 public:
  /// `size` and `goal` are those that the user gave as options.
  BoardText(LineQueue& lines, std::optional<Size> size, const std::optional<Goal>& goal)
      : lines_(lines), given_size_(size), is_given_goal_partial_(goal && !goal->is_complete()) {}

  /// Reads the first line if it is a heading, and returns whether it was.
  bool read_heading();
  void read_board(ParsedBoard& parsed);
  /// Gives `parsed` the goal, lock and metric that headings state, unless it has its own.
  void apply_headings(ParsedBoard& parsed);
  /// Forgets the title and the other headings that held for one board only.
  void start_entry() { header_ = {}; }
  /// A JSON object counts as a board on one line.
  void note_json_object() {
    ++boards_;
    layout_.note_one_line_request();
  }
  /// At the end of the input, refuses a heading that has no board.
  void check_end(ParsedBoard& parsed);

  /// The size that the options or the headings state for the next board.
  [[nodiscard]] std::optional<Size> stated_size() const;
  [[nodiscard]] bool has_read_board() const { return boards_ > 0; }
  /// Refuses every later board that has no goal of its own, for this reason.
  void refuse_later_boards(std::string reason) { goal_fault_ = std::move(reason); }

 private:
  /// What the lines directly above a board say of it.
  struct BoardHeader {
    std::string title;
    int number = 0;  ///< Alone on its line, it is the side, the number of boards, or an id.
    bool start = false;
    bool positions = false;
    bool cell_of_tile = false;
  };

  bool read_goal(const InputLine& line, const Heading& heading);
  bool read_lock(const InputLine& line);
  /// Whether the goal is known to be partial, so that a board need not have each tile once.
  [[nodiscard]] bool allows_any_numbers() const {
    return is_given_goal_partial_ || (goal_ && !goal_->is_complete());
  }
  bool read_size(const InputLine& line);
  bool read_title(const InputLine& line, const Heading& heading);
  [[nodiscard]] bool may_be_title(const InputLine& line) const;
  Goal take_goal(std::optional<Size> size);
  std::optional<Goal> take_goal_below(std::optional<Size> size);
  void take_moves(ParsedBoard& parsed);
  void check_header(ParsedBoard& parsed, bool is_column);

  LineQueue& lines_;
  std::optional<Size> given_size_;
  bool is_given_goal_partial_;
  BoardLayout layout_{lines_};
  BoardHeader header_;
  std::uint64_t boards_ = 0;      // This count includes the board that is being read.
  std::optional<Size> size_;      // It holds for the boards up to the next size or lone number.
  bool size_is_ordered_ = false;  // "4x2" has the width first, and "4 2" may not.
  bool has_size_lines_ = false;
  std::string metric_;
  std::optional<std::string> lock_;
  std::optional<Goal> goal_;  // It holds for the boards below it.
  std::string goal_fault_;    // Why the goal of the boards below is not known.
  std::uint64_t unused_goal_line_ = 0;
  enum class GoalPlace : std::uint8_t { unknown, above, below } goal_place_ = GoalPlace::unknown;
};

}  // namespace loyd::io
