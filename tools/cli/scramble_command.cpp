// loyd scramble
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <climits>
#include <random>

#include "engine/domains/rules/definition/replay.hpp"
#include "engine/domains/tiles/partial/problem.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/inputs.hpp"
#include "tools/io/boards/move_reader.hpp"
#include "tools/io/positions/puzzle_text.hpp"
#include "tools/solver/rule_scrambler.hpp"
#include "tools/solver/scrambler.hpp"
#include "tools/solver/twisty_scrambler.hpp"

namespace loyd::cli {
namespace {

class ScrambleCommand : public Command {
 public:
  using Command::Command;
  static constexpr CommandHelp kHelp{
      "scramble", "Make random solvable boards or positions, or the one that some moves give",
      "loyd scramble --size 4x4 --count 10 --seed 1 | loyd solve"};

  void add_options(CLI::App& command) {
    puzzle_.add_to(command);
    puzzle_.add_lock_to(command);
    puzzle_.add_definition_to(command);
    add_integer_option(command, "--count", count_, 0, INT64_MAX, "How many boards (1)");
    seed_ = std::random_device()();
    add_seed_option(command);
    add_integer_option(command, "--distance", distance_, 0, INT_MAX,
                       "The exact length or cost of each optimal solution");
    add_integer_option(command, "--walk", walk_, 0, kMaxWalk,
                       "With --puzzle: make each position by this many random moves")
        ->excludes("--distance");
    add_option(command, "--apply", "MOVES", moves_, "Play these moves from the goal")
        ->excludes("--count", "--distance", "--walk");
    add_option(command, "--from", "BOARD", from_, "Play them from this board or state instead")
        ->needs("--apply");
    puzzle_.add_metric_to(command, options_.metric);
    add_notation_option(command);
    add_limit_options(command, "Most time to find one board at the distance (60)");
    add_resource_options(command);
    add_json_option(command);
  }

  void run() {
    if (!options_.time_limit) options_.time_limit = Scrambler::kUsualSeconds;
    // Several boards share one limit, which the start-up must not shorten for them all.
    if (count_ == 1) options_.time_limit = remaining_time_limit(*options_.time_limit);
    if (const solver::DefinedPuzzle& puzzle = puzzle_.defined()) {
      return puzzle->visit([&](const auto& it) { moves_ ? apply_moves(it) : generate(it); });
    }
    if (walk_) refuse_without_puzzle("--walk");
    const Size size = puzzle_.size().value_or(Size{4, 4});
    puzzle_.apply_to(options_);
    if (moves_) return apply_moves(size);
    generate(size);
  }

 private:
  static constexpr int kMaxWalk = 100'000'000;
  /// A twisty position is written as the moves of its walk.
  static constexpr int kMaxTwistyWalk = 10'000;

  void apply_moves(Size size) {
    std::optional<Board> start;
    if (from_) {
      io::BoardEntry entry = one_board(*from_, puzzle_);
      start = std::move(entry.board);
      entry.apply_to(options_);
    } else {
      start = partial::solved_board(options_.goal, size);
    }
    const std::string text = text_of(*moves_);
    const io::ReplayResult played =
        io::play_moves(*start, text, notation_, options_.metric, options_.lock);
    if (!played.illegal) return print_board(played.reached, 1);
    std::string error = describe(*played.illegal);
    const Notation other = notation_ == Notation::tile ? Notation::blank : Notation::tile;
    if (!io::play_moves(*start, text, other, options_.metric, options_.lock).illegal) {
      error += fmt::format("; every move is legal with --moves {}", notation_name(other));
    }
    throw Error(Fault::input, error);
  }

  /// The user has the moves already, so the position is written as a block.
  void apply_moves(const TwistyPuzzle& puzzle) {
    print_position(puzzle, {puzzle.position(text_of(*moves_)).stickers}, 1);
  }

  /// Rules that share a label may lead to several states, and each is printed.
  void apply_moves(const RulePuzzle& puzzle) {
    const RuleState start =
        from_ ? std::get<RuleState>(*one_board(*from_, puzzle_).position) : only_goal(puzzle);
    const rules::Replay played = rules::replay_labels(
        puzzle.named(), start, text_of(*moves_),
        {.deadline = deadline_in(*options_.time_limit), .stop = session_.stop});
    if (!played.error.empty()) throw Error(Fault::input, played.error);
    for (std::int64_t id = 0; const auto& [state, cost] : played.reached)
      print_state(puzzle, state, ++id);
  }

