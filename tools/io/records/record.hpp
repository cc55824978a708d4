// Internal. The answer for one board, position or state, as JSON and as text.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "tools/io/boards/board_reader.hpp"
#include "tools/solver/moves.hpp"
#include "tools/solver/solver.hpp"
#include "tools/text/text_writer.hpp"

namespace loyd::io {

using Json = nlohmann::ordered_json;

/// One line. Bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string json_line(const Json& json);

/// A line end and the line of a heading that lists the locked tiles, or nothing if there is none.
[[nodiscard]] std::string lock_line(std::span<const Tile> lock);

struct Record {
  BoardEntry entry;
  Goal goal;
  Notation notation = Notation::tile;
  bool run_length = false;
  std::optional<Solution> solution;  ///< None when `entry.error` says why the board was refused.
  Metric metric = Metric::stm;

  [[nodiscard]] Json json() const;
  /// Adds the fields that say which problem this is, as far as the entry has them.
  void add_problem(Json& json) const;
  /// The whole record as one line.
  [[nodiscard]] std::string line() const;
  /// The goal and the move convention, or the puzzle, for the top of the text. It is empty without
  /// a solution.
  [[nodiscard]] std::string heading() const;
  /// One line, and one more for each solution of a list.
  [[nodiscard]] std::string text() const;

  /// Whether the moves are so many that their text should be written in pieces, and not held.
  [[nodiscard]] bool is_long() const;
  /// These write what `line` and `text` return.
  void write_line(loyd::text::TextWriter& out) const;
  void write_text(loyd::text::TextWriter& out) const;

 private:
  [[nodiscard]] bool has_answer() const { return solution && entry.has_problem(); }
  /// Without `with_moves`, the fields that `write_line` fills are present but empty.
  [[nodiscard]] Json json(bool with_moves) const;
  void add_tiles(Json& json, bool with_moves) const;
  void add_path(Json& json, bool with_moves) const;
  void write_moves(std::span<const Tile> tiles, loyd::text::TextWriter& out) const;
};

}  // namespace loyd::io
