#include "tools/io/boards/board_line.hpp"

#include <algorithm>
#include <charconv>

#include "engine/base/utf8.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::io {
namespace {

constexpr std::size_t kMaxPackedCells = 16;
constexpr int kTileB = 11;

/// The tile that one character of packed cells stands for, or -1.
int packed_tile(char c) {
  int tile = -1;
  std::from_chars(&c, &c + 1, tile, 16);
  return std::string_view("xX_*.-?").find(c) == std::string_view::npos ? tile : 0;
}

/// Gives a bit for each tile in `word`, or 0 if the word cannot be packed cells.
unsigned packed_tiles(std::string_view word) {
  if (word.size() < 2 || word.size() > kMaxPackedCells) return 0;
  if (!text::has_digit(word) && !text::trimmed(word, "*").empty()) return 0;
  unsigned tiles = 0;
  for (const char c : word) {
    if (packed_tile(c) < 0) return 0;
    tiles |= 1U << packed_tile(c);
  }
  return tiles;
}

/// Whether the bits of `tiles` are the blank and all the tiles of a board with `cells` cells.
bool is_full_set(unsigned tiles, std::size_t cells) {
  if (cells <= kTileB && (tiles >> kTileB) == 1) tiles ^= (1U << kTileB) | 1U;
  return cells <= kMaxPackedCells && tiles == (1U << cells) - 1;
}

void append_packed_row(std::string_view line, const Token& row, std::vector<Token>& cells) {
  for (std::uint32_t at = row.begin; at < row.end; ++at) {
    const int tile = packed_tile(line[at]);
    const Token::Kind kind = tile == kTileB ? Token::Kind::packed_b : Token::Kind::number;
    cells.push_back({line[at] == '*' ? Token::Kind::star : kind,
                     at == row.begin ? Separator::slash : Separator::space, tile, at, at + 1});
  }
}

/// A hexadecimal number drops its leading zero, and the x of 0x then stands in for the blank.
std::uint32_t hex_prefix_length(std::string_view word) {
  if (word.size() <= kMaxPackedCells || !text::lower_case(word).starts_with("0x")) return 0;
  return word.size() == kMaxPackedCells + 1 ? 1 : 2;
}

std::string without_punctuation(std::string_view text) {
  constexpr std::string_view kPunctuation = " \t,;|:=\"'`/[]{}";
  const std::string_view name = text::trimmed(text, kPunctuation);
  const bool remark_last = name.ends_with(')') && name.find('(') - 1 < name.size();
  return std::string(remark_last ? name : text::trimmed(text::trimmed(name, "(). "), kPunctuation));
}

}  // namespace

BoardLine::BoardLine(std::string_view text)
    : text_(is_ascii(text) ? std::string(text) : with_ascii_punctuation(text)) {
  text_.resize(without_comment(text_).size());
  tokens_ = tokenize(text_);
  // "1. 4 0 7" has a label, and "1. 4. 0. 7." has none.
  if (tokens_.size() > 2 && tokens_[0].kind == Token::Kind::number &&
      this->text(tokens_[0]).ends_with('.') && !this->text(tokens_[1]).ends_with('.')) {
    tokens_[1].separator = Separator::colon;
  }
  find_cells();
  if (width_ <= 8) unpack_cells();
}

void BoardLine::find_cells() {
  int numbers = 0;
  int run = 0;
  width_ = word_count_ = 0;
  first_cell_ = cell_count_ = 0;
  for (std::size_t i = 0, first = 0; i < tokens_.size(); ++i) {
    const Token& token = tokens_[i];
    if (token.is_word() || token.separator == Separator::colon) {
      first = token.is_word() ? i + 1 : i;
      run = 0;
    }
    word_count_ += token.is_word() ? 1 : 0;
    numbers += token.is_written_cell() ? 1 : 0;
    run += token.is_written_cell() ? 1 : 0;
    if (run > width_ || (run > 0 && first == first_cell_)) {
      width_ = run;
      first_cell_ = first;
      cell_count_ = i + 1 - first;
    }
  }
  strays_ = numbers - width_;
}

