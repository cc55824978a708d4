#include "tools/cli/method_options.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <map>

#include "tools/cli/options.hpp"

namespace loyd::cli {

void MethodOptions::add_to(CLI::App& command) {
  command.add_option("--algorithm", algorithm, algorithm_choices())->type_name("NAME");
  std::string footer = "Algorithms:";
  for (const AlgorithmInfo& row : kAlgorithms) {
    const std::string names =
        fmt::format("{}{}{}", row.name, row.alias.empty() ? "" : ",", row.alias);
    footer += fmt::format("\n  {:<28}{}", names, row.help);
  }
  command.footer(footer);
  command.add_option("--weight", weight, "For wastar: how much the estimate counts, from 1 (2)")
      ->type_name("W")
      ->check(real_number());
  command.add_option("--max-nodes", max_nodes, "For smastar: most nodes to hold (1000000)")
      ->type_name("N")
      ->transform(whole_number(1, INT64_MAX));
  command
      .add_option("--width", width, "For beam: most nodes at each depth (what the limits allow)")
      ->type_name("N")
      ->transform(whole_number(1, INT64_MAX));
  const std::map<std::string, Queue> queues{
      {"auto", Queue::automatic}, {"heap", Queue::heap}, {"buckets", Queue::buckets}};
  command
      .add_option_function<std::string>(
          "--queue",
          [this, queues](const std::string& name) { best_first.queue = queues.at(name); },
          "The open list: auto, heap or buckets")
      ->type_name("KIND")
      ->check(CLI::IsMember(queues).description(""));
  command.add_flag("--tree", best_first.tree, "Tree search: keep no table of the states seen");
  command.add_flag_callback(
      "--no-reopen", [this] { best_first.reopen = false; }, "Never expand a state twice");
  command.add_flag_callback(
      "--no-pathmax", [this] { best_first.pathmax = false; }, "Let f fall along a path");
  command.add_flag("--trace", trace, "Show each expansion and the open list, on standard error");
}

}  // namespace loyd::cli
