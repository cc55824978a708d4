#include "tools/io/boards/written_moves.hpp"

#include <algorithm>

#include "tools/text/text_file.hpp"

namespace loyd::io {
namespace {

bool is_lone_number(std::string_view text) {
  return text::trimmed(text::trimmed(text), "0123456789").empty();
}

/// A word in capitals may have a slip in it, which the reader of moves will point out.
bool is_word_of_moves(std::string_view word) {
  const auto count_of = [&](std::string_view characters) {
    return std::ranges::count_if(
        word, [&](char c) { return characters.find(c) != std::string_view::npos; });
  };
  const auto letters = std::ssize(word) - count_of("0123456789");
  return letters > 0 && (count_of("udlr") == letters || 3 * count_of("UDLR") >= 2 * letters);
}

std::optional<MovesInLine> find_labelled_moves(const BoardLine& line) {
  const Tokens tokens = line.tokens();
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (tokens[i + 1].separator != Separator::colon) continue;
    const std::string label = text::lower_case(line.text(tokens[i]));
    if (text::is_among(label, "time tps date")) return MovesInLine{tokens[i].begin, {}};
    if (!text::is_among(label, "moves solution reconstruction")) continue;
    const std::string rest = line.text().substr(tokens[i + 1].begin);
    return MovesInLine{tokens[i].begin, label == "moves" && is_lone_number(rest) ? "" : rest};
  }
  return std::nullopt;
}

}  // namespace

std::optional<WrittenMoves> moves_in_fields(const std::string& moves, std::string_view notation) {
  // A request may name a notation in this field, and a table may count the moves in it.
  if (text::is_among(moves, "tile blank numbers") || (notation.empty() && is_lone_number(moves)))
    return std::nullopt;
  for (const Notation known : {Notation::tile, Notation::blank, Notation::numbers}) {
    if (text::lower_case(notation) == notation_name(known)) return WrittenMoves{moves, known};
  }
  if (notation.empty()) return WrittenMoves{moves};
  text::refuse_input("{} is not a notation; use tile, blank or numbers", text::in_quotes(notation));
}

std::optional<MovesInLine> find_moves(const BoardLine& line) {
  if (auto labelled = find_labelled_moves(line)) return labelled;
  const auto is_moves = [&](const Token& token) { return is_word_of_moves(line.text(token)); };
  const auto first = line.width() < 2 ? line.tokens().begin() : line.cells().end();
  const auto end = std::find_if_not(first, line.tokens().end(), is_moves);
  if (first == end) return std::nullopt;
  return MovesInLine{first->begin, line.text().substr(first->begin, end[-1].end - first->begin)};
}

}  // namespace loyd::io
