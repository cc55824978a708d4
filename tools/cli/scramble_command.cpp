// loyd scramble
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <climits>
#include <cstdint>
#include <memory>
#include <random>

#include "tools/cli/commands.hpp"
#include "tools/cli/inputs.hpp"
#include "tools/cli/options.hpp"
#include "tools/io/boards/move_reader.hpp"
#include "tools/io/records/record.hpp"
#include "tools/solver/scrambler.hpp"

namespace loyd::cli {
namespace {

struct ScrambleArguments {
  std::optional<std::string> from;
  std::optional<std::string> moves;
  std::optional<int> distance;
  std::int64_t count = 1;
  std::uint64_t seed = std::random_device()();
  PuzzleOptions puzzle;
  SolveOptions options;
  Resources resources;
  Notation notation = Notation::tile;
  bool json = false;
};

class ScrambleRun {
 public:
  ScrambleRun(const ScrambleArguments& arguments, Session& session)
      : arguments_(arguments),
        session_(session),
        options_(arguments.options),
        size_(arguments.puzzle.size().value_or(Size{4, 4})) {
    options_.goal = arguments.puzzle.goal();
    options_.stop = session.stop;
  }

  void apply(const std::string& moves) {
    std::optional<Board> start;
    if (arguments_.from) {
      io::BoardEntry entry = one_board(*arguments_.from, arguments_.puzzle);
      start = std::move(entry.board);
      options_.goal = entry.goal;
      options_.metric = entry.metric;
    } else {
      start = options_.goal.board(size_);
    }
    const std::string text = text_of(moves);
    const io::ReplayResult played =
        io::play_moves(*start, text, arguments_.notation, options_.metric);
    if (!played.illegal) return print(played.reached, 1);
    std::string error = describe(*played.illegal);
    const Notation other = arguments_.notation == Notation::tile ? Notation::blank : Notation::tile;
    if (!io::play_moves(*start, text, other, options_.metric).illegal) {
      error += fmt::format("; every move is legal with --moves {}", notation_name(other));
    }
    throw Error(Fault::input, error);
  }

  void draw() {
    if (!options_.time_limit) options_.time_limit = Scrambler::kUsualSeconds;
    Scrambler scrambler(size_, arguments_.seed, options_);
    Solver solver(arguments_.resources);
    for (std::int64_t id = 1; id <= arguments_.count && !session_.stop.stop_requested(); ++id) {
      print(arguments_.distance ? scrambler.at_distance(*arguments_.distance, solver)
                                : scrambler.uniform(),
            id);
      session_.console.tally(id, static_cast<double>(id) / static_cast<double>(arguments_.count));
    }
  }

 private:
  /// `solve` reads either form.
  void print(const Board& board, std::int64_t id) {
    if (!arguments_.json) return session_.console.print(board.to_string());
    io::Json json;
    json["id"] = std::to_string(id);
    json["board"] = board.to_string();
    json["size"] = board.size().to_string();
    json["goal"] = options_.goal.to_string();
    if (!arguments_.moves) json["seed"] = arguments_.seed;
    if (arguments_.distance || options_.metric != Metric::stm) {
      json["metric"] = metric_name(options_.metric);
    }
    if (arguments_.distance) json["distance"] = *arguments_.distance;
    session_.console.print(io::json_line(json));
  }

  const ScrambleArguments& arguments_;
  Session& session_;
  SolveOptions options_;
  Size size_;
};

void add_scramble_command(CLI::App& app, Session& session) {
  CLI::App& command =
      add_command(app, "scramble", "Make random solvable boards, or the board that some moves give",
                  "loyd scramble --size 4x4 --count 10 --seed 1 | loyd solve");
  auto arguments = std::make_shared<ScrambleArguments>();
  arguments->puzzle.add_to(command);
  auto* const count = command.add_option("--count", arguments->count, "How many boards (1)")
                          ->type_name("N")
                          ->transform(whole_number(0, INT64_MAX));
  add_seed_option(command, arguments->seed);
  auto* const distance = command
                             .add_option("--distance", arguments->distance,
                                         "The exact length of each optimal solution")
                             ->type_name("N")
                             ->transform(whole_number(0, INT_MAX));
  auto* const apply =
      command.add_option("--apply", arguments->moves, "Play these moves from the goal")
          ->type_name("MOVES")
          ->excludes(count, distance);
  command.add_option("--from", arguments->from, "Play them from this board instead")
      ->type_name("BOARD")
      ->needs(apply);
  arguments->puzzle.add_metric_to(command, arguments->options.metric);
  add_notation_option(command, arguments->notation);
  add_time_limit_option(command, arguments->options.time_limit,
                        "Most time to find one board at the distance (60)");
  add_node_limit_option(command, arguments->options.node_limit);
  add_resource_options(command, arguments->resources, session);
  add_json_option(command, arguments->json);
  command.callback([arguments, &session] {
    ScrambleRun run(*arguments, session);
    if (arguments->moves) return run.apply(*arguments->moves);
    run.draw();
  });
}

const CommandEntry kScrambleCommand(30, add_scramble_command);

}  // namespace
}  // namespace loyd::cli
