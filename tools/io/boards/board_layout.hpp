// Internal. Finds the lines of the next board of a text input: a line, a grid or a column.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "tools/io/boards/line_queue.hpp"
#include "tools/io/boards/one_line_board.hpp"

namespace loyd::io {

/// Remembers the layout of the input's earlier boards. Once a stream has had a board on one line,
/// each of its lines is a request, and no later line is waited for.
class BoardLayout {
 public:
  explicit BoardLayout(LineQueue& lines) : lines_(lines) {}

  /// Pops one line at least, even when it throws Fault::input. Sets `id` if the board has one. With
  /// `any_numbers`, the tiles say nothing of where the board begins and ends.
  Arrangement take(std::optional<Size> stated, std::string& id, bool any_numbers);

  /// Whether the first line starts a grid that holds each tile once.
  [[nodiscard]] bool at_grid();
  /// Whether the first line starts a column of cells or of packed rows.
  [[nodiscard]] bool at_column();
  /// Whether the last board stood on one line.
  [[nodiscard]] bool is_one_line() const { return one_line_; }
  /// Whether each line must be answered without reading the next.
  [[nodiscard]] bool is_serving() const { return one_line_ && lines_.streamed(); }

  void note_one_line_request() { one_line_ = true; }

 private:
  std::size_t height_of_board(std::optional<Size> stated, bool any_numbers);
  Arrangement take_line(std::optional<Size> stated, std::string& id, bool any_numbers);

  LineQueue& lines_;
  bool one_line_ = false;
  std::optional<LineLayout> line_layout_;
  Size last_grid_;
};

}  // namespace loyd::io
