// loyd verify
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "tools/analysis/path_verdict.hpp"
#include "tools/analysis/verdict.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/inputs.hpp"
#include "tools/cli/page_file.hpp"
#include "tools/html/phase_page.hpp"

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
               "A board, scramble or state, a file with one, a file of boards with their moves, or "
               "- for standard input")
        ->required();
    add_option(command, "solution", "MOVES", moves_,
               "Moves such as LLU, L2U or \"7 8 5\"; a file of them; or -");
    puzzle_.add_to(command);
    puzzle_.add_lock_to(command);
    puzzle_.add_definition_to(command);
    puzzle_.add_metric_to(command, options_.metric);
    add_notation_option(command);
    command.add_flag("--analyze", analyze_, "Compare each phase and each move with the best");
    add_list_option(command, "--phases", "PHASES", phases_,
                    "auto (the default), rows, columns, fringes, or goals as in \"row; fringe\"; "
                    "it implies --analyze");
    add_option(command, "--html", "FILE", html_,
               "Write a page that plays each phase beside the best; it implies --analyze");
    add_limit_options(command, "Most time for one solve (10)");
    add_resource_options(command);
    add_seed_option(command);
    add_json_option(command);
  }

  void run() {
    reading_start_ = Clock::now();
    if (html_ && puzzle_.defined()) refuse_with_puzzle("--html");
    limited_ = options_.time_limit || options_.node_limit;
    if (!limited_) options_.time_limit = analysis::Verdict::kUsualSeconds;
    options_.on_progress = [&](const Progress& progress) { console_.progress(progress); };
    if (analyze_ || html_ || !phases_.empty()) {
      analysis_ = {analysis::PhaseChoice::parse(phases_, puzzle_.size())};
      if (!limited_) analysis_->large_board_seconds = analysis::Verdict::kUsualLargeBoardSeconds;
    }
    if (html_) page_file_.emplace(*html_, std::vector{board_, moves_.empty() ? "" : moves_[0]});
    if (moves_.empty() && !puzzle_.defined()) {
      verify_input();
    } else {
      if (moves_.empty()) refuse_without_moves();
      io::BoardEntry entry = one_board(board_, puzzle_);
      entry.moves = {read_moves()};
      verify(entry);
    }
    solver_.reset();
    if (page_file_) page_file_->write_results(html::phase_page(page_file_->entries(), means_));
  }

 private:
  /// The input has the moves too. The first solve waits until it is known whether others follow.
  void verify_input() {
    puzzle_.expect_moves();
    std::optional<io::BoardEntry> first;
    for_each_board({board_}, puzzle_, [&](io::BoardEntry entry, std::optional<double> /*share*/) {
      if (!first) {
        first = std::move(entry);
        return true;
      }
      if (!std::exchange(has_several_, true)) {
        if (first->has_problem() && !first->moves && !entry.moves) {
          text::refuse_input("{}: this is a second board; give only one, or give each its moves",
                             entry.place);
        }
        if (analysis_ && !limited_) analysis_->large_board_seconds = 0;
        verify_one_of_several(*first);
      }
      verify_one_of_several(entry);
      return !session_.stop.stop_requested();
    });
    if (has_several_) {
      if (!means_.empty())
        print({{"status", "means"}, {"phases", means_.json()}}, means_.text().substr(1));
      return;
    }
    if (!first->has_problem()) throw Error(Fault::input, first->place + ": " + first->error);
    if (!first->moves && !analysis_) refuse_without_moves();
    verify(*first);
  }

  /// A faulty solve costs only itself.
  void verify_one_of_several(const io::BoardEntry& entry) {
    try {
      if (!entry.has_problem()) throw Error(Fault::input, entry.error);
      if (!entry.moves) throw Error(Fault::input, "this board has no moves");
      verify(entry);
    } catch (const Error& error) {
      if (error.fault() != Fault::input) throw;
      const std::string message = fmt::format("{}: {}", entry.place, error.what());
      print({{"id", entry.id}, {"status", "invalid"}, {"error", message}},
            fmt::format("solve {}\ninvalid", entry.id));
      session_.fail(message, Exit::bad_input);
      if (page_file_) {
        page_file_->add([&] { return html::invalid_phase_entry(entry.id, message); }, false,
                        entry.place + ": ", console_);
      }
    }
    if (!json_) console_.print("");
  }

  /// The time from which a solve's limit counts. For the first solve, it allows for the start-up.
  [[nodiscard]] Clock::time_point start_of_solve() {
    const std::optional reading_start = std::exchange(reading_start_, std::nullopt);
    if (!reading_start || !options_.time_limit) return Clock::now();
    const double limit = *options_.time_limit;
    return deadline_in(remaining_time_limit(limit, seconds_since(*reading_start)) - limit);
  }

  void verify(const io::BoardEntry& entry) {
    const Clock::time_point start = start_of_solve();
    if (!solver_) {
      solver_ = session_.solver(resources_);
      ignored_fields_ = ignored_field_notes();
    }
    ignored_fields_->check(entry.request, entry.place);
    entry.apply_to(options_);
    const io::WrittenMoves moves = entry.moves.value_or(io::WrittenMoves());
    if (entry.position) {
      analysis::PathVerdict verdict(entry.problem(), moves.text, options_);
      verdict.measure(*solver_, start);
      print(verdict.json(), verdict.text());
      return conclude(verdict.solves(), verdict.cut_short(), verdict.cut_short());
    }
    analysis::Verdict verdict(*entry.board, moves.text, moves.notation.value_or(notation_),
                              options_);
    if (has_several_) verdict.id = entry.id;
    verdict.measure(*solver_, analysis_, start);
    print_long(verdict);
    means_.add(verdict.phases());
    if (page_file_) {
      page_file_->add([&] { return html::phase_entry(entry.id, verdict); }, true,
                      entry.place + ": ", console_);
    }
    const auto& phases = verdict.phases().phases;
    const bool needs_time = phases.empty()
                                ? verdict.cut_short()
                                : !std::ranges::all_of(phases, &analysis::PlayedPhase::is_decided);
    // With no moves given, an analysis is a request for a hint.
    conclude(entry.moves ? verdict.solves() : verdict.solvable(), verdict.cut_short(), needs_time);
  }

  [[noreturn]] void refuse_without_moves() const {
    text::refuse_input("give the moves after the {}, as in: loyd verify {}",
                       io::problem_noun(puzzle_.defined()), example_arguments());
  }

  [[nodiscard]] std::string_view example_arguments() const {
    if (!puzzle_.defined()) return R"("1 2 3/4 5 6/0 7 8" LL)";
    return puzzle_.defined()->twisty() != nullptr ? R"(--puzzle cube3 "R U" "U' R'")"
                                                  : R"(--puzzle pancake:3 "2 0 1" "flip3 flip2")";
  }

  /// `needs_time` says that the part which was cut short had all of the time limit.
  void conclude(bool passed, bool cut_short, bool needs_time) {
    if (needs_time && !limited_ && !session_.stop.stop_requested() &&
        !std::exchange(has_noted_time_, true)) {
      console_.note(fmt::format("the search had {} s; --time-limit gives it longer",
                                analysis::Verdict::kUsualSeconds));
    }
    if (!passed) {
      session_.raise_exit(Exit::no_solution);
    } else if (cut_short && limited_) {
      session_.raise_exit(Exit::limit);
    }
  }

  [[nodiscard]] std::string read_moves() const {
    return moves_.size() == 1 ? text_of(moves_[0]) : fmt::format("{}", fmt::join(moves_, " "));
  }

  std::string board_;
  std::vector<std::string> moves_;
  bool analyze_ = false;
  std::vector<std::string> phases_;
  std::optional<std::string> html_;

  std::optional<Clock::time_point> reading_start_;  // The first solve resets it.
  bool limited_ = false;                            // The user has given a limit.
  bool has_several_ = false;
  bool has_noted_time_ = false;
  std::optional<analysis::AnalysisRequest> analysis_;
  std::shared_ptr<Solver> solver_;
  std::optional<io::IgnoredFieldNotes> ignored_fields_;
  std::optional<PageFile> page_file_;
  analysis::PhaseMeans means_;
};

const CommandEntry kVerifyCommand(20, add_command<VerifyCommand>);

}  // namespace
}  // namespace loyd::cli
