// loyd layers
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <climits>

#include "engine/base/parallel/thread_pool.hpp"
#include "engine/domains/tiles/mtm/mtm_domain.hpp"
#include "tools/analysis/layer_counts.hpp"
#include "tools/cli/command.hpp"
#include "tools/io/positions/twisty_text.hpp"
#include "tools/solver/solver_context.hpp"

namespace loyd::cli {
namespace {

class LayersCommand : public Command {
 public:
  using Command::Command;
  static constexpr CommandHelp kHelp{"layers", "Count the states at each distance from the goal",
                                     "loyd layers --size 3x3"};

  void add_options(CLI::App& command) {
    puzzle_.add_to(command);
    puzzle_.add_definition_to(command);
    puzzle_.add_metric_to(command, options_.metric);
    add_integer_option(command, "--depth", depth_, 0, INT_MAX, "The last distance to count (all)");
    add_work_options(command);
    add_json_option(command);
  }

  void run() { puzzle_.defined() ? count_positions(*puzzle_.defined()) : count_boards(); }

 private:
  void count_positions(const TwistyPuzzle& puzzle) {
    resources_.table_dir = "";  // The table of all the states is not worth a file.
    solver::SolverContext context(resources_);
    const Control control = make_control(context.pool);
    options_.on_progress = control.on_progress;
    print_layers(io::puzzle_fields(puzzle), [&](const analysis::LayerVisitor& show) {
      analysis::count_twisty_layers(puzzle, depth_, context, options_, control, show);
    });
  }

  void count_boards() {
    const Size size = puzzle_.required_size();
    const Goal goal = puzzle_.goal();
    const tiles::Puzzle puzzle{
        .size = size, .blank_home = goal.board(size).blank(), .metric = options_.metric};
    tiles::check_metric(size, puzzle.metric);
    ThreadPool pool(resources_.threads);
    print_layers({{"size", size.to_string()},
                  {"goal", goal.to_string()},
                  {"metric", metric_name(puzzle.metric)}},
                 [&](const analysis::LayerVisitor& show) {
                   analysis::count_tile_layers(puzzle, make_control(pool), show);
                 });
  }

  /// `record` has the fields that name the puzzle.
  void print_layers(io::Json record,
                    const std::function<void(const analysis::LayerVisitor&)>& count) {
    if (!json_) console_.print(fmt::format("{:>8} {:>14} {:>14}", "distance", "states", "total"));
    std::uint64_t total = 0;
    int greatest = 0;
    const auto show = [&](int distance, std::uint64_t states) {
      total += states;
      greatest = distance;
      record.update({{"distance", distance}, {"states", states}, {"total", total}});
      print(record, fmt::format("{:>8} {:>14} {:>14}", distance, states, total));
      return distance < depth_;
    };
    try {
      count(show);
    } catch (const Error& error) {
      if (error.fault() != Fault::limit) throw;
      throw Error(Fault::limit, needs_more_memory(fmt::format("distance {}", greatest + 1)));
    }
    if (!json_ && greatest < depth_) {
      console_.note(
          fmt::format("{} states, none more than {} moves from the goal", total, greatest));
    }
  }

  int depth_ = INT_MAX;
};

const CommandEntry kLayersCommand(40, add_command<LayersCommand>);

}  // namespace
}  // namespace loyd::cli
