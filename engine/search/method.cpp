#include "engine/search/method.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/error.hpp"

namespace loyd {
namespace {

static_assert(std::ranges::all_of(kAlgorithms, [](const AlgorithmInfo& row) {
  return &algorithm_info(row.algorithm) == &row;
}));

/// "a, b or c": the algorithms whose `trait` has this value.
template <class Trait>
std::string algorithms_with(Trait AlgorithmInfo::* trait, Trait value) {
  std::string list;
  for (const AlgorithmInfo& row : kAlgorithms) {
    if (row.*trait == value) list += fmt::format("{}{}", list.empty() ? "" : ", ", row.name);
  }
  const std::size_t last = list.rfind(',');
  return last == std::string::npos ? list : list.replace(last, 1, " or");
}

}  // namespace

std::string algorithm_choices() {
  std::string list = "auto";
  for (const AlgorithmInfo& row : kAlgorithms) list += fmt::format(", {}", row.name);
  return list;
}

void Method::check() const {
  const bool in_range = weight >= 1 && weight <= 1e6;
  if (!in_range) {
    throw Error(Fault::input, fmt::format("the weight must be from 1 to 1000000, not {}", weight));
  }
  if (max_nodes == 0) throw Error(Fault::input, "smastar needs room for at least 1 node");
  if (width == 0) throw Error(Fault::input, "a beam must be at least 1 wide");
}

Method choose_method(std::string_view name, Algorithm automatic, std::optional<double> weight,
                     std::optional<std::size_t> max_nodes, const BestFirstOptions& options,
                     std::optional<std::size_t> width) {
  const auto algorithm = name == "auto" ? automatic : algorithm_named(name);
  if (!algorithm) {
    throw Error(Fault::input,
                fmt::format("'{}' is not an algorithm; use {}", name, algorithm_choices()));
  }
  using Setting = AlgorithmInfo::Setting;
  const auto require = [&](Setting setting, std::string_view option, std::string_view advice = {}) {
    if (algorithm_info(*algorithm).setting == setting) return;
    throw Error(Fault::input,
                fmt::format("{} needs --algorithm {}{}", option,
                            algorithms_with(&AlgorithmInfo::setting, setting), advice));
  };
  if (weight) require(Setting::weight, "--weight");
  if (max_nodes)
    require(Setting::max_nodes, "--max-nodes", "; to limit the work, use --node-limit");
  if (width) require(Setting::width, "--width");
  if (options != BestFirstOptions{} && !is_best_first(*algorithm)) {
    throw Error(Fault::input,
                "--queue, --tree, --no-reopen and --no-pathmax need a best-first algorithm: " +
                    algorithms_with(&AlgorithmInfo::family, AlgorithmInfo::Family::best_first));
  }
  Method method{.algorithm = *algorithm, .options = options, .width = width};
  method.weight = weight.value_or(method.weight);
  method.max_nodes = max_nodes.value_or(method.max_nodes);
  method.check();
  return method;
}

}  // namespace loyd
