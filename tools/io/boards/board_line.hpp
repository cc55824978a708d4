// Internal. One line of a board's text, as a label and a run of cells.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/domains/tiles/board.hpp"
#include "tools/io/boards/board_tokens.hpp"

namespace loyd::io {

/// The line's cells are its longest run of tokens with no word or colon among them. Whatever comes
/// before the cells is the line's label. Packed cells, such as 407561382, are unpacked.
class BoardLine {
 public:
  /// Drops any comment. `text` is UTF-8.
  explicit BoardLine(std::string_view text);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] std::string_view text(const Token& token) const;
  [[nodiscard]] Tokens tokens() const { return tokens_; }
  [[nodiscard]] Tokens cells() const { return tokens().subspan(first_cell_, cell_count_); }
  /// The number of cells, not counting empty fields.
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int word_count() const { return word_count_; }
  /// Gives the text in front of `token`, without the punctuation around it.
  [[nodiscard]] std::string text_before(const Token& token) const;
  [[nodiscard]] std::string label() const {
    return width_ == 0 ? title() : text_before(cells()[0]);
  }
  /// Gives the whole line, without the punctuation around it.
  [[nodiscard]] std::string title() const;
  /// Finds a word such as 4x2. The size may be outside the limits.
  [[nodiscard]] std::optional<Size> size() const;

  /// Whether the line is words, with a stray number or two at most.
  [[nodiscard]] bool is_text() const;
  /// Whether the line is one cell and nothing else.
  [[nodiscard]] bool is_single_cell() const { return width_ == 1 && word_count_ + strays_ == 0; }
  /// Whether the line has cells that no separator cuts into rows, so that it may be one row.
  [[nodiscard]] bool may_be_row() const;
  /// Throws Fault::input for a word among the cells, a second board, or, when `strict`, a word
  /// after the cells.
  void check_words(bool strict) const;

  /// The length of the line's only token, if that may be a packed row such as 407. Otherwise 0.
  [[nodiscard]] int packed_width() const;

 private:
  void find_cells();
  void unpack_cells();

  std::string text_;
  std::vector<Token> tokens_;
  std::size_t first_cell_ = 0;
  std::size_t cell_count_ = 0;
  int width_ = 0;
  int word_count_ = 0;
  int strays_ = 0;  // The numbers outside the run of cells.
};

}  // namespace loyd::io
