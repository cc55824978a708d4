// loyd color
#include <algorithm>
#include <memory>

#include "engine/base/parallel/thread_pool.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/graph_options.hpp"
#include "tools/cli/strategy_options.hpp"
#include "tools/csp/colour_record.hpp"

namespace loyd::cli {
namespace {

struct ColorArguments {
  std::string file;
  io::EdgeColumnNames columns;
  std::optional<std::uint32_t> colors;
  StrategyOptions options;
  bool json = false;
};

void run_color(const ColorArguments& arguments, Session& session) {
  const csp::CspStrategy strategy = arguments.options.strategy();
  ThreadPool pool(arguments.options.work.resources.threads);
  const Clock::time_point start = Clock::now();
  // The time and node limits count for the search, and not for the file.
  const Limits reading{.memory = arguments.options.work.control(pool, session).limits.memory,
                       .stop = session.stop};
  const io::ColouringInstance instance =
      io::read_colouring_instance(arguments.file, arguments.columns, reading,
                                  [&](const std::string& text) { session.console.note(text); });
  csp::ColourRecord record{
      .instance = instance,
      .strategy = strategy,
      .allowed = arguments.colors,
      .threads = strategy.technique == csp::CspAlgorithm::backtracking ? 1 : pool.size(),
      .setup_seconds = seconds_since(start)};
  const bool endless =
      !arguments.colors || (csp::is_local(strategy.technique) && !strategy.restarts);
  Control control = arguments.options.control(pool, session, endless);
  control.limits.memory = reading.memory - std::min(reading.memory, instance.bytes());
  record.colouring = csp::colour_graph(instance.graph, arguments.colors, strategy, control);
  record.seconds = seconds_since(start) - record.setup_seconds;
  session.console.print(arguments.json ? record.json() : record.text());
  if (!record.colouring.reason.empty()) session.console.note(record.colouring.reason);
  session.met(exit_for(record.colouring.status));
}

void add_color_command(CLI::App& app, Session& session) {
  CLI::App& command =
      add_command(app, "color", "Colour a map or graph so that neighbours differ",
                  R"(printf 'Chile,Peru\nPeru,Bolivia\nBolivia,Chile\n' | loyd color -)");
  command.alias("colour");
  auto arguments = std::make_shared<ColorArguments>();
  CLI::Option* const file =
      command
          .add_option("file", arguments->file,
                      "A DIMACS .col, or a CSV of neighbours by name; - for standard input")
          ->type_name("FILE")
          ->required();
  add_columns_option(command, file, arguments->columns);
  command
      .add_option("--colors,--colours", arguments->colors,
                  "Use at most K colours, or prove that impossible (the fewest found in 60 s)")
      ->type_name("K")
      ->transform(whole_number(1, UINT32_MAX));
  arguments->options.add_to(command);
  add_json_option(command, arguments->json);
  command.callback([arguments, &session] { run_color(*arguments, session); });
}

const CommandEntry kColorCommand(110, add_color_command);

}  // namespace
}  // namespace loyd::cli
