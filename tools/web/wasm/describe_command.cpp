// The command `describe`, with which a page reads a board and its goal without solving the board.
#include <nlohmann/json.hpp>

#include "tools/cli/command.hpp"
#include "tools/cli/inputs.hpp"
#include "tools/io/boards/move_reader.hpp"
#include "tools/solver/unsolvable.hpp"

namespace loyd::cli {
namespace {

class DescribeCommand : public Command {
 public:
  using Command::Command;
  static constexpr CommandHelp kHelp{"describe", "Read a board, and say whether it is solvable",
                                     R"(loyd describe "1 2 3/4 5 6/0 7 8")"};

  void add_options(CLI::App& command) {
    add_option(command, "board", "BOARD|FILE", board_, "A board, or a file with one")->required();
    puzzle_.add_to(command);
    puzzle_.add_lock_to(command);
    puzzle_.add_metric_to(command, options_.metric);
    add_option(command, "--apply", "MOVES", moves_, "Moves to replay on the board");
    add_notation_option(command);
    add_json_option(command);
  }

  void run() {
    const io::BoardEntry entry = one_board(board_, puzzle_);
    io::Json json;
    io::Record{.entry = entry, .goal = entry.goal, .solution = {}, .metric = entry.metric}
        .add_problem(json);
    json["goal_board"] = entry.goal.arrangement(entry.board->size()).to_string();
    json["moves"] = replayed_moves(entry);
    entry.apply_to(options_);
    options_.metric = Metric::stm;  // It serves every size, and both metrics reach the same boards.
    json["solvable"] = true;
    try {
      // With no heuristic named, an estimate tests solvability and needs no table.
      session_.solver(resources_)->estimate(*entry.board, options_);
    } catch (const solver::Unsolvable& unsolvable) {
      json["solvable"] = false;
      json["reason"] = unsolvable.what();
    }
    console_.print(io::json_line(json));
  }

 private:
  /// The moves of --apply, as the direction of the tile at each step.
  [[nodiscard]] std::string replayed_moves(const io::BoardEntry& entry) const {
    const io::ReplayResult played =
        io::play_moves(*entry.board, text_of(moves_), notation_, entry.metric, entry.lock);
    if (played.illegal) throw Error(Fault::input, io::describe(*played.illegal));
    return format_moves(*entry.board, played.tiles, Notation::tile);
  }

  std::string board_;
  std::string moves_;
};

const CommandEntry kDescribeCommand(0, add_command<DescribeCommand>);

}  // namespace
}  // namespace loyd::cli