  [[nodiscard]] static RuleState only_goal(const RulePuzzle& puzzle) {
    const std::vector<rules::Terms>& goals = puzzle.with_starred_tests()->goals;
    if (goals.size() > 1 || !std::ranges::all_of(goals.front(), &rules::Term::is_value)) {
      text::refuse_input("{} has more than one goal state, so --apply needs --from", puzzle.name());
    }
    RuleState goal;
    for (const rules::Term term : goals.front()) goal.push_back(term.id);
    return goal;
  }

  void generate(Size size) {
    Scrambler scrambler(size, seed_, options_);
    for_each_id([&](Solver& solver, std::int64_t id) {
      print_board(distance_ ? scrambler.at_distance(*distance_, solver) : scrambler.uniform(), id);
    });
  }

  void generate(const TwistyPuzzle& puzzle) {
    if (walk_ > kMaxTwistyWalk) {
      text::refuse_input("--walk: a twisty puzzle takes a whole number from 0 to {}",
                         kMaxTwistyWalk);
    }
    TwistyScrambler scrambler(puzzle, seed_, options_);
    for_each_id([&](Solver& solver, std::int64_t id) {
      if (walk_) return print_position(puzzle, scrambler.walk(*walk_), id);
      print_position(
          puzzle, distance_ ? scrambler.at_distance(*distance_, solver) : scrambler.uniform(solver),
          id);
    });
  }

  void generate(const RulePuzzle& puzzle) {
    RuleScrambler scrambler(puzzle, seed_, options_);
    for_each_id([&](Solver& solver, std::int64_t id) {
      if (walk_) return print_state(puzzle, scrambler.walk(*walk_), id);
      print_state(puzzle,
                  distance_ ? scrambler.at_distance(*distance_, solver) : scrambler.random(), id);
    });
  }

  void for_each_id(const std::function<void(Solver&, std::int64_t)>& print_one) {
    const std::shared_ptr<Solver> solver = session_.solver(resources_);
    try {
      for (std::int64_t id = 1; id <= count_ && !session_.stop.stop_requested(); ++id) {
        print_one(*solver, id);
        console_.batch_progress(id, static_cast<double>(id) / static_cast<double>(count_));
      }
    } catch (const Error& error) {
      // The message must not wait for the solver's background jobs to end.
      session_.fail(error.what(), exit_for(error.fault()));
    }
  }

  /// `solve` reads the text and the JSON. A text has the format of its first position, and an empty
  /// line is no position. Any position that does not fit is therefore written as JSON.
  void print_position(const TwistyPuzzle& puzzle, TwistyPosition position, std::int64_t id) {
    if (id == 1) writes_blocks_ = !position.scramble;
    if (writes_blocks_ && !json_) position.scramble.reset();
    const std::string start = io::position_text(puzzle, position, std::to_string(id));
    if (!json_ && !start.empty() && writes_blocks_ == !position.scramble) {
      return console_.print(start);
    }
    print_request(puzzle, start, id);
  }

  /// `solve` takes a line that starts with a brace for JSON, so such a state is written as JSON.
  void print_state(const RulePuzzle& puzzle, const RuleState& state, std::int64_t id) {
    const std::string start = puzzle.state_text(state);
    json_ || start.starts_with('{') ? print_request(puzzle, start, id) : console_.print(start);
  }

  void print_request(const solver::AnyPuzzle& puzzle, const std::string& start, std::int64_t id) {
    io::Json json{{"id", std::to_string(id)}, {"start", start}};
    json.update(io::puzzle_fields(puzzle));
    if (!moves_) json["seed"] = seed_;
    if (distance_) json["distance"] = *distance_;
    console_.print(io::json_line(json));
  }

  /// `solve` reads both the text and the JSON.
  void print_board(const Board& board, std::int64_t id) {
    if (!json_) return console_.print(board.to_string());
    io::Json json;
    json["id"] = std::to_string(id);
    json["board"] = board.to_string();
    json["size"] = board.size().to_string();
    json["goal"] = options_.goal.to_string();
    if (!options_.lock.empty()) json["lock"] = options_.lock;
    if (!moves_) json["seed"] = seed_;
    if (distance_ || options_.metric != Metric::stm) {
      json["metric"] = metric_name(options_.metric);
    }
    if (distance_) json["distance"] = *distance_;
    console_.print(io::json_line(json));
  }

  std::optional<std::string> from_;
  std::optional<std::string> moves_;
  std::optional<int> distance_;
  std::optional<int> walk_;
  std::int64_t count_ = 1;
  bool writes_blocks_ = false;
};

const CommandEntry kScrambleCommand(30, add_command<ScrambleCommand>);

}  // namespace
}  // namespace loyd::cli
