// loyd layers
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <limits>
#include <memory>

#include "engine/base/parallel/thread_pool.hpp"
#include "engine/domains/tiles/mtm/mtm_domain.hpp"
#include "tools/analysis/tile_layers.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/options.hpp"
#include "tools/cli/work_options.hpp"
#include "tools/io/records/record.hpp"

namespace loyd::cli {
namespace {

struct LayersArguments {
  PuzzleOptions puzzle;
  Metric metric = Metric::stm;
  WorkOptions work;
  int depth = std::numeric_limits<int>::max();
  bool json = false;
};

void run_layers(const LayersArguments& arguments, Session& session) {
  const Size size = arguments.puzzle.required_size();
  const Goal goal = arguments.puzzle.goal();
  const tiles::Puzzle puzzle{
      .size = size, .blank_home = goal.board(size).blank(), .metric = arguments.metric};
  tiles::check_metric(size, puzzle.metric);
  ThreadPool pool(arguments.work.resources.threads);
  Console& console = session.console;
  if (!arguments.json)
    console.print(fmt::format("{:>8} {:>14} {:>14}", "distance", "states", "total"));
  std::uint64_t total = 0;
  int greatest = 0;
  const auto show = [&](int distance, std::uint64_t states) {
    total += states;
    greatest = distance;
    console.print(arguments.json ? io::json_line({{"size", size.to_string()},
                                                  {"goal", goal.to_string()},
                                                  {"metric", metric_name(puzzle.metric)},
                                                  {"distance", distance},
                                                  {"states", states},
                                                  {"total", total}})
                                 : fmt::format("{:>8} {:>14} {:>14}", distance, states, total));
    return distance < arguments.depth;
  };
  analysis::count_tile_layers(puzzle, arguments.work.control(pool, session), show);
  if (!arguments.json && greatest < arguments.depth) {
    console.note(fmt::format("{} states, none more than {} moves from the goal", total, greatest));
  }
}

void add_layers_command(CLI::App& app, Session& session) {
  CLI::App& command = add_command(app, "layers", "Count the boards at each distance from the goal",
                                  "loyd layers --size 3x3");
  auto arguments = std::make_shared<LayersArguments>();
  arguments->puzzle.add_to(command);
  add_metric_option(command, arguments->metric);
  command.add_option("--depth", arguments->depth, "The last distance to count (all)")
      ->type_name("N")
      ->transform(whole_number(0, std::numeric_limits<int>::max()));
  arguments->work.add_to(command);
  add_json_option(command, arguments->json);
  command.callback([arguments, &session] { run_layers(*arguments, session); });
}

const CommandEntry kLayersCommand(40, add_layers_command);

}  // namespace
}  // namespace loyd::cli
