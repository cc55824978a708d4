#include "tools/io/boards/board_tokens.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <optional>
#include <utility>

#include "engine/domains/tiles/board.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::io {
namespace {

constexpr std::size_t kMaxTokens = (Size::kMaxSide * Size::kMaxSide) + 64;

/// The separator that each character stands for, if it ends a word.
constexpr auto kSeparators = [] {
  std::array<std::optional<Separator>, 256> table{};
  // The groups are in the order of Separator.
  for (int kind = 0; const std::string_view group :
                     {" \f\v\x1a", "", ",", "\"`", "\t", ";", "|&", "/\\()[]{}", ":="}) {
    for (const char c : group) table[c] = static_cast<Separator>(kind);
    ++kind;
  }
  return table;
}();

constexpr std::optional<Separator> separator_of(unsigned char c) { return kSeparators[c]; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }

bool marks_the_blank(std::string_view word) {
  if (word.size() <= 2 && word.find_first_not_of("xX_*.-?") == std::string_view::npos) return true;
  return word.size() <= 5 &&
         text::is_among(text::lower_case(word),
                        "b -1 blank empty none null nil nan na □ ■ ⬜ ⬛ · – — ×");
}

/// A whole number may be written as a spreadsheet or NumPy does: 7, 07, 7., 7.0 or 7.0e+00.
void classify(std::string_view word, Token& token) {
  if (word.size() <= 2 && is_digit(word.front()) && is_digit(word.back())) {  // The usual case.
    token.kind = Token::Kind::number;
    for (const char digit : word) token.value = (10 * token.value) + (digit - '0');
    return;
  }
  constexpr double kHuge = 1e8;
  const bool decimal =
      is_digit(word[0]) && text::trimmed(word, "0123456789").find_first_of("eE") != 0;
  const std::optional<double> number = decimal ? text::to_number<double>(word) : std::nullopt;
  if (number && *number == std::floor(*number)) {
    token.kind = Token::Kind::number;
    token.value = static_cast<int>(std::min(*number, kHuge));
  } else if (marks_the_blank(word)) {
    token.kind = word == "*" ? Token::Kind::star : Token::Kind::blank_mark;
  }
}

/// Whether `word` is at least `min_cells` cells with hyphens between them, as in 4-_-5. A date such
/// as 2024-03-01 is not.
bool is_hyphenated_row(std::string_view word, int min_cells) {
  if (word.find('-') == std::string_view::npos) return false;
  int cells = 0;
  bool year = false;
  for (std::size_t begin = 0, end = 0; begin <= word.size(); begin = end + 1, ++cells) {
    end = std::min(word.size(), word.find('-', begin));
    Token cell;
    if (end > begin) classify(word.substr(begin, end - begin), cell);
    if (cell.is_word()) return false;
    year |= end - begin == 4;
  }
  return cells >= min_cells && (cells > 3 || !year);
}

class Tokenizer {
 public:
  explicit Tokenizer(std::string_view text) : text_(text) {
    tokens_.reserve(std::min((text.size() / 2) + 2, kMaxTokens));
    for (; at_ < text_.size() && tokens_.size() < kMaxTokens; ++at_) {
      if (const std::optional<Separator> separator = separator_of(text_[at_])) {
        read_punctuation(text_[at_], *separator);
      } else {
        read_word();
      }
    }
    end_row();
  }

  std::vector<Token> tokens() && { return std::move(tokens_); }

 private:
  static constexpr char kRowStart = '(';
  static constexpr char kRowEnd = ')';
  static constexpr char kToken = 't';

  /// A field is empty if its delimiter follows the same delimiter, or starts or ends a row.
  void read_punctuation(char c, Separator separator) {
    if (c == '[' && text_.substr(at_).starts_with("[ ]")) {
      separator_ = std::max(separator_, separator);
      add(Token::Kind::blank_mark, at_, at_ + 3);
      ++at_;
    } else if (separator == Separator::space) {
      if (at_ > 0 && text_[at_ - 1] == ' ') separator = Separator::spaces;
    } else if (separator >= Separator::slash) {
      if (c == '/' || c == '\\' || c == ')' || c == ']' || c == '}') end_row();
      last_ = c == '/' || c == '(' || c == '[' || c == '{' ? kRowStart : kRowEnd;
    } else if (separator != Separator::quote) {
      if (last_ == c || last_ == kRowStart) add(Token::Kind::empty, at_, at_);
      if (last_ != kRowEnd) last_ = c;
    }
    separator_ = std::max(separator_, separator);
  }

