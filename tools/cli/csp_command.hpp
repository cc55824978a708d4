// Internal. The base of `queens` and `color`, with the options that choose how they search.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "engine/base/limit_reason.hpp"
#include "tools/cli/command.hpp"
#include "tools/csp/strategy.hpp"

namespace loyd::cli {

class CspCommand : public Command {
 public:
  using Command::Command;

 protected:
  void add_strategy_options(CLI::App& command) {
    using enum csp::CspAlgorithm;
    std::map<std::string, csp::CspAlgorithm> techniques{{"steepest", hill_climbing},
                                                        {"simulated-annealing", annealing}};
    for (std::size_t i = 0; i < csp::kTechniqueNames.size(); ++i) {
      techniques.emplace(csp::kTechniqueNames[i], static_cast<csp::CspAlgorithm>(i));
    }
    add_choice_option(command, "--algorithm", "NAME", strategy_.technique, techniques,
                      fmt::format("{}", fmt::join(csp::kTechniqueNames, ", ")), true);
    restrict_to({hill_climbing, first_choice},
                add_integer_option(command, "--sideways", strategy_.sideways, 0, UINT64_MAX,
                                   "Hill climbing: most moves in a row that gain nothing (0)"));
    const std::map<std::string, Schedule> schedules{{"geometric", Schedule::geometric},
                                                    {"linear", Schedule::linear},
                                                    {"logarithmic", Schedule::logarithmic}};
    restrict_to(
        {annealing},
        add_choice_option(command, "--schedule", "NAME", strategy_.annealing.schedule, schedules,
                          "Annealing: geometric (the default), linear or logarithmic", true));
    restrict_to({annealing},
                add_option(command, "--temperature", "T", strategy_.annealing.temperature,
                           "Annealing: the first temperature (calibrated)")
                    ->check(real_number()));
    const auto add_switch = [&](const char* name, bool& enabled, const char* help) {
      restrict_to({backtracking}, add_negative_flag(command, name, enabled, help));
    };
    BacktrackOptions& switches = strategy_.backtracking;
    add_switch("--no-forward-checking", switches.forward_checking,
               "Backtracking: go on even when some variable has no value left");
    add_switch("--no-most-constrained", switches.most_constrained,
               "Backtracking: do not prefer the variable with the fewest values left");
    add_switch("--no-most-constraining", switches.most_constraining,
               "Backtracking: do not prefer the variable with the most free neighbours");
    add_switch("--no-least-constraining", switches.least_constraining,
               "Backtracking: do not prefer the value that rules out the fewest others");
    restrict_to_local(
        add_integer_option(command, "--restarts", strategy_.restarts, 0, UINT64_MAX,
                           "Local search: most fresh starts after the first (no limit)"));
    restrict_to_local(add_integer_option(command, "--steps", strategy_.steps, 1, UINT64_MAX,
                                         "Local search: most steps in a run (runs grow longer)"));
    add_work_options(command);
  }

  /// Makes `option` an error with any other algorithm. Without --algorithm, giving the option
  /// selects the first of `algorithms`.
  void restrict_to(std::vector<csp::CspAlgorithm> algorithms, const CLI::Option* option) {
    restricted_.emplace_back(option, std::move(algorithms));
  }

  void restrict_to_local(const CLI::Option* option) {
    using enum csp::CspAlgorithm;
    restrict_to({min_conflicts, hill_climbing, first_choice, annealing, tabu}, option);
  }

  /// Throws Fault::input.
  [[nodiscard]] csp::CspStrategy checked_strategy() const {
    csp::CspStrategy strategy = strategy_;
    strategy.seed = seed_;
    for (const auto& [option, techniques] : restricted_) {
      if (option->empty()) continue;
      if (strategy.technique == csp::CspAlgorithm::automatic)
        strategy.technique = techniques.front();
      if (std::ranges::count(techniques, strategy.technique) > 0) continue;
      std::vector<std::string_view> names(techniques.size());
      std::ranges::transform(techniques, names.begin(), csp::technique_name);
      throw Error(Fault::input,
                  fmt::format("{} is for {}, and not for {}", option->get_name(),
                              fmt::join(names, ", "), csp::technique_name(strategy.technique)));
    }
    if (strategy.annealing.temperature == 0) {
      throw Error(Fault::input, "--temperature takes a number above 0");
    }
    return strategy;
  }

  void note_reason(const std::string& reason) const {
    if (reason.empty()) return;
    const bool lacks_memory = reason == describe(StopReason::memory_limit);
    if (lacks_memory) return console_.error(needs_more_memory("the search"));
    console_.note(reason);
  }

  /// A search that may never end gets a minute, unless the user has set a limit.
  [[nodiscard]] Control search_control(Executor& executor, bool may_never_end) const {
    constexpr double kMinute = 59.9;  // The rest of the minute is for starting and ending.
    Control control = make_control(executor);
    if (may_never_end && !options_.time_limit && !options_.node_limit) {
      control.limits.deadline = deadline_in(kMinute);
    }
    return control;
  }

 private:
  csp::CspStrategy strategy_;
  std::vector<std::pair<const CLI::Option*, std::vector<csp::CspAlgorithm>>> restricted_;
};

}  // namespace loyd::cli
