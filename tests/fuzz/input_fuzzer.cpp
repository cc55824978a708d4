// A libFuzzer target for the readers of boards and moves. docs/contributing.md says how to run it.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <sstream>
#include <string>

#include "engine/base/error.hpp"
#include "tools/io/boards/board_reader.hpp"
#include "tools/io/boards/move_reader.hpp"

namespace loyd {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

void read_boards(const std::string& text, const io::ReadOptions& options) {
  std::istringstream in(text);
  io::BoardReader reader(in, "fuzz", options);
  for (std::size_t entries = 0; const auto entry = reader.next(); ++entries) {
    require(entries <= text.size());
    require(entry->board.has_value() == entry->error.empty());
    if (!entry->board) continue;
    require(!options.size || entry->board->size() == *options.size);
    require(io::parse_board(entry->board->to_string()) == *entry->board);
  }
}

void read_moves(const std::string& text, Metric metric) {
  const Board board = Goal(Goal::Standard::snail).board({4, 3});
  try {
    const io::ReplayResult played = io::play_moves(board, text, Notation::tile, metric);
    const std::string again = format_moves(board, played.tiles, Notation::blank, true);
    require(io::play_moves(board, again, Notation::blank, metric).reached == played.reached);
  } catch (const Error& error) {
    require(error.fault() == Fault::input);
  }
}

}  // namespace
}  // namespace loyd

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text(data, data + size);
  loyd::io::ReadOptions options;
  options.streamed = size % 3 == 1;
  if (size % 5 == 1) options.size = loyd::Size{3, 2 + static_cast<int>(size % 2)};
  if (size % 7 == 1) options.goal = loyd::Goal(loyd::Goal::Standard::blank_first);
  loyd::read_boards(text, options);
  loyd::read_moves(text, size % 2 == 0 ? loyd::Metric::stm : loyd::Metric::mtm);
  return 0;
}
