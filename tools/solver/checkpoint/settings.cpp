#include "tools/solver/checkpoint/settings.hpp"

#include <fmt/format.h>

#include "tools/solver/option_rules.hpp"

namespace loyd::solver {

std::string settings_of(const SolveOptions& options) {
  const Method method = method_of(options);
  const BestFirstOptions& best_first = options.best_first;
  std::string text = fmt::format("--metric {} --algorithm {}", metric_name(options.metric),
                                 algorithm_name(method.algorithm));
  for (const std::string& name : options.heuristic) {
    if (name != "auto") text += " --heuristic " + name;
  }
  const AlgorithmInfo::Setting setting = algorithm_info(method.algorithm).setting;
  if (setting == AlgorithmInfo::Setting::weight) text += fmt::format(" --weight {}", method.weight);
  if (setting == AlgorithmInfo::Setting::max_nodes)
    text += fmt::format(" --max-nodes {}", method.max_nodes);
  if (options.width) text += fmt::format(" --width {}", *options.width);
  if (best_first.queue != Queue::automatic) {
    text += best_first.queue == Queue::heap ? " --queue heap" : " --queue buckets";
  }
  if (!best_first.reopen) text += " --no-reopen";
  if (!best_first.pathmax) text += " --no-pathmax";
  if (best_first.tree) text += " --tree";
  if (options.all) text += fmt::format(" --all --max-solutions {}", options.max_solutions);
  if (options.count && !options.all) text += " --count";
  if (options.deterministic) text += " --deterministic";
  if (options.fast) text += " --fast";
  return text;
}

}  // namespace loyd::solver
