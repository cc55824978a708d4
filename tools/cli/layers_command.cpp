// loyd layers
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <climits>
#include <cstdint>

#include "engine/base/parallel/thread_pool.hpp"
#include "engine/domains/tiles/mtm/mtm_domain.hpp"
#include "tools/analysis/layer_counts.hpp"
#include "tools/cli/command.hpp"
#include "tools/io/positions/puzzle_text.hpp"
#include "tools/solver/rules/rule_solver.hpp"
#include "tools/solver/solver_context.hpp"

namespace loyd::cli {
namespace {

class LayersCommand : public Command {
 public:
  using Command::Command;
  static constexpr CommandHelp kHelp{"layers", "Count the states at each distance from the goal",
                                     "loyd layers --size 3x3"};

  void add_options(CLI::App& command) {
    puzzle_.add_with_complete_goal_to(command);
    puzzle_.add_definition_to(command);
    puzzle_.add_metric_to(command, options_.metric);
    add_integer_option(command, "--depth", depth_, 0, INT64_MAX,
                       "The last distance to count (all)");
    add_work_options(command);
    add_json_option(command);
  }

  void run() { puzzle_.defined() ? count_positions(*puzzle_.defined()) : count_boards(); }

 private:
  /// Prints a distance and its number of states. Returns whether to go on.
  using ShowLayer = std::function<bool(std::int64_t, std::uint64_t)>;

  void count_positions(const solver::AnyPuzzle& puzzle) {
    resources_.table_dir = "";  // The table of all the states is not worth a file.
    solver::SolverContext context(resources_);
    const Control control = make_control(context.pool);
    options_.on_progress = control.on_progress;
    print_layers(io::puzzle_fields(puzzle), [&](const ShowLayer& show) {
      if (const RulePuzzle* const rule_set = puzzle.rule_set()) {
        return solver::RuleSolver(context, *rule_set).count_layers(depth_, control, show);
      }
      const int last = static_cast<int>(std::min<std::int64_t>(depth_, INT_MAX));
      analysis::count_twisty_layers(*puzzle.twisty(), last, context, options_, control, show);
      return greatest_ < depth_;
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
                 [&](const ShowLayer& show) {
                   analysis::count_tile_layers(puzzle, make_control(pool), show);
                   return greatest_ < depth_;
                 });
  }

  /// `record` has the fields that name the puzzle. `count` returns whether it has shown every
  /// state.
  void print_layers(io::Json record, const std::function<bool(const ShowLayer&)>& count) {
    if (!json_) console_.print(fmt::format("{:>8} {:>14} {:>14}", "distance", "states", "total"));
    std::uint64_t total = 0;
    bool complete = false;
    const auto show = [&](std::int64_t distance, std::uint64_t states) {
      total += states;
      greatest_ = distance;
      record.update({{"distance", distance}, {"states", states}, {"total", total}});
      print(record, fmt::format("{:>8} {:>14} {:>14}", distance, states, total));
      return distance < depth_;
    };
    try {
      complete = count(show);
    } catch (const Error& error) {
      if (error.fault() != Fault::limit) throw;
      throw Error(Fault::limit, needs_more_memory(fmt::format("distance {}", greatest_ + 1)));
    }
    if (json_ || !complete) return;
    const solver::DefinedPuzzle& puzzle = puzzle_.defined();
    console_.note(
        !puzzle || puzzle->has_unit_costs()
            ? fmt::format("{} states, none more than {} moves from the goal", total, greatest_)
            : fmt::format("{} states, none of which costs more than {} to solve", total,
                          greatest_));
  }

  std::int64_t depth_ = INT64_MAX;
  std::int64_t greatest_ = 0;  // The last distance that was shown.
};

const CommandEntry kLayersCommand(40, add_command<LayersCommand>);

}  // namespace
}  // namespace loyd::cli
