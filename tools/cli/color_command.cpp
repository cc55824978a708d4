// loyd color
#include <algorithm>

#include "engine/base/parallel/thread_pool.hpp"
#include "tools/cli/csp_command.hpp"
#include "tools/cli/graph_options.hpp"
#include "tools/csp/records.hpp"

namespace loyd::cli {
namespace {

class ColorCommand : public CspCommand {
 public:
  using CspCommand::CspCommand;
  static constexpr CommandHelp kHelp{
      "color", "Colour a map or graph so that neighbours differ",
      R"(printf 'Chile,Peru\nPeru,Bolivia\nBolivia,Chile\n' | loyd color -)"};

  void add_options(CLI::App& command) {
    command.alias("colour");
    CLI::Option* const file =
        add_option(command, "file", "FILE", file_,
                   "A DIMACS .col, or a CSV of neighbours by name; - for standard input");
    add_columns_option(command, file->required(), columns_);
    add_integer_option(command, "--colors,--colours", colors_, 1, UINT32_MAX,
                       "Use at most K colours, or prove that impossible (the fewest found in 60 s)")
        ->type_name("K");
    add_strategy_options(command);
    add_json_option(command);
  }

  void run() {
    const csp::CspStrategy strategy = checked_strategy();
    ThreadPool pool(resources_.threads);
    const Clock::time_point start = Clock::now();
    // The time and node limits count for the search, and not for the file.
    const Limits reading{.memory = memory_limit(), .stop = session_.stop};
    const io::ColouringInstance instance =
        io::read_colouring_instance(file_, columns_, reading, resources_.on_note);
    csp::ColourRecord record{
        .instance = instance,
        .strategy = strategy,
        .allowed = colors_,
        .threads = strategy.technique == csp::CspAlgorithm::backtracking ? 1 : pool.size(),
        .setup_seconds = seconds_since(start)};
    const bool may_never_end =
        !colors_ || (csp::is_local(strategy.technique) && !strategy.restarts);
    Control control = search_control(pool, may_never_end);
    control.limits.memory = reading.memory - std::min(reading.memory, instance.bytes());
    record.colouring = csp::colour_graph(instance.graph, colors_, strategy, control);
    record.seconds = seconds_since(start) - record.setup_seconds;
    console_.print(json_ ? record.json() : record.text());
    if (!record.colouring.reason.empty()) console_.note(record.colouring.reason);
    session_.raise_exit(exit_for(record.colouring.status));
  }

 private:
  std::string file_;
  io::EdgeColumnNames columns_;
  std::optional<std::uint32_t> colors_;
};

const CommandEntry kColorCommand(110, add_command<ColorCommand>);

}  // namespace
}  // namespace loyd::cli
