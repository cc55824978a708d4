#include "engine/domains/twisty/definition/definition.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "engine/base/utf8.hpp"
#include "engine/domains/twisty/definition/block_reader.hpp"
#include "engine/domains/twisty/definition/goal.hpp"
#include "engine/domains/twisty/definition/move_table.hpp"
#include "engine/domains/twisty/definition/words.hpp"

namespace loyd::twisty {
namespace {

class DefinitionReader {
 public:
  DefinitionReader(std::string_view text, const std::string& origin) : rest_(text) {
    definition_.origin = origin;
  }

  Definition read() && {
    try {
      if (rest_.size() > kMaxDefinitionBytes) {
        refuse("a definition may have at most {} MiB", kMaxDefinitionBytes >> 20);
      }
      rest_ = as_text(rest_);
      while (next_line()) read_command();
      line_ = 0;
      complete();
    } catch (const Error& error) {
      const std::size_t line = line_of(error, line_);
      if (line == 0) refuse("{}: {}", definition_.origin, error.what());
      refuse("{}, line {}: {}", definition_.origin, line, error.what());
    }
    return std::move(definition_);
  }

 private:
  /// Goes to the next line that has words.
  bool next_line() {
    for (words_.clear(); words_.empty() && !rest_.empty(); ++line_) {
      words_ = words_of(take_line(rest_));
    }
    return !words_.empty();
  }

  /// Goes to the next line of the block that `heading` opened in the line `first`.
  void next_line_of(std::string_view heading, std::size_t first) {
    const auto opens_block = [&] {
      return (words_[0] == "Move" || words_[0] == "MoveTransformation") &&
             find_set(definition_, words_[0]) == nullptr;
    };
    if (!next_line() || opens_block()) refuse_at(first, "this {} block has no End", heading);
  }

  void read_command() {
    const std::string_view command = words_[0];
    if (command == "Name") {
      definition_.name = printable(words_from(1));
    } else if (command == "Set") {
      read_set();
    } else if (command == "Solved" || command == "StartState") {
      read_solved(command == "Solved" ? 1 : 0);
    } else if (command == "Move" || command == "MoveTransformation") {
      read_move(command == "Move");
    } else if (command == "MoveSequence" || command == "MoveAlias") {
      if (words_.size() < 3) refuse("expected {} NAME MOVES...", command);
      declare_move(definition_, name_in(words_[1]), line_, command == "MoveAlias");
      sequences_.push_back({line_, words_from(2)});
    } else if (command == "Illegal") {
      read_illegal();
    } else if (command == "Ignore") {
      read_ignore();
    } else if (command == "AnyOrientation") {
      expect_words(1, "");
      any_orientation_line_ = line_;
    } else {
      read_move_restriction(command);
    }
  }

  void read_move_restriction(std::string_view command) {
    std::vector<MoveLine> lines;
    if (command == "ForbiddenPairs" || command == "ForbiddenGroups") {
      read_lines(command == "ForbiddenPairs" ? forbidden_pairs_ : forbidden_groups_);
    } else if (command == "ParallelMoves" || command == "Multiplicators") {
      // These only spared old versions of ksolve from finding powers and commuting moves.
      read_lines(lines);
    } else if (command == "Block") {
      refuse("loyd does not support Block, which bandages pieces together");
    } else if (command == "MoveLimits") {
      read_lines(lines);
      if (!lines.empty()) refuse_at(lines[0].line, "loyd does not support MoveLimits");
    } else {
      refuse("{} is not a command of a twsearch or ksolve definition", excerpt(command));
    }
  }

  void read_set() {
    expect_words(4, " NAME PIECES ORIENTATIONS");
    if (has_blocks_) refuse("every Set must come before the solved position and the moves");
    const std::string_view name = name_in(words_[1]);
    if (name == "End" || name.find_first_of("0123456789?-") == 0) {
      refuse("{} cannot be the name of a set", excerpt(name));
    }
    if (find_set(definition_, name) != nullptr) refuse("the set {} is already defined", name);
    const std::size_t size = count_in(words_[2], "the number of pieces", kMaxPoints);
    const std::uint16_t sides = count_in(words_[3], "the number of orientations", kMaxPoints);
    if (definition_.points + size * sides > kMaxPoints) {
      refuse("pieces times orientations come to {} so far, and the limit is {}",
             definition_.points + size * sides, kMaxPoints);
    }
    definition_.sets.push_back({std::string(name), definition_.slots.size(), size, sides});
    for (std::size_t piece = 0; piece < size; ++piece, definition_.points += sides) {
      definition_.slots.push_back({static_cast<Point>(definition_.points), sides});
      unmoved_.push_back({static_cast<std::uint16_t>(piece), 0});
    }
  }

  void read_solved(int first_number) {
    expect_words(1, "");
    if (solved_line_ != 0) refuse("line {} already gives the solved position", solved_line_);
    solved_line_ = line_;
    const BlockReader block = read_block(BlockKind::solved, first_number, unmoved_);
    definition_.solved = block.pieces();
    for (PieceSet& set : definition_.sets) {
      set.has_wildcards = std::ranges::any_of(part_of(block.marks(), set),
                                              [](Ignored mark) { return mark != Ignored{}; });
    }
  }

  /// `Move` counts from 1, and lists twists by the slot that a piece leaves. `MoveTransformation`
  /// counts from 0, and lists them by the slot that the piece enters.
  void read_move(bool is_by_source) {
    expect_words(2, " NAME");
    declare_move(definition_, name_in(words_[1]), line_, false);
    const BlockReader block = read_block(BlockKind::move, is_by_source ? 1 : 0, unmoved_);
    Permutation& permutation = definition_.moves.back().permutation;
    for (const PieceSet& set : definition_.sets) {
      const std::span<const Piece> entries = part_of(block.pieces(), set);
      for (const Piece& entry : entries) {
        const int twist = (is_by_source ? entries[entry.number] : entry).orientation;
        const Point source = definition_.slots[set.first_slot + entry.number].first;
        for (int side = 0; side < set.orientations; ++side) {
          permutation.push_back(source + (side + twist) % set.orientations);
        }
      }
    }
  }

