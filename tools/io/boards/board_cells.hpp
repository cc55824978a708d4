// Internal. Turns a run of cells into a board.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/domains/tiles/board.hpp"
#include "tools/io/boards/board_tokens.hpp"

namespace loyd::io {

/// Drops the empty fields that are padding. An empty field is the blank if nothing else is.
[[nodiscard]] std::vector<Token> without_padding(Tokens cells);

/// Gives the size that the separators between `cells` show. If they show no rows, it is the
/// `stated` size or else a square, provided that the number of cells fits.
[[nodiscard]] std::optional<Size> size_of_cells(Tokens cells, std::optional<Size> stated);

/// Lists the sizes that have this number of cells, as in "4x2 or 2x4".
[[nodiscard]] std::string sizes_with(int cells);

/// Whether `cells` hold the blank and each tile once. The blank may be written as the last number.
[[nodiscard]] bool holds_each_tile_once(Tokens cells);

/// Throws Fault::input if another size was stated.
void check_size(Size size, std::optional<Size> stated);

/// Makes a board or a goal whose rows are known. A star is the blank if nothing else is, and
/// otherwise kAnyTile. The tiles are not checked. Throws Fault::input.
[[nodiscard]] Arrangement board_of_cells(Tokens cells, Size size, std::optional<Size> stated);
/// Makes a board of the size that `size_of_cells` gives. Throws Fault::input.
[[nodiscard]] Arrangement board_of_cells(Tokens cells, std::optional<Size> stated);

}  // namespace loyd::io
