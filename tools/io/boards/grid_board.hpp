// Internal. Reads a board that is written with a row on each line.
#pragma once

#include <optional>
#include <vector>

#include "tools/io/boards/line_queue.hpp"

namespace loyd::io {

/// `lines` are two rows or more. Throws Fault::input.
[[nodiscard]] Arrangement board_of_rows(const std::vector<InputLine>& lines,
                                        std::optional<Size> stated);

}  // namespace loyd::io