  void read_ignore() {
    expect_words(1, "");
    if (ignore_line_ != 0) refuse("there is already an Ignore block in line {}", ignore_line_);
    ignore_line_ = line_;
    const BlockReader block = read_block(BlockKind::ignore, 0, Arrangement(unmoved_.size()));
    for (const Piece& flags : block.pieces()) {
      definition_.ignored.push_back({flags.number != 0, flags.orientation != 0});
    }
  }

  void read_illegal() {
    if (words_.size() < 4) refuse("expected Illegal SET SLOT PIECES...");
    if (solved_line_ == 0) refuse("Illegal must come after the solved position");
    const PieceSet* set = find_set(definition_, words_[1]);
    if (set == nullptr) refuse("{} is not the name of a set", excerpt(words_[1]));
    const std::size_t slot = set->first_slot + count_in(words_[2], "the slot", set->size) - 1;
    const std::span<const Piece> solved = part_of(definition_.solved, *set);
    for (const std::string_view word : std::span(words_).subspan(3)) {
      const std::uint16_t number = count_in(word, "a piece", kMaxPieceNumber) - 1;
      if (std::ranges::find(solved, number, &Piece::number) == solved.end()) {
        refuse("the set {} has no piece {}, counting from 1", set->name, number + 1);
      }
      if (definition_.solved[slot].number == number) {
        refuse("this makes the solved position illegal");
      }
      if (!illegal_.insert({slot, number}).second) continue;
      illegal_stickers_ += std::size_t{set->orientations} * set->orientations;
      if (illegal_stickers_ > kMaxIllegalStickers) {
        refuse("Illegal may bar at most {} pairs of a sticker and a place", kMaxIllegalStickers);
      }
    }
  }

  BlockReader read_block(BlockKind kind, int first_number, const Arrangement& defaults) {
    const std::string_view heading = words_[0];
    const std::size_t first = line_;
    if (definition_.sets.empty()) refuse("a Set must come before {}", heading);
    has_blocks_ = true;
    BlockReader block(definition_, kind, first_number, defaults);
    do {
      next_line_of(heading, first);
    } while (!block.feed(words_, line_));
    return block;
  }

  void read_lines(std::vector<MoveLine>& lines) {
    const std::string_view heading = words_[0];
    const std::size_t first = line_;
    words_.erase(words_.begin());
    for (;; next_line_of(heading, first)) {
      const bool ends = take_end(words_);
      if (!words_.empty()) lines.push_back({line_, words_from(0)});
      if (ends) return;
    }
  }

  void complete() {
    if (definition_.sets.empty()) refuse("the definition has no Set");
    if (solved_line_ == 0) refuse("the definition has no Solved block");
    if (definition_.moves.empty()) refuse("the definition has no Move");
    if (definition_.name.empty()) definition_.name = "unnamed";
    definition_.illegal.assign(illegal_.begin(), illegal_.end());
    definition_.ignored.resize(definition_.slots.size());
    complete_moves(definition_, sequences_);
    check_forbidden(definition_, forbidden_pairs_, forbidden_groups_);
    if (any_orientation_line_ != 0) {
      definition_.rotations = rotation_group(definition_, any_orientation_line_);
    }
    line_ = solved_line_;
    check_goal(definition_, std::vector<Ignored>(definition_.slots.size()));
    line_ = ignore_line_;
    check_goal(definition_, definition_.ignored);
  }

  void expect_words(std::size_t count, std::string_view arguments) const {
    if (words_.size() != count) refuse("expected {}{} alone on its line", words_[0], arguments);
  }

  [[nodiscard]] std::string words_from(std::size_t first) const {
    std::string text;
    for (std::size_t i = first; i < words_.size(); ++i) {
      text.append(i == first ? "" : " ").append(words_[i]);
    }
    return text;
  }

  static std::string_view name_in(std::string_view word) {
    if (word.size() > kMaxNameBytes || printable(word) != word) {
      refuse("the name {} is not UTF-8 text of at most {} bytes", excerpt(word), kMaxNameBytes);
    }
    return word;
  }

  static int count_in(std::string_view word, std::string_view what, std::size_t most) {
    const int count = number_of(word, static_cast<int>(most)).value_or(0);
    if (count == 0) refuse("{} must be from 1 to {}, and not {}", what, most, excerpt(word));
    return count;
  }

  std::string_view rest_;
  Words words_;
  std::size_t line_ = 0;  // It is 0 for an error of the whole text.
  Definition definition_;
  Arrangement unmoved_;
  bool has_blocks_ = false;
  std::size_t solved_line_ = 0;
  std::size_t ignore_line_ = 0;
  std::size_t any_orientation_line_ = 0;
  std::set<IllegalPiece> illegal_;
  std::size_t illegal_stickers_ = 0;
  std::vector<MoveLine> sequences_;
  std::vector<MoveLine> forbidden_pairs_;
  std::vector<MoveLine> forbidden_groups_;
};

}  // namespace

bool keeps_orbits(const Definition& definition, const Permutation& permutation) {
  return permuted(definition.orbits, permutation) == definition.orbits;
}

Definition read_definition(std::string_view text, const std::string& origin) {
  return DefinitionReader(text, origin).read();
}

}  // namespace loyd::twisty
