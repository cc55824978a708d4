// loyd queens
#include <memory>

#include "engine/base/parallel/thread_pool.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/strategy_options.hpp"
#include "tools/csp/queens_record.hpp"

namespace loyd::cli {
namespace {

struct QueensArguments {
  std::uint32_t size = 0;
  bool count = false;
  std::optional<std::uint64_t> trials;
  StrategyOptions options;
  bool json = false;
};

void run_queens(const QueensArguments& arguments, Session& session) {
  csp::CspStrategy strategy = arguments.options.strategy();
  strategy.trials = arguments.trials;
  ThreadPool pool(arguments.options.work.resources.threads);
  const Control control = arguments.options.control(
      pool, session, csp::is_local(strategy.technique) && !strategy.restarts && !strategy.trials);
  const Clock::time_point start = Clock::now();
  const csp::QueensRecord record{
      .size = arguments.size,
      .seed = strategy.seed,
      .trials = strategy.trials.has_value(),
      .answer = arguments.count ? csp::count_queens(arguments.size, strategy.backtracking, control)
                                : csp::place_queens(arguments.size, strategy, control),
      .seconds = seconds_since(start)};
  session.console.print(arguments.json ? record.json() : record.text());
  if (!record.answer.reason.empty()) session.console.note(record.answer.reason);
  session.met(exit_for(record.answer.status));
}

void add_queens_command(CLI::App& app, Session& session) {
  CLI::App& command =
      add_command(app, "queens", "Place N queens so that none attacks another", "loyd queens 8");
  auto arguments = std::make_shared<QueensArguments>();
  command.add_option("N", arguments->size, "The side of the board, up to 100,000,000")
      ->type_name("")
      ->required()
      ->transform(whole_number(1, csp::kMaxQueens));
  arguments->options.reserve(
      command.add_flag("--count", arguments->count, "Count the solutions, for N up to 27"),
      {csp::CspAlgorithm::backtracking});
  arguments->options.add_to(command);
  arguments->options.reserve_for_local(
      command
          .add_option("--trials", arguments->trials,
                      "Local search: make this many starts, and count those that succeed")
          ->type_name("N")
          ->transform(whole_number(1))
          ->excludes("--restarts"));
  add_json_option(command, arguments->json);
  command.callback([arguments, &session] { run_queens(*arguments, session); });
}

const CommandEntry kQueensCommand(100, add_queens_command);

}  // namespace
}  // namespace loyd::cli
