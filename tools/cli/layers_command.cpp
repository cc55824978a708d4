// loyd layers
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <climits>

#include "engine/base/parallel/thread_pool.hpp"
#include "engine/domains/tiles/mtm/mtm_domain.hpp"
#include "tools/analysis/tile_layers.hpp"
#include "tools/cli/command.hpp"

namespace loyd::cli {
namespace {

class LayersCommand : public Command {
 public:
  using Command::Command;
  static constexpr CommandHelp kHelp{"layers", "Count the boards at each distance from the goal",
                                     "loyd layers --size 3x3"};

  void add_options(CLI::App& command) {
    puzzle_.add_to(command);
    puzzle_.add_metric_to(command, options_.metric);
    add_integer_option(command, "--depth", depth_, 0, INT_MAX, "The last distance to count (all)");
    add_work_options(command);
    add_json_option(command);
  }

  void run() {
    const Size size = puzzle_.required_size();
    const Goal goal = puzzle_.goal();
    const tiles::Puzzle puzzle{
        .size = size, .blank_home = goal.board(size).blank(), .metric = options_.metric};
    tiles::check_metric(size, puzzle.metric);
    ThreadPool pool(resources_.threads);
    if (!json_) console_.print(fmt::format("{:>8} {:>14} {:>14}", "distance", "states", "total"));
    std::uint64_t total = 0;
    int greatest = 0;
    const auto show = [&](int distance, std::uint64_t states) {
      total += states;
      greatest = distance;
      print({{"size", size.to_string()},
             {"goal", goal.to_string()},
             {"metric", metric_name(puzzle.metric)},
             {"distance", distance},
             {"states", states},
             {"total", total}},
            fmt::format("{:>8} {:>14} {:>14}", distance, states, total));
      return distance < depth_;
    };
    try {
      analysis::count_tile_layers(puzzle, make_control(pool), show);
    } catch (const Error& error) {
      if (error.fault() != Fault::limit) throw;
      throw Error(Fault::limit, needs_more_memory(fmt::format("distance {}", greatest + 1)));
    }
    if (!json_ && greatest < depth_) {
      console_.note(
          fmt::format("{} states, none more than {} moves from the goal", total, greatest));
    }
  }

 private:
  int depth_ = INT_MAX;
};

const CommandEntry kLayersCommand(40, add_command<LayersCommand>);

}  // namespace
}  // namespace loyd::cli
