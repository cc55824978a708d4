#include "tools/cli/strategy_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>
#include <utility>

namespace loyd::cli {
namespace {

/// Adds an option that takes the name of one of `values`.
template <class Value>
CLI::Option* add_named_choice(CLI::App& command, const std::string& name, Value& chosen,
                              const std::map<std::string, Value>& values, const std::string& help) {
  return command
      .add_option_function<std::string>(
          name, [&chosen, values](const std::string& word) { chosen = values.at(word); }, help)
      ->type_name("NAME")
      ->transform(CLI::IsMember(values, CLI::ignore_case).description(""));
}

}  // namespace

void StrategyOptions::add_to(CLI::App& command) {
  using enum csp::CspAlgorithm;
  std::map<std::string, csp::CspAlgorithm> techniques{{"steepest", hill_climbing},
                                                      {"simulated-annealing", annealing}};
  for (std::size_t i = 0; i < csp::kTechniqueNames.size(); ++i) {
    techniques.emplace(csp::kTechniqueNames[i], static_cast<csp::CspAlgorithm>(i));
  }
  add_named_choice(command, "--algorithm", strategy_.technique, techniques,
                   fmt::format("{}", fmt::join(csp::kTechniqueNames, ", ")));
  const auto add_count = [&](const char* name, auto& count, int least, const char* help) {
    return command.add_option(name, count, help)->type_name("N")->transform(whole_number(least));
  };
  reserve(add_count("--sideways", strategy_.sideways, 0,
                    "Hill climbing: most moves in a row that gain nothing (0)"),
          {hill_climbing, first_choice});
  reserve(add_named_choice(command, "--schedule", strategy_.annealing.schedule,
                           {{"geometric", Schedule::geometric},
                            {"linear", Schedule::linear},
                            {"logarithmic", Schedule::logarithmic}},
                           "Annealing: geometric (the default), linear or logarithmic"),
          {annealing});
  reserve(command
              .add_option("--temperature", strategy_.annealing.temperature,
                          "Annealing: the first temperature (calibrated)")
              ->type_name("T")
              ->check(real_number()),
          {annealing});
  const auto add_switch = [&](const char* name, bool& on, const char* help) {
    reserve(command.add_flag_callback(name, [&on] { on = false; }, help), {backtracking});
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
  reserve_for_local(add_count("--restarts", strategy_.restarts, 0,
                              "Local search: most fresh starts after the first (no limit)"));
  reserve_for_local(add_count("--steps", strategy_.steps, 1,
                              "Local search: most steps in a run (runs grow longer)"));
  work.add_to(command);
}

void StrategyOptions::reserve(const CLI::Option* option,
                              std::vector<csp::CspAlgorithm> techniques) {
  reserved_.push_back({option, std::move(techniques)});
}

void StrategyOptions::reserve_for_local(const CLI::Option* option) {
  using enum csp::CspAlgorithm;
  reserve(option, {min_conflicts, hill_climbing, first_choice, annealing, tabu});
}

csp::CspStrategy StrategyOptions::strategy() const {
  csp::CspStrategy strategy = strategy_;
  strategy.seed = work.seed;
  for (const auto& [option, techniques] : reserved_) {
    if (option->empty()) continue;
    if (strategy.technique == csp::CspAlgorithm::automatic) strategy.technique = techniques.front();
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

Control StrategyOptions::control(Executor& executor, Session& session, bool endless) const {
  // A moment is kept back, so that the answer is out within the minute.
  constexpr double kMinute = 59.9;
  Control control = work.control(executor, session);
  if (endless && !work.time_limit && !work.node_limit) {
    control.limits.deadline = deadline_in(kMinute);
  }
  return control;
}

}  // namespace loyd::cli
