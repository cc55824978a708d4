#include "engine/domains/twisty/definition/start_reader.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <tuple>
#include <utility>

#include "engine/base/random.hpp"
#include "engine/domains/twisty/definition/goal.hpp"
#include "engine/domains/twisty/definition/notation.hpp"
#include "engine/domains/twisty/definition/scramble_goal.hpp"
#include "engine/domains/twisty/definition/sequences.hpp"

namespace loyd::twisty {

enum class ScrambleCommand : std::uint8_t {
  rows_from_1,
  rows_from_0,
  algorithm,
  random,
  move_limits,
  metric,
  search_depth,
  compact,
};

namespace {

constexpr std::array<std::pair<std::string_view, ScrambleCommand>, 11> kScrambleCommands = {{
    {"Scramble", ScrambleCommand::rows_from_1},
    {"ScrambleState", ScrambleCommand::rows_from_0},
    {"StartState", ScrambleCommand::rows_from_0},
    {"ScrambleAlg", ScrambleCommand::algorithm},
    {"RandomScramble", ScrambleCommand::random},
    {"MoveLimits", ScrambleCommand::move_limits},
    {"HTM", ScrambleCommand::metric},
    {"QTM", ScrambleCommand::metric},
    {"Slack", ScrambleCommand::search_depth},
    {"MaxDepth", ScrambleCommand::search_depth},
    {"CPOS", ScrambleCommand::compact},
}};

/// A walk of legal moves, whose length is odd or even at random. The seed decides it.
TwistyPosition random_walk(const Puzzle& puzzle, std::uint64_t seed) {
  constexpr int kSteps = 1000;
  Random random(seed);
  State state = puzzle.goal();
  MoveList walk;
  for (std::uint32_t steps = kSteps + random.below(2); steps > 0; --steps) {
    const std::uint16_t move = random.below(puzzle.moves().size());
    State next = permuted(state, puzzle.moves()[move]);
    if (!puzzle.is_legal(next)) continue;
    state = std::move(next);
    walk.push_back(move);
  }
  return {puzzle.stickers_of(state), std::move(walk)};
}

/// The 12 of `12.` or `12)`, with which timers number their scrambles.
std::string_view list_number(std::string_view word) {
  const std::size_t digits = word.find_first_not_of("0123456789");
  const bool is_number = digits + 1 == word.size() && (word.back() == '.' || word.back() == ')');
  return word.substr(0, is_number ? digits : 0);
}

}  // namespace

class StartReader::Parser {
 public:
  explicit Parser(TwistyPuzzle puzzle)
      : puzzle_(std::move(puzzle)),
        definition_(*puzzle_.named().definition),
        variant_(puzzle_),
        rules_(puzzle_.rules()) {}

  std::vector<Start> feed(std::string_view text) {
    do {
      ++line_;
      read_line(take_line(text));
    } while (!text.empty());
    return std::exchange(ready_, {});
  }

  std::vector<Start> finish() {
    abandon_block();
    return std::exchange(ready_, {});
  }

 private:
  /// A block whose `End` is still to come.
  struct OpenBlock {
    ScrambleCommand command;
    Start start;
    std::optional<BlockReader> rows = {};
    std::vector<Turn> turns = {};
  };

  void read_line(std::string_view text) {
    const Words words = words_of(text);
    if (words.empty()) return;
    const std::optional<ScrambleCommand> command = command_of(words[0]);
    if (!has_blocks_) has_blocks_ = command.has_value();
    if (*has_blocks_ && command) abandon_block();
    if (block_) {
      continue_block(words, text);
      return;
    }
    Start start;
    start.line = line_;
    try {
      if (!*has_blocks_) {
        if (command) refuse("{} cannot follow move sequences in one text", words[0]);
        read_sequence(words, text, start);
      } else if (command) {
        is_lost_ = false;
        read_command(*command, words, text, start);
      } else if (!std::exchange(is_lost_, true) || !is_block_content(words[0])) {
        refuse("{} is not a command of a scramble file", excerpt(words[0]));
      }
    } catch (const Error& error) {
      start.error = error.what();
      ready_.push_back(std::move(start));
    }
  }

