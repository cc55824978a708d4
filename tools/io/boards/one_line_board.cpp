#include "tools/io/boards/one_line_board.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

#include "tools/io/boards/board_cells.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::io {
namespace {

constexpr int kMaxExtraNumbers = 3;  // On each side of the board.
constexpr int kFewestTelling = 9;    // Fewer cells say too little to tell an id from a tile.

/// The numbers of a line, among which the board must be found.
struct LineNumbers {
  std::vector<Token> numbers;
  std::optional<Size> stated;

  [[nodiscard]] LineLayout layout(int before, int after) const {
    return {before, std::max(0, static_cast<int>(numbers.size()) - before - after), after};
  }

  [[nodiscard]] Tokens cells(LineLayout at) const {
    return at.cells == 0 ? Tokens() : Tokens(numbers).subspan(at.before, at.cells);
  }

  [[nodiscard]] bool has_board(LineLayout at) const {
    return size_of_cells(cells(at), stated) && holds_each_tile_once(cells(at));
  }

  /// Whether the numbers on each side have a separator that the board does not use. With
  /// `by_value`, one token that cannot be a tile, such as a large number, is set apart too.
  [[nodiscard]] bool is_set_apart(LineLayout at, bool by_value) const {
    const auto apart = [&](int count, const Token& outermost, std::size_t boundary) {
      if (count == 0) return true;
      const Separator separator = numbers[boundary].separator;
      const auto uses = std::ranges::count(cells(at).subspan(1), separator, &Token::separator);
      const bool no_tile = outermost.kind == Token::Kind::blank_mark ||
                           outermost.kind == Token::Kind::star ||
                           std::cmp_greater(outermost.value, numbers.size());
      return (separator != Separator::space && uses == 0) || (by_value && count == 1 && no_tile);
    };
    return at.cells >= 4 && apart(at.before, numbers.front(), at.before) &&
           apart(at.after, numbers.back(), at.before + at.cells);
  }

  /// Lists the layouts in which the line holds each tile once. If all the numbers together may be
  /// an oblong board, that is one more layout, which only a stated size could read.
  [[nodiscard]] std::vector<LineLayout> fitting_layouts() const {
    if (has_board(layout(0, 0))) return {layout(0, 0)};
    std::vector<LineLayout> found;
    for (int before = 0; before <= kMaxExtraNumbers; ++before) {
      for (int after = 0; after <= kMaxExtraNumbers; ++after) {
        const LineLayout at = layout(before, after);
        const bool telling = stated || at.cells >= kFewestTelling || is_set_apart(at, false);
        if (telling && has_board(at)) found.push_back(at);
      }
    }
    if (!stated && holds_each_tile_once(numbers) && !sizes_with(std::ssize(numbers)).empty()) {
      found.push_back(layout(0, 0));
    }
    return found;
  }

  /// Finds the board by the separators and the count of numbers alone, whatever its tiles are.
  [[nodiscard]] LineLayout written_layout(std::optional<LineLayout> usual) const {
    if (usual && std::abs(layout(usual->before, usual->after).cells - usual->cells) <= 1) {
      return layout(usual->before, usual->after);
    }
    for (const LineLayout at : {layout(1, 1), layout(1, 0), layout(0, 1)}) {
      if (!size_of_cells(numbers, stated) && is_set_apart(at, false)) return at;
    }
    return layout(0, 0);
  }

  /// Chooses among `layouts`, of which there is at least one. A number in front is commonly an id,
  /// but a number behind, with no id in front, is as likely a slip.
  [[nodiscard]] LineLayout evident_layout(const std::vector<LineLayout>& layouts,
                                          bool labelled) const {
    for (const LineLayout at : layouts) {
      if (is_set_apart(at, false)) return at;
    }
    const LineLayout at = layouts[0];
    const bool has_id = at.before == 1 || (at.before == 0 && labelled);
    if (layouts.size() == 1 && ((has_id && at.after <= 1) || is_set_apart(at, true))) return at;
    text::refuse_input(
        "{} numbers are {} too many for the board; put a colon "
        "after an id, and two spaces before a length{}",
        numbers.size(), at.before + at.after, stated ? "" : ", or give --size");
  }

  [[nodiscard]] LineLayout choose_layout(const BoardLine& line,
                                         std::optional<LineLayout> usual) const {
    if (usual) {
      const LineLayout same = layout(usual->before, usual->after);
      const bool telling = stated || same.cells >= kFewestTelling || same.cells == usual->cells;
      if (telling && has_board(same)) return same;
    }
    const std::vector<LineLayout> layouts = fitting_layouts();
    if (layouts.empty()) return written_layout(usual);
    const bool labelled = !line.label().empty();
    const LineLayout at = evident_layout(layouts, labelled);
    // A numbered line that has lost a tile, or a plain line with a tile too many, may still fit.
    const bool unmarked = at.before == 0 ? !labelled && line.may_be_row() : !is_set_apart(at, true);
    if (usual && at.cells == usual->cells && at.before != usual->before && unmarked) {
      text::refuse_input("this line has {} numbers, but the board before it has {}", numbers.size(),
                         usual->before + usual->cells + usual->after);
    }
    return at;
  }
};

}  // namespace

std::optional<LineLayout> only_layout(const BoardLine& line, std::optional<Size> stated) {
  const auto layouts = LineNumbers{without_padding(line.cells()), stated}.fitting_layouts();
  return layouts.size() == 1 ? std::optional(layouts[0]) : std::nullopt;
}

Arrangement read_one_line(const BoardLine& line, std::optional<Size> stated,
                          std::optional<LineLayout>& usual, std::string& id, bool any_numbers) {
  const LineNumbers numbers{without_padding(line.cells()), stated};
  const bool is_all_board = any_numbers && size_of_cells(numbers.numbers, stated);
  const LineLayout layout =
      is_all_board ? numbers.layout(0, 0) : numbers.choose_layout(line, usual);
  const Tokens cells = numbers.cells(layout);
  if (!cells.empty()) id = line.text_before(cells.front());
  if (id == "-" || id == "*") id.clear();  // It is the bullet of a list.
  if (line.tokens().size() > line.cells().size()) {
    line.check_words(!size_of_cells(cells, stated) && !holds_each_tile_once(cells));
  }
  Arrangement board = board_of_cells(cells, stated);
  usual = layout;
  return board;
}

}  // namespace loyd::io
