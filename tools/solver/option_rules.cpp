#include "tools/solver/option_rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>

#include "tools/solver/heuristic/heuristic_name.hpp"
#include "tools/solver/optimal/tile_bae.hpp"
#include "tools/solver/partial/partial_solver.hpp"

namespace loyd::solver {
namespace {

void check_fast(const SolveOptions& options) {
  const auto refuse = [](bool given, std::string_view option, std::string_view why) {
    if (!given) return;
    throw Error(Fault::input, fmt::format("--fast cannot go with {}: {}", option, why));
  };
  refuse(options.algorithm != "auto", "--algorithm " + options.algorithm, "it chooses its own");
  refuse(options.direction == SearchDirection::backward, "--direction backward",
         "its beams search forward");
  refuse(options.all || options.count, options.all ? "--all" : "--count", "that needs a proof");
  refuse(options.prove_at_least.has_value(), "--prove-at-least", "that needs a proof");
  refuse(options.deterministic, "--deterministic", "what it finds depends on the time");
  refuse(std::ranges::count_if(options.heuristic, names_evaluator) > 1, "two models",
         "one steers its beam");
  refuse(options.on_expansion != nullptr, "--trace", "it runs several searches");
  if (is_controlled(options)) {
    refuse(true, technique_settings(options).substr(1), "it chooses its own techniques");
  }
}

/// The algorithms that store nodes never return to a node's parent, and skip no other move.
void check_move_pruning(MovePruning pruning, Algorithm algorithm) {
  if (pruning == MovePruning::automatic || pruning == MovePruning::inverse ||
      algorithm_info(algorithm).family == AlgorithmInfo::Family::iterative_deepening) {
    return;
  }
  throw Error(Fault::input,
              fmt::format("--move-pruning {} needs --algorithm idastar or iddfs: {} stores its "
                          "nodes, and always skips just the inverse of the last move",
                          move_pruning_name(pruning), algorithm_name(algorithm)));
}

}  // namespace

Method method_of(const SolveOptions& options) {
  // A width that fits the time limit would depend on the threads.
  constexpr std::size_t kDeterministicWidth = 20'000;
  const bool has_evaluator = std::ranges::any_of(options.heuristic, names_evaluator);
  Method method =
      choose_method(options.algorithm, has_evaluator ? Algorithm::beam : Algorithm::idastar,
                    options.weight, options.max_nodes, options.best_first, options.width);
  if (options.deterministic && !options.width) method.width = kDeterministicWidth;
  return method;
}

bool is_divisible(const SolveOptions& options) {
  const Algorithm chosen = method_of(options).algorithm;
  return !options.fast &&
         algorithm_info(chosen).family == AlgorithmInfo::Family::iterative_deepening;
}

ParsedOptions parse_options(const SolveOptions& options) {
  ParsedOptions parsed;
  parsed.counts_solutions = options.count || options.all;
  parsed.needs_last_iteration = parsed.counts_solutions || options.deterministic;
  if (options.fast) check_fast(options);
  if (is_partial(options)) check_partial_options(options);
  if (parsed.counts_solutions && std::ranges::any_of(options.heuristic, names_evaluator)) {
    throw Error(Fault::input, "--all and --count need a proof, which no model or formula gives");
  }
  parsed.method = method_of(options);
  const Algorithm algorithm = parsed.method.algorithm;
  check_move_pruning(options.move_pruning, algorithm);
  if (algorithm != Algorithm::idastar && parsed.counts_solutions) {
    throw Error(Fault::input, "--all and --count need the algorithm auto or idastar");
  }
  // The heuristics of a partial goal have been checked, and are all admissible.
  const auto names = is_partial(options) ? std::span<const std::string>() : options.heuristic;
  for (const std::string& name : names) {
    check_heuristic_name(name, options.metric);
    if (parsed.counts_solutions && !are_admissible({&name, 1}, options.metric)) {
      throw Error(Fault::input,
                  fmt::format("--all and --count need a proof, and {} can overestimate multi-tile "
                              "moves; use auto, {} or a pdb preset",
                              name, kSlideBoundName));
    }
  }
  if (algorithm == Algorithm::bae) {
    check_bae_options(options);
  } else if (options.direction == SearchDirection::both) {
    throw Error(Fault::input, "only --algorithm bae searches in both directions");
  }
  parsed.proves_bounds = algorithm_info(algorithm).proves_bounds && options.best_first.reopen &&
                         are_admissible(names, options.metric);
  if (options.prove_at_least && !parsed.proves_bounds) {
    throw Error(
        Fault::input,
        "--prove-at-least needs an algorithm and a heuristic that prove bounds, as auto does");
  }
  if (options.heuristic.size() > 1 && std::ranges::count(options.heuristic, "auto") > 0) {
    throw Error(Fault::input, "the heuristic auto cannot be combined with another");
  }
  if (options.time_limit && !(*options.time_limit >= 0))
    throw Error(Fault::input, "a time limit cannot be negative");
  if (names_heuristic(options)) parsed.heuristics = options.heuristic;
  parsed.is_auto = options.algorithm == "auto" && algorithm == Algorithm::idastar;
  return parsed;
}

std::string technique_settings(const SolveOptions& options) {
  std::string text;
  if (options.move_pruning != MovePruning::automatic) {
    text += fmt::format(" --move-pruning {}", move_pruning_name(options.move_pruning));
  }
  if (!options.reflections) text += " --no-reflections";
  if (!options.ordering) text += " --no-ordering";
  return text;
}

std::string search_settings(const SolveOptions& options) {
  const Method method = method_of(options);
  const BestFirstOptions& best_first = options.best_first;
  std::string text = fmt::format("--algorithm {}", algorithm_name(method.algorithm));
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
  if (options.direction != SearchDirection::automatic) {
    text += fmt::format(" --direction {}", direction_name(options.direction));
  }
  return text + technique_settings(options);
}

}  // namespace loyd::solver
