// loyd color
#include "engine/base/parallel/thread_pool.hpp"
#include "tools/cli/csp_command.hpp"
#include "tools/cli/graph_options.hpp"
#include "tools/csp/records.hpp"
#include "tools/solver/solve_task.hpp"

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
    const bool may_never_end =
        !colors_ || (csp::is_local(strategy.technique) && !strategy.restarts);
    Control control = search_control(pool, may_never_end);
    const Limits reading{.deadline = control.limits.deadline,
                         .memory = control.limits.memory,
                         .stop = session_.stop};
    const io::ColouringInstance instance =
        io::read_colouring_instance(file_, columns_, reading, resources_.on_note);
    csp::ColourRecord record{
        .instance = instance,
        .strategy = strategy,
        .allowed = colors_,
        .threads = strategy.technique == csp::CspAlgorithm::backtracking ? 1 : pool.size(),
        .setup_seconds = seconds_since(start)};
    control.limits.memory = memory_left(instance.bytes());
    const auto edges = static_cast<double>(instance.graph.edge_count());
    solver::move_deadline(control.limits,
                          -(kSecondsPerVertex * instance.graph.size()) - (kSecondsPerEdge * edges));
    record.colouring = csp::colour_graph(instance.graph, colors_, strategy, control);
    record.seconds = seconds_since(start) - record.setup_seconds;
    print_long(record);
    note_reason(record.colouring.reason);
    session_.raise_exit(exit_for(record.colouring.status));
  }

 private:
  // Checking and printing a colouring take about this long.
  static constexpr double kSecondsPerVertex = 120e-9;
  static constexpr double kSecondsPerEdge = 15e-9;

  std::string file_;
  io::EdgeColumnNames columns_;
  std::optional<std::uint32_t> colors_;
};

const CommandEntry kColorCommand(110, add_command<ColorCommand>);

}  // namespace
}  // namespace loyd::cli
