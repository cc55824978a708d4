#include "engine/domains/twisty/definition/notation.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <utility>

#include "engine/domains/twisty/definition/words.hpp"

namespace loyd::twisty {
namespace {

/// Shifts each cycle, so the time does not depend on the power.
Permutation raised(const Permutation& base, int power) {
  if (power == 1) return base;
  if (power == -1) return inverse(base);
  Permutation result = base;
  std::vector<bool> is_seen(base.size());
  std::vector<Point> cycle;
  for (std::size_t first = 0; first < base.size(); ++first, cycle.clear()) {
    if (base[first] == first) continue;
    for (Point x = first; !is_seen[x]; x = base[x]) {
      is_seen[x] = true;
      cycle.push_back(x);
    }
    const int length = static_cast<int>(cycle.size());
    for (int i = 0; i < length; ++i)
      result[cycle[i]] = cycle[(i + power % length + length) % length];
  }
  return result;
}

/// Removes a leading prime, in any of the forms that keyboards and editors give it.
bool take_prime(std::string_view& text) {
  for (const std::string_view prime :
       {"'", "`", "\u00B4", "\u02B9", "\u02BC", "\u2018", "\u2019", "\u2032", "\uFF07"}) {
    if (!text.starts_with(prime)) continue;
    text.remove_prefix(prime.size());
    return true;
  }
  return false;
}

/// Removes what may follow a move or a parenthesis, which is a count and a prime in either order.
/// It leaves a count that is too large, so that the caller refuses the word.
int take_power(std::string_view& text) {
  bool is_inverse = take_prime(text);
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  const std::optional<int> count = number_of(digits, kMaxOrder);
  if (count) text.remove_prefix(digits.size());
  if (!is_inverse) is_inverse = take_prime(text);
  return count.value_or(1) * (is_inverse ? -1 : 1);
}

class TurnReader {
 public:
  explicit TurnReader(const Definition& definition) : definition_(definition) {}

  std::vector<Turn> read(std::string_view text) && {
    for (const std::string_view word : words_of(text)) {
      // A move's name may itself contain punctuation.
      if (!read_single(word)) read_punctuated(word);
    }
    if (!groups_.empty()) refuse("a parenthesis is opened but not closed");
    return std::move(turns_);
  }

 private:
  void read_punctuated(std::string_view word) {
    while (!word.empty()) {
      const std::string_view moves = word.substr(0, word.find_first_of("(),"));
      const char first = word[0];
      word.remove_prefix(std::max<std::size_t>(moves.size(), 1));
      if (first == '(') {
        groups_.push_back(turns_.size());
      } else if (first == ')') {
        close_group(take_power(word));
      } else if (first != ',' && !read_single(moves) && !read_unspaced(moves)) {
        refuse("{} is not a move of this puzzle", excerpt(moves));
      }
    }
  }

  /// Removes the longest name with which `text` starts, and the power that follows it.
  std::optional<Turn> take_turn(std::string_view& text, std::size_t longest) const {
    for (std::size_t size = std::min(text.size(), longest); size > 0; --size) {
      const auto move = definition_.move_numbers.find(text.substr(0, size));
      if (move == definition_.move_numbers.end()) continue;
      text.remove_prefix(size);
      return Turn{move->second, take_power(text)};
    }
    return std::nullopt;
  }

  /// If `U` and `U2` are both names, the word `U2` is the move of that name.
  bool read_single(std::string_view word) {
    const std::optional<Turn> turn = take_turn(word, kMaxNameBytes);
    if (!turn || !word.empty()) return false;
    append(*turn);
    return true;
  }

  /// Reads `RUR'`, but only if each name is a letter, or a letter and `w`. Among longer names, such
  /// a word may be a move in another notation.
  bool read_unspaced(std::string_view word) {
    const auto is_letter = [](const NamedMove& move) {
      const int letter = move.name[0] | 0x20;
      return letter >= 'a' && letter <= 'z' && move.name[0] != 'w' &&
             (move.name.size() == 1 || move.name.substr(1) == "w");
    };
    if (!std::ranges::all_of(definition_.moves, is_letter)) return false;
    while (const std::optional<Turn> turn = take_turn(word, 2)) append(*turn);
    return word.empty();
  }

  void close_group(int power) {
    if (groups_.empty()) refuse("a parenthesis is closed but not opened");
    std::vector<Turn> group(turns_.begin() + groups_.back(), turns_.end());
    turns_.resize(groups_.back());
    groups_.pop_back();
    if (power < 0) {
      std::ranges::reverse(group);
      for (Turn& turn : group) turn.power = -turn.power;
    }
    for (int repeat = 0; repeat < std::abs(power) && !group.empty(); ++repeat) {
      for (const Turn turn : group) append(turn);
    }
  }

  void append(Turn turn) {
    // The count of all appends bounds the work that deeply nested parentheses can cause.
    if (turns_.size() == kMaxTurns || ++appends_ > 10 * kMaxTurns) {
      refuse("the sequence is too long: the limit is {} moves", kMaxTurns);
    }
    turns_.push_back(turn);
  }

  const Definition& definition_;
  std::vector<Turn> turns_;
  std::vector<std::size_t> groups_;  // Where each open parenthesis starts in `turns_`.
  std::size_t appends_ = 0;
};

}  // namespace

std::vector<Turn> read_turns(const Definition& definition, std::string_view text) {
  return TurnReader(definition).read(text);
}

int reduced_power(const Definition& definition, Turn turn) {
  const int order = definition.moves[turn.move].order;
  return (turn.power % order + order) % order;
}

std::string name_of(const Definition& definition, Turn turn) {
  const NamedMove& move = definition.moves[turn.move];
  const int power = reduced_power(definition, turn);
  const int count = std::min(power, move.order - power);
  return move.name + (count == 1 ? "" : std::to_string(count)) + (count < power ? "'" : "");
}

Permutation permutation_of(const Definition& definition, Turn turn) {
  return raised(definition.moves[turn.move].permutation, turn.power);
}

Permutation product_of(const Definition& definition, std::span<const Turn> turns,
                       Permutation NamedMove::* part) {
  Permutation product = identity(definition.points);
  for (const Turn turn : turns) {
    product = permuted(product, raised(definition.moves[turn.move].*part, turn.power));
  }
  return product;
}

}  // namespace loyd::twisty
