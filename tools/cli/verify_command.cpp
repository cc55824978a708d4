// loyd verify
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <memory>

#include "tools/analysis/verdict.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/inputs.hpp"
#include "tools/cli/options.hpp"

namespace loyd::cli {
namespace {

struct VerifyArguments {
  std::string board;
  std::vector<std::string> moves;
  PuzzleOptions puzzle;
  SolveOptions options;
  Resources resources;
  Notation notation = Notation::tile;
  std::uint64_t seed = 0;
  bool analyze = false;
  bool json = false;
};

void run_verify(const VerifyArguments& arguments, Session& session) {
  if (arguments.moves.empty() && !arguments.analyze) {
    throw Error(Fault::input,
                "give the moves after the board, as in: loyd verify \"1 2 3/4 5 6/0 7 8\" LL");
  }
  const io::BoardEntry entry = one_board(arguments.board, arguments.puzzle);
  const std::string moves = arguments.moves.size() == 1
                                ? text_of(arguments.moves[0])
                                : fmt::format("{}", fmt::join(arguments.moves, " "));
  SolveOptions options = arguments.options;
  const bool limited = options.time_limit || options.node_limit;
  if (!limited) options.time_limit = analysis::Verdict::kUsualSeconds;
  options.goal = entry.goal;
  options.metric = entry.metric;
  options.stop = session.stop;
  options.on_progress = [&](const Progress& progress) { session.console.progress(progress); };
  analysis::Verdict verdict(*entry.board, moves, arguments.notation, options);
  Solver solver(arguments.resources);
  verdict.measure(solver, arguments.analyze);
  session.console.print(arguments.json ? io::json_line(verdict.json()) : verdict.text());
  if (verdict.cut_short() && !limited && !session.stop.stop_requested()) {
    session.console.note(fmt::format("the search had {} s; --time-limit gives it longer",
                                     analysis::Verdict::kUsualSeconds));
  }
  // With no moves given, an analysis is a request for a hint.
  if (arguments.moves.empty() ? !verdict.solvable() : !verdict.solves()) {
    session.met(Exit::no_solution);
  } else if (verdict.cut_short() && limited) {
    session.met(Exit::limit);
  }
}

void add_verify_command(CLI::App& app, Session& session) {
  CLI::App& command =
      add_command(app, "verify", "Replay a solution, and say how far from optimal it is",
                  R"(loyd verify "1 2 3/4 5 6/0 7 8" LL)");
  auto arguments = std::make_shared<VerifyArguments>();
  command
      .add_option("board", arguments->board, "A board, a file with one, or - for standard input")
      ->type_name("BOARD|FILE")
      ->required();
  command
      .add_option("solution", arguments->moves,
                  "Moves such as LLU, L2U or \"7 8 5\"; a file of them; or -")
      ->type_name("MOVES");
  arguments->puzzle.add_to(command);
  arguments->puzzle.add_metric_to(command, arguments->options.metric);
  add_notation_option(command, arguments->notation);
  command.add_flag("--analyze", arguments->analyze,
                   "Mark the moves that waste steps, and list the best ones");
  add_time_limit_option(command, arguments->options.time_limit,
                        "Most time for all the searching (10)");
  add_node_limit_option(command, arguments->options.node_limit);
  add_resource_options(command, arguments->resources, session);
  add_seed_option(command, arguments->seed);
  add_json_option(command, arguments->json);
  command.callback([arguments, &session] { run_verify(*arguments, session); });
}

const CommandEntry kVerifyCommand(20, add_verify_command);

}  // namespace
}  // namespace loyd::cli
