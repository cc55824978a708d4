// Internal. Boards from Python objects. If the options have a puzzle, they are its positions.
#pragma once

#include <string>
#include <vector>

#include "tools/io/boards/board_reader.hpp"
#include "tools/python/bindings.hpp"

namespace loyd::python {

/// The value's `repr`, shortened for a message.
[[nodiscard]] std::string short_repr(py::handle value);

/// Text in any spelling, a path, or a list or array of tiles or of rows. Throws Fault::input, with
/// `place` in the message, and TypeError for another kind of object.
[[nodiscard]] io::BoardEntry one_entry(py::handle board, const io::ReadOptions& options,
                                       const std::string& place = "board");

/// The text or the path of a file of boards, or anything that yields boards. An item that is not a
/// board gives an entry with an error.
[[nodiscard]] std::vector<io::BoardEntry> all_entries(py::handle boards,
                                                      const io::ReadOptions& options);

/// The moves of a twisty puzzle, from text or from a list of their names. Throws Fault::input.
[[nodiscard]] std::string moves_of(py::handle moves);

/// None is the blank too, and NumPy's loadtxt gives whole numbers as floats. Throws Fault::input.
[[nodiscard]] Tile tile_of(py::handle cell);

/// A goal's name, or a board in any form. In a list, the text "*" is any tile.
[[nodiscard]] Goal goal_of(py::handle goal, std::optional<Size> size);

}  // namespace loyd::python
