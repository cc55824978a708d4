// Internal. The threads, limits and seed of a command that does one long piece of work.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/base/memory.hpp"
#include "tools/cli/options.hpp"

namespace loyd::cli {

struct WorkOptions {
  Resources resources;
  std::optional<double> time_limit;
  std::optional<std::uint64_t> node_limit;
  std::uint64_t seed = 0;

  void add_to(CLI::App& command) {
    add_time_limit_option(command, time_limit, "Most time to take");
    add_node_limit_option(command, node_limit);
    add_threads_option(command, resources.threads);
    add_memory_limit_option(command, resources.memory_limit);
    add_seed_option(command, seed);
  }

  /// The clock starts now.
  [[nodiscard]] Control control(Executor& executor, Session& session) const {
    Control control;
    control.crew = &executor;
    control.on_progress = [&session](const Progress& now) { session.console.progress(now); };
    control.limits.stop = session.stop;
    control.limits.memory = resources.memory_limit.value_or(default_memory_limit());
    if (time_limit) control.limits.deadline = deadline_in(*time_limit);
    if (node_limit) control.limits.nodes = *node_limit;
    return control;
  }
};

}  // namespace loyd::cli
