// loyd queens
#include "engine/base/parallel/thread_pool.hpp"
#include "tools/cli/csp_command.hpp"
#include "tools/csp/records.hpp"
#include "tools/solver/solve_task.hpp"

namespace loyd::cli {
namespace {

class QueensCommand : public CspCommand {
 public:
  using CspCommand::CspCommand;
  static constexpr CommandHelp kHelp{"queens", "Place N queens so that none attacks another",
                                     "loyd queens 8"};

  void add_options(CLI::App& command) {
    add_integer_option(command, "N", size_, 1, csp::kMaxQueens,
                       "The side of the board, up to 100,000,000")
        ->type_name("")
        ->required();
    restrict_to({csp::CspAlgorithm::backtracking},
                command.add_flag("--count", count_, "Count the solutions, for N up to 27"));
    add_strategy_options(command);
    CLI::Option* const trials =
        add_integer_option(command, "--trials", trials_, 1, UINT64_MAX,
                           "Local search: make this many starts, and count those that succeed");
    restrict_to_local(trials->excludes("--restarts"));
    add_json_option(command);
  }

  void run() {
    csp::CspStrategy strategy = checked_strategy();
    strategy.trials = trials_;
    ThreadPool pool(resources_.threads);
    Control control = search_control(
        pool, csp::is_local(strategy.technique) && !strategy.restarts && !strategy.trials);
    solver::move_deadline(control.limits, -kSecondsPerQueen * size_);
    const Clock::time_point start = Clock::now();
    const csp::QueensRecord record{
        .size = size_,
        .seed = strategy.seed,
        .trials = strategy.trials.has_value(),
        .answer = count_ ? csp::count_queens(size_, strategy.backtracking, control)
                         : csp::place_queens(size_, strategy, control),
        .seconds = seconds_since(start)};
    print_long(record);
    note_reason(record.answer.reason);
    session_.raise_exit(exit_for(record.answer.status));
  }

 private:
  /// Checking and printing a placement take about this long.
  static constexpr double kSecondsPerQueen = 80e-9;

  std::uint32_t size_ = 0;
  bool count_ = false;
  std::optional<std::uint64_t> trials_;
};

const CommandEntry kQueensCommand(100, add_command<QueensCommand>);

}  // namespace
}  // namespace loyd::cli