  void end_row() {
    if (last_ != kToken && last_ != kRowStart && last_ != kRowEnd)
      add(Token::Kind::empty, at_, at_);
  }

  void read_word() {
    const std::size_t first = at_;
    while (at_ + 1 < text_.size() && !separator_of(text_[at_ + 1])) ++at_;
    const std::string_view word = text::trimmed(text_.substr(first, at_ + 1 - first), "'");
    std::size_t begin = word.data() - text_.data();
    const std::size_t end = begin + word.size();
    const bool hyphenated = is_hyphenated_row(word, word.size() == text_.size() ? 2 : 3);
    while (begin < end && tokens_.size() < kMaxTokens) {
      const std::size_t stop = hyphenated ? std::min(end, text_.find('-', begin)) : end;
      classify(text_.substr(begin, stop - begin), add(Token::Kind::word, begin, stop));
      if (stop < end) separator_ = Separator::comma;
      begin = stop + 1;
    }
  }

  Token& add(Token::Kind kind, std::uint32_t begin, std::uint32_t end) {
    last_ = kToken;
    return tokens_.emplace_back(Token{kind, std::exchange(separator_, {}), 0, begin, end});
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::vector<Token> tokens_;
  Separator separator_ = Separator::space;
  char last_ = kRowStart;  // It is one of the constants above, or the last delimiter.
};

}  // namespace

std::string with_ascii_punctuation(std::string_view text) {
  constexpr std::string_view kSpaces = "\u00a0\u2002\u2003\u2007\u2009\u200b\u202f\u3000\ufeff";
  std::string plain;
  while (!text.empty()) {
    const int bytes = std::max(1, std::countl_one(static_cast<unsigned char>(text[0])));
    const std::string_view letter = text.substr(0, bytes);
    text.remove_prefix(letter.size());
    char ascii = letter >= "─" && letter <= "╿" ? '-' : '\0';
    if (letter.size() == 3 && letter >= "０" && letter <= "９") ascii = '0' + (letter[2] & 0xF);
    for (const auto& [letters, plain_letter] :
         {std::pair(kSpaces, ' '), {"“”", '"'}, {"，", ','}, {"│┃║", '|'}}) {
      if (bytes > 1 && letters.find(letter) != std::string_view::npos) ascii = plain_letter;
    }
    plain += ascii == '\0' ? letter : std::string_view(&ascii, 1);
  }
  return plain;
}

std::string_view without_comment(std::string_view text) {
  bool quoted = false;
  char last = ' ';  // The last character that is not a space.
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const char next = i + 1 < text.size() ? text[i + 1] : ' ';
    quoted ^= c == '"';
    if (c == '#' && !quoted) {
      // The # of "C#", "Puzzle #3" or "#3:" starts no comment.
      const bool numbers =
          is_digit(next) &&
          (is_letter(last) ||
           (last == ' ' &&
            text::trimmed(text.substr(i + 1, 12), "0123456789").find_first_of(":,;") == 0));
      if (!numbers && (i == 0 || !is_letter(text[i - 1]))) return text.substr(0, i);
    }
    const bool slashes =
        c == '/' && next == '/' && (i == 0 || text[i - 1] == ' ') &&
        (!is_digit(last) || text::trimmed(text.substr(i + 2, 4)).find_first_of("0123456789") != 0);
    if ((slashes && !quoted) || (c == '%' && last == ' ')) return text.substr(0, i);
    if (c != ' ' && c != '\t') last = c;
  }
  return text;
}

std::vector<Token> tokenize(std::string_view text) { return Tokenizer(text).tokens(); }

}  // namespace loyd::io
