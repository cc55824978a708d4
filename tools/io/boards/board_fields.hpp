// Internal. Boards in named fields, which is how CSV and JSON hold them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/domains/tiles/goal.hpp"
#include "tools/io/boards/request_fields.hpp"
#include "tools/io/boards/written_moves.hpp"

namespace loyd::io {

/// Reads numbers of tiles such as "1,2,3,4", "1 2 3 4", "[1, 2]" or "1-4", and sorts them. Throws
/// Fault::input.
[[nodiscard]] std::vector<Tile> parse_lock(std::string_view list);

/// What the input says of one board. A parser fills in `line` and `id` even if it then throws.
struct ParsedBoard {
  bool wants_moves = false;  ///< The caller sets this. Without it, any moves are ignored.
  std::uint64_t line = 0;
  std::string id;
  std::optional<Arrangement> board;
  std::optional<Goal> goal;
  std::optional<Metric> metric;
  std::optional<std::vector<Tile>> lock;
  std::optional<WrittenMoves> moves;
  RequestFields request = {};
};

/// The text of the fields that loyd reads. A field that is absent is empty.
struct BoardFields {
  using Member = std::string BoardFields::*;

  std::string id;
  std::string board;
  std::string goal;
  std::string metric;
  std::string size;
  std::string width;
  std::string height;
  std::string lock;
  std::string moves;
  std::string notation;

  /// Gives the member that each column heading or JSON key fills, or null.
  [[nodiscard]] static std::vector<Member> members_for(const std::vector<std::string>& names);

  /// `stated` is the size of a board whose fields give none. Throws Fault::input.
  void parse(std::optional<Size> stated, ParsedBoard& parsed) const;
};

}  // namespace loyd::io