  [[nodiscard]] std::optional<ScrambleCommand> command_of(std::string_view word) const {
    for (const auto& [name, command] : kScrambleCommands) {
      if (name != word) continue;
      if (definition_.move_numbers.contains(word) || find_set(definition_, word) != nullptr) break;
      return command;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool is_block_content(std::string_view word) const {
    return word == "End" || word.find_first_of("0123456789?") == 0 ||
           find_set(definition_, word) != nullptr;
  }

  void read_sequence(const Words& words, std::string_view text, Start& start) {
    if (words.size() > 1) start.id = list_number(words[0]);
    if (!start.id.empty()) text.remove_prefix(words[1].data() - text.data());
    const std::vector<Turn> turns = read_turns(definition_, text);
    if (turns.empty()) return;
    start.position = position_after(puzzle_.named(), turns);
    ready_.push_back(start);
  }

  void read_command(ScrambleCommand command, const Words& words, std::string_view text,
                    Start& start) {
    switch (command) {
      case ScrambleCommand::metric:
        if (words.size() != 1) refuse("expected {} alone on its line", words[0]);
        rules_.metric = words[0] == "QTM" ? TurnMetric::qtm : TurnMetric::htm;
        return;
      case ScrambleCommand::search_depth:
        if (words.size() != 2 || !number_of(words[1], kMaxOrder)) {
          refuse("expected {} and a number", words[0]);
        }
        if (words[0] == "Slack" && words[1] == "0") return;
        notes_[words[0] == "Slack" ? 0 : 1] = fmt::format(
            "{} in line {} has no effect: loyd reports optimal solutions, however long they are",
            words[0], line_);
        return;
      case ScrambleCommand::compact:
        refuse("loyd does not support CPOS; write the position as a Scramble block");
      case ScrambleCommand::move_limits:
        move_limits_line_ = 0;
        block_ = {command, start};
        continue_block({words.begin() + 1, words.end()}, text);
        return;
      default:
        start.id = title_of(text, words);
        block_ = {command, start};
    }
    if (command == ScrambleCommand::rows_from_1 || command == ScrambleCommand::rows_from_0) {
      block_->rows.emplace(definition_, BlockKind::scramble,
                           command == ScrambleCommand::rows_from_1 ? 1 : 0, definition_.solved);
    }
  }

  /// After an error, this skips the block's lines up to its `End`.
  void continue_block(const Words& words, std::string_view text) {
    Words content = words;
    const bool ends = take_end(content);
    if (block_->command == ScrambleCommand::move_limits) {
      if (!content.empty()) move_limits_line_ = block_->start.line;
      if (ends) block_.reset();
      return;
    }
    Start& start = block_->start;
    try {
      if (ends) text = text.substr(0, words.back().data() - text.data());
      if (start.error.empty()) read_content(words, text);
      if (start.error.empty() && ends) complete_start(start);
    } catch (const Error& error) {
      start.line = line_of(error, ends ? start.line : line_);
      start.error = error.what();
    }
    if (ends) close_block();
  }

  void read_content(const Words& words, std::string_view text) {
    if (block_->rows) {
      std::ignore = block_->rows->feed(words, line_);
    } else if (block_->command == ScrambleCommand::algorithm) {
      const std::vector<Turn> turns = read_turns(definition_, text);
      block_->turns.insert(block_->turns.end(), turns.begin(), turns.end());
      if (block_->turns.size() > kMaxTurns) {
        refuse("the sequence is too long: the limit is {} moves", kMaxTurns);
      }
    } else if (words[0] != "End") {
      refuse("expected End after RandomScramble");
    }
  }

  /// As in ksolve, a block ignores only what it marks itself, whatever the definition's `Ignore`.
  void complete_start(Start& start) {
    if (move_limits_line_ != 0) {
      refuse("loyd does not support the MoveLimits of line {}", move_limits_line_);
    }
    ScrambleGoal goal = {{}, std::vector<Ignored>(definition_.slots.size())};
    if (block_->rows) goal = scramble_goal(definition_, *block_->rows);
    const auto fits = [&](const TwistyPuzzle& puzzle) {
      return puzzle.rules().metric == rules_.metric && puzzle.named().ignored == goal.ignored;
    };
    if (!fits(puzzle_)) {
      if (!fits(variant_)) {
        variant_ =
            TwistyPuzzle(make_named_puzzle(puzzle_.named().definition, rules_, goal.ignored));
      }
      start.puzzle = variant_;
    }
    const NamedPuzzle& named = (start.puzzle ? variant_ : puzzle_).named();
    if (block_->rows) {
      start.position = {stickers_of(definition_, named.goal, goal.pieces)};
    } else if (block_->command == ScrambleCommand::algorithm) {
      start.position = position_after(named, block_->turns);
    } else {
      start.position = random_walk(named.puzzle, start.line);
    }
    const auto ignores_nothing = [](const std::vector<Ignored>& ignored) {
      return std::ranges::count(ignored, Ignored{}) == std::ssize(ignored);
    };
    if (ignores_nothing(goal.ignored) && !ignores_nothing(definition_.ignored) &&
        !std::exchange(has_noted_ignore_, true)) {
      start.notes.emplace_back("Ignore has no effect on a block that marks nothing with ?");
    }
  }

  void abandon_block() {
    if (!block_) return;
    if (block_->start.error.empty()) block_->start.error = "this block has no End";
    close_block();
  }

  void close_block() {
    for (std::string& note : notes_) {
      if (!note.empty()) block_->start.notes.push_back(std::exchange(note, {}));
    }
    ready_.push_back(std::move(block_->start));
    block_.reset();
  }

  TwistyPuzzle puzzle_;
  const Definition& definition_;
  TwistyPuzzle variant_;  // The last puzzle that a block needed in place of `puzzle_`.
  TwistyRules rules_;
  std::size_t line_ = 0;
  std::optional<bool> has_blocks_;  // It is empty until the format is decided.
  std::optional<OpenBlock> block_;
  bool is_lost_ = false;  // It is true after an unknown command, whose rows get no more errors.
  std::size_t move_limits_line_ = 0;
  std::array<std::string, 2> notes_;  // They are about Slack and MaxDepth.
  bool has_noted_ignore_ = false;
  std::vector<Start> ready_;
};

StartReader::StartReader(TwistyPuzzle puzzle)
    : parser_(std::make_unique<Parser>(std::move(puzzle))) {}
StartReader::StartReader(StartReader&&) noexcept = default;
StartReader& StartReader::operator=(StartReader&&) noexcept = default;
StartReader::~StartReader() = default;

std::vector<Start> StartReader::feed(std::string_view line) { return parser_->feed(line); }

std::vector<Start> StartReader::finish() { return parser_->finish(); }

}  // namespace loyd::twisty
