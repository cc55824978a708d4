// loyd verify
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tools/analysis/verdict.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/inputs.hpp"

namespace loyd::cli {
namespace {

class VerifyCommand : public Command {
 public:
  using Command::Command;
  static constexpr CommandHelp kHelp{"verify",
                                     "Replay a solution, and say how far from optimal it is",
                                     R"(loyd verify "1 2 3/4 5 6/0 7 8" LL)"};

  void add_options(CLI::App& command) {
    add_option(command, "board", "BOARD|FILE", board_,
               "A board, a file with one, or - for standard input")
        ->required();
    add_option(command, "solution", "MOVES", moves_,
               "Moves such as LLU, L2U or \"7 8 5\"; a file of them; or -");
    puzzle_.add_to(command);
    puzzle_.add_metric_to(command, options_.metric);
    add_notation_option(command);
    command.add_flag("--analyze", analyze_,
                     "Mark the moves that waste steps, and list the best ones");
    add_limit_options(command, "Most time to take (10)");
    add_resource_options(command);
    add_seed_option(command);
    add_json_option(command);
  }

  void run() {
    if (moves_.empty() && !analyze_) {
      throw Error(Fault::input,
                  "give the moves after the board, as in: loyd verify \"1 2 3/4 5 6/0 7 8\" LL");
    }
    const Clock::time_point start = Clock::now();
    const io::BoardEntry entry = one_board(board_, puzzle_);
    ignored_field_notes().check(entry.request, entry.place);
    const bool limited = options_.time_limit || options_.node_limit;
    if (!limited) options_.time_limit = analysis::Verdict::kUsualSeconds;
    options_.goal = entry.goal;
    options_.metric = entry.metric;
    options_.on_progress = [&](const Progress& progress) { console_.progress(progress); };
    analysis::Verdict verdict(*entry.board, read_moves(), notation_, options_);
    Solver solver(resources_);
    verdict.measure(solver, analyze_, start);
    print_long(verdict);
    if (verdict.cut_short() && !limited && !session_.stop.stop_requested()) {
      console_.note(fmt::format("the search had {} s; --time-limit gives it longer",
                                analysis::Verdict::kUsualSeconds));
    }
    // With no moves given, an analysis is a request for a hint.
    if (moves_.empty() ? !verdict.solvable() : !verdict.solves()) {
      session_.raise_exit(Exit::no_solution);
    } else if (verdict.cut_short() && limited) {
      session_.raise_exit(Exit::limit);
    }
  }

 private:
  [[nodiscard]] std::string read_moves() const {
    return moves_.size() == 1 ? text_of(moves_[0]) : fmt::format("{}", fmt::join(moves_, " "));
  }

  std::string board_;
  std::vector<std::string> moves_;
  bool analyze_ = false;
};

const CommandEntry kVerifyCommand(20, add_command<VerifyCommand>);

}  // namespace
}  // namespace loyd::cli
