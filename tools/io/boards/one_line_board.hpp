// Internal. Reads a board that is written on one line, perhaps between an id and a length.
#pragma once

#include <optional>
#include <string>

#include "tools/io/boards/board_line.hpp"

namespace loyd::io {

/// Where a board stands among the numbers of its line.
struct LineLayout {
  int before = 0;  ///< The numbers before the board, such as an id.
  int cells = 0;
  int after = 0;  ///< The numbers after it, such as a length.
};

/// Gives the layout of `line` if only one fits it.
[[nodiscard]] std::optional<LineLayout> only_layout(const BoardLine& line,
                                                    std::optional<Size> stated);

/// `usual` is the layout of the input's other lines. It is followed where the line fits it, and is
/// then updated. Sets `id` if the line has one, even when it throws Fault::input.
/// With `any_numbers`, all the numbers are the board if their count and separators allow that.
Arrangement read_one_line(const BoardLine& line, std::optional<Size> stated,
                          std::optional<LineLayout>& usual, std::string& id, bool any_numbers);

}  // namespace loyd::io
