// Internal. Splits a line of a board's text into cells, words and separators.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace loyd::io {

/// What separates two tokens, weakest first. Where several stand together, the strongest counts.
enum class Separator : std::uint8_t {
  space,
  spaces,
  comma,
  quote,
  tab,
  semicolon,
  bar,
  slash,
  colon
};

struct Token {
  enum class Kind : std::uint8_t {
    number,      ///< A tile, or 0 for the blank.
    packed_b,    ///< A b among packed cells: tile 11, or the blank on a board too small for that.
    blank_mark,  ///< x, _ and so on.
    star,        ///< A * is the blank, or in a goal it may be any tile.
    empty,       ///< A field with nothing in it, which is the blank or padding.
    word,
  };

  Kind kind = Kind::word;
  Separator separator = Separator::space;  ///< It stands before the token.
  int value = 0;                           ///< It is 0 unless the token is a tile.
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  [[nodiscard]] bool is_word() const { return kind == Kind::word; }
  [[nodiscard]] bool is_written_cell() const { return kind != Kind::empty && kind != Kind::word; }
  [[nodiscard]] bool is_written_blank() const { return is_written_cell() && value == 0; }
};

using Tokens = std::span<const Token>;

/// Replaces typographic spaces, quotes, digits and box drawing by ASCII.
[[nodiscard]] std::string with_ascii_punctuation(std::string_view text);
/// Gives the part of a line before any comment.
[[nodiscard]] std::string_view without_comment(std::string_view text);

/// Stops a little past the most cells that a board can have.
[[nodiscard]] std::vector<Token> tokenize(std::string_view text);

}  // namespace loyd::io
