// Internal. Finds the moves that a file of solves gives with a board. `move_reader.hpp` plays them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "tools/io/boards/board_line.hpp"
#include "tools/solver/moves.hpp"

namespace loyd::io {

struct WrittenMoves {
  std::string text;
  std::optional<Notation> notation = {};
};

/// The moves in the fields of a table or a JSON object, if they hold any. Throws Fault::input for
/// an unknown notation.
[[nodiscard]] std::optional<WrittenMoves> moves_in_fields(const std::string& moves,
                                                          std::string_view notation);

/// The end of a line of text, from its moves or their label on.
struct MovesInLine {
  std::size_t offset = 0;  ///< It is an offset into the text of the BoardLine.
  std::string moves;       ///< It is empty for a remark such as "Moves: 52" or "Time: 9.81".
};

[[nodiscard]] std::optional<MovesInLine> find_moves(const BoardLine& line);

}  // namespace loyd::io
