// Internal, exported. Solutions in the notations that people use.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "engine/domains/tiles/board.hpp"

namespace loyd {

enum class Notation : std::uint8_t {
  tile,     ///< A letter is the way the tile goes.
  blank,    ///< A letter is the way the blank goes.
  numbers,  ///< The tiles that slide.
};

[[nodiscard]] std::string_view notation_name(Notation notation);
/// What the notation means, for a reader.
[[nodiscard]] std::string_view notation_meaning(Notation notation);

/// `tiles` are legal moves from `board`. With `run_length`, RRDDD is written R2D3; numbers stay as
/// they are.
[[nodiscard]] std::string format_moves(Board board, std::span<const Tile> tiles,
                                       Notation notation = Notation::tile, bool run_length = false);

}  // namespace loyd