/// Unpacks "407561382", "0x1bc382045e6f9d7a" or "407/561/382": the first run of words of one length
/// that is a board, or is meant for one.
void BoardLine::unpack_cells() {
  for (Token& token : tokens_) token.begin += hex_prefix_length(text(token));
  for (auto first = tokens_.begin(), end = first; first != tokens_.end();
       first = std::max(end, first + 1)) {
    const std::size_t width = text(*first).size();
    unsigned tiles = 0;
    for (end = first;
         end != tokens_.end() && text(*end).size() == width && packed_tiles(text(*end)) != 0;
         ++end) {
      tiles |= packed_tiles(text(*end));
    }
    if (first == end || width_ > (end - first) + 3) continue;
    // "10 25 36 47" and "107 112 130" are more likely rows of a large board.
    const bool slashes = end - first > 1 && first[1].separator == Separator::slash;
    const std::size_t count = width * (end - first);
    const bool sound = is_full_set(tiles, count) && (slashes || (width >= 3 && count >= 6));
    // In "3 101/102 0", the slash parts two rows of large numbers.
    const bool are_rows = slashes && width >= 3 && (end - first > 2 || width_ <= 3) &&
                          std::all_of(first + 1, end, [](const Token& row) {
                            return row.separator == Separator::slash;
                          });
    if (!sound && width != 9 && width != 16 && !are_rows) continue;
    std::vector<Token> cells;
    for (const Token& row : Tokens(first, end)) append_packed_row(text_, row, cells);
    cells[0].separator = std::max(first->separator, Separator::quote);
    if (end != tokens_.end()) end->separator = std::max(end->separator, Separator::quote);
    tokens_.insert(tokens_.erase(first, end), cells.begin(), cells.end());
    return find_cells();
  }
}

int BoardLine::packed_width() const {
  const std::string_view word = tokens_.size() == 1 ? text(tokens_[0]) : "";
  return word.size() >= 3 && packed_tiles(word) != 0 ? static_cast<int>(word.size()) : 0;
}

std::string_view BoardLine::text(const Token& token) const {
  return std::string_view(text_).substr(token.begin, token.end - token.begin);
}

std::string BoardLine::text_before(const Token& token) const {
  std::string_view front = std::string_view(text_).substr(0, token.begin);
  if (front.ends_with("0x") || front.ends_with("0X")) front.remove_suffix(2);
  if (front.ends_with('0') && text(token) == "x") front.remove_suffix(1);
  return without_punctuation(front);
}

std::string BoardLine::title() const { return without_punctuation(text_); }

std::optional<Size> BoardLine::size() const {
  for (const Token& token : word_count_ > 0 ? tokens() : Tokens()) {
    const std::string_view word = text(token);
    const std::string_view cross = text::trimmed(word, "0123456789");
    if (!token.is_word() || (cross != "x" && cross != "X" && cross != "×")) continue;
    Size size;
    std::from_chars(word.data(), cross.data(), size.width);
    std::from_chars(cross.data() + cross.size(), word.data() + word.size(), size.height);
    if (size.width > 0 && size.height > 0) return size;
  }
  return std::nullopt;
}

bool BoardLine::is_text() const {
  if (word_count_ == 0 || width_ > 3) return false;
  return width_ + strays_ <= word_count_ || (width_ <= 1 && tokens_.front().is_word());
}

bool BoardLine::may_be_row() const {
  if (width_ == 0 || tokens_.size() < 2 || is_text()) return false;
  Separator weakest = Separator::colon;
  Separator strongest = Separator::space;
  const Tokens run = cells();
  for (std::size_t i = 1; i < run.size(); ++i) {
    if (!run[i - 1].is_written_cell() || !run[i].is_written_cell()) continue;
    weakest = std::min(weakest, run[i].separator);
    strongest = std::max(strongest, run[i].separator);
  }
  return strongest < Separator::semicolon || weakest == strongest;
}

void BoardLine::check_words(bool strict) const {
  for (const Token& token : tokens().subspan(first_cell_ + cell_count_)) {
    if (std::ssize(text(token)) == width_ && is_full_set(packed_tiles(text(token)), width_)) {
      text::refuse_input("a second board follows; give a goal a line that starts with 'goal:'");
    }
  }
  constexpr int kMaxStrays = 2;
  const auto ahead = std::ranges::count_if(tokens().first(first_cell_), &Token::is_written_cell);
  const Separator opening = width_ > 0 ? cells().front().separator : Separator::space;
  const bool label_set_apart = opening >= Separator::quote && opening != Separator::slash &&
                               opening != cells().back().separator;
  if (!strict && (ahead <= kMaxStrays || label_set_apart) && strays_ - ahead <= kMaxStrays) return;
  const auto first_number = std::ranges::find_if(tokens_, &Token::is_written_cell);
  const auto word = std::ranges::find_if(first_number, tokens_.end(), &Token::is_word);
  if (word != tokens_.end())
    text::refuse_input("{} is not a tile number", text::in_quotes(text(*word)));
  if (!strict) text::refuse_input("a colon stands among the cells");
}

}  // namespace loyd::io
