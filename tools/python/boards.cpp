#include "tools/python/boards.hpp"

#include <fmt/core.h>

#include <cmath>
#include <sstream>
#include <utility>

#include "engine/base/input_file.hpp"
#include "tools/io/positions/position_reader.hpp"

namespace loyd::python {
namespace {

[[noreturn]] void throw_bad_board(const std::string& cause) { throw Error(Fault::input, cause); }

bool is_text(py::handle value) {
  return py::isinstance<py::str>(value) || py::isinstance<py::bytes>(value);
}

bool is_list(py::handle value) { return PySequence_Check(value.ptr()) != 0 && !is_text(value); }

bool is_text_or_path(py::handle value) {
  return is_text(value) || (!is_list(value) && py::hasattr(value, "__fspath__"));
}

void check_signals() {
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
}

Size square_of(std::size_t cells) {
  const auto side = static_cast<int>(std::lround(std::sqrt(cells)));
  if (std::cmp_equal(side * side, cells)) return {side, side};
  throw_bad_board(fmt::format("{} tiles make no square; give rows, or size=\"WxH\"", cells));
}

Tile number_or_star(py::handle cell) {
  return py::isinstance<py::str>(cell) && cell.cast<std::string>() == "*" ? kAnyTile
                                                                          : tile_of(cell);
}

Arrangement arrangement_of(py::handle given, std::optional<Size> size,
                           Tile (*number_of)(py::handle)) {
  constexpr std::size_t kMaxCells = std::size_t{Size::kMaxSide} * Size::kMaxSide;
  const auto check_length = [](py::handle list, std::size_t most) {
    if (py::len(list) > most) throw_bad_board(fmt::format("a side is at most {}", Size::kMaxSide));
  };
  check_length(given, kMaxCells);
  const bool array = PyObject_CheckBuffer(given.ptr()) != 0 && py::hasattr(given, "tolist");
  const py::list items = array ? given.attr("tolist")() : py::reinterpret_borrow<py::object>(given);
  std::vector<Tile> tiles;
  if (items.empty() || !is_list(items[0])) {
    tiles.reserve(items.size());
    for (const py::handle cell : items) tiles.push_back(number_of(cell));
    const Size flat = size ? *size : square_of(tiles.size());
    return {flat, std::move(tiles)};
  }
  check_length(items[0], Size::kMaxSide);
  const Size rows{static_cast<int>(py::len(items[0])), static_cast<int>(items.size())};
  rows.check();
  for (int number = 1; const py::handle row : items) {
    if (!is_list(row) || std::cmp_not_equal(py::len(row), rows.width)) {
      throw_bad_board(
          fmt::format("row {} is {}, and row 1 has {} cells", number, short_repr(row), rows.width));
    }
    for (const py::handle cell : row) tiles.push_back(number_of(cell));
    ++number;
  }
  if (size && *size != rows) {
    throw_bad_board(fmt::format("the board is {}, not {}", rows.to_string(), size->to_string()));
  }
  return {rows, std::move(tiles)};
}

/// The values of a rule set's state, which are names or numbers, with spaces between them.
std::string values_of(py::handle values) {
  std::string text;
  for (const py::handle value : values) text += std::string(py::str(value)) + ' ';
  return text;
}

std::vector<io::BoardEntry> read_entries(py::handle source, const io::ReadOptions& options,
                                         std::string name) {
  std::istringstream text;
  std::ifstream file;
  if (is_text(source)) {
    text.str(source.cast<std::string>());
  } else {
    file =
        open_input(name = py::module_::import("os").attr("fsencode")(source).cast<std::string>());
  }
  std::vector<io::BoardEntry> entries;
  io::for_each_entry(file.is_open() ? static_cast<std::istream&>(file) : text, name, options,
                     [&](io::BoardEntry entry, std::uint64_t /*bytes*/) {
                       entries.push_back(std::move(entry));
                       check_signals();
                       return true;
                     });
  if (entries.empty()) {
    const std::string_view noun = io::problem_noun(options.puzzle);
    throw_bad_board(is_text(source) ? fmt::format("{} holds no {}; name a file with a pathlib.Path",
                                                  short_repr(source), noun)
                                    : fmt::format("{} holds no {}", name, noun));
  }
  return entries;
}

io::BoardEntry entry_of(py::handle board, const io::ReadOptions& options,
                        const std::string& place) {
  io::BoardEntry entry = options.empty_entry();
  entry.place = place;
  try {
    const std::string_view noun = io::problem_noun(options.puzzle);
    if (options.puzzle && options.puzzle->rule_set() != nullptr && is_list(board)) {
      entry.position = options.puzzle->rule_set()->state(values_of(board));
      return entry;
    }
    if (options.puzzle && options.puzzle->twisty() != nullptr &&
        (is_list(board) || (is_text(board) && py::len(board) == 0))) {
      entry.position = options.puzzle->twisty()->position(moves_of(board));
      return entry;
    }
    if (is_text_or_path(board)) {
      std::vector<io::BoardEntry> read = read_entries(board, options, place);
      if (read.size() == 1 || !read[0].has_problem()) return std::move(read[0]);
      throw_bad_board(fmt::format("it holds more than one {}", noun));
    }
    if (!is_list(board)) throw_bad_board(fmt::format("{} is not a {}", short_repr(board), noun));
    entry.board = io::board_for(arrangement_of(board, options.size, tile_of), entry.goal);
  } catch (const Error& error) {
    if (error.fault() != Fault::input) throw;
    entry.error = error.what();
  }
  return entry;
}

}  // namespace

Tile tile_of(py::handle cell) {
  if (cell.is_none()) return 0;
  const double number = PyFloat_AsDouble(cell.ptr());
  if (number >= 0 && number < kAnyTile && number == std::floor(number)) {
    return static_cast<Tile>(number);
  }
  PyErr_Clear();
  throw_bad_board(
      fmt::format("{} is {}not a tile's number", short_repr(cell), is_text(cell) ? "text, " : ""));
}

Goal goal_of(py::handle goal, std::optional<Size> size) {
  if (is_text(goal)) return io::parse_goal(goal.cast<std::string>(), size);
  if (!is_list(goal)) return *one_entry(goal, {.size = size}, "goal").board;
  try {
    return Goal(arrangement_of(goal, size, number_or_star));
  } catch (const Error& error) {
    throw_bad_board(fmt::format("goal: {}", error.what()));
  }
}

std::string moves_of(py::handle moves) {
  if (is_text(moves)) return moves.cast<std::string>();
  std::string text;
  for (const py::handle move : moves) {
    if (!is_text(move)) throw_bad_board(short_repr(move) + " is not the name of a move");
    text += move.cast<std::string>() + ' ';
  }
  return text;
}

std::string short_repr(py::handle value) {
  return py::module_::import("reprlib").attr("repr")(value).cast<std::string>();
}

io::BoardEntry one_entry(py::handle board, const io::ReadOptions& options,
                         const std::string& place) {
  if (!is_list(board) && !is_text_or_path(board)) {
    throw py::type_error(
        fmt::format("a {} is text, a list or an array, not {}", place, short_repr(board)));
  }
  io::BoardEntry entry = entry_of(board, options, place);
  if (!entry.has_problem()) throw_bad_board(entry.place + ": " + entry.error);
  if (entry.id.empty()) entry.id = '1';
  return entry;
}

std::vector<io::BoardEntry> all_entries(py::handle boards, const io::ReadOptions& options) {
  std::vector<io::BoardEntry> entries;
  if (is_text_or_path(boards)) {
    entries = read_entries(boards, options, "boards");
  } else {
    for (const py::handle board : boards) {
      entries.push_back(entry_of(board, options, fmt::format("boards[{}]", entries.size())));
      check_signals();
    }
  }
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (entries[i].id.empty()) entries[i].id = std::to_string(i + 1);
  }
  return entries;
}

}  // namespace loyd::python
