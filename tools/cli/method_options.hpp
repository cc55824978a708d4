// Internal. The options that choose an algorithm, and --trace.
#pragma once

#include <CLI/CLI.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <utility>

#include "engine/search/method.hpp"
#include "tools/io/records/trace_line.hpp"
#include "tools/text/escape_controls.hpp"

namespace loyd::cli {

struct MethodOptions {
  std::string algorithm = "auto";
  std::optional<double> weight;
  std::optional<std::size_t> max_nodes;
  std::optional<std::size_t> width;
  BestFirstOptions best_first;
  bool trace = false;

  void add_to(CLI::App& command);

  /// "auto" means `automatic`. Throws Fault::input.
  [[nodiscard]] Method method(Algorithm automatic) const {
    return choose_method(algorithm, automatic, weight, max_nodes, best_first, width);
  }
};

/// A tracer for one search, which writes to standard error. `name(state)` gives a state's name.
template <class Name>
[[nodiscard]] auto trace_printer(bool json, Name name) {
  return [json, name = std::move(name), step = std::uint64_t{0}](const auto& expansion) mutable {
    const std::string line = text::escape_controls(io::trace_line(
                                 expansion.template as<std::string, double>(name), ++step, json)) +
                             '\n';
    std::fwrite(line.data(), 1, line.size(), stderr);
  };
}

}  // namespace loyd::cli
