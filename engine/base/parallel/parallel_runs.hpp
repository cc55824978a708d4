// Internal. Executes numbered runs in parallel, with the outcome of executing them in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "engine/base/control.hpp"
#include "engine/base/result.hpp"

namespace loyd {

struct ParallelRunsReport {
  Counters counters;
  std::uint64_t runs = 0;
};

struct RunReport {
  Counters counters;
  bool decisive = false;  ///< No later run is needed.
};

/// A run receives its number, and a Control with its own limits and a sequential executor.
using RunFunction = std::function<RunReport(std::uint64_t, const Control&)>;

/// Executes runs 0 to `last`, which each need `bytes`, on as many threads as fit in memory. If no
/// run fits, none is executed. A decisive run cancels the later runs, but the earlier runs finish.
/// So the first decisive run, and the report, which counts up to that run, do not depend on the
/// threads. Under a node limit the runs are sequential, because each needs the count so far.
ParallelRunsReport parallel_runs(std::uint64_t last, std::size_t bytes, const Control& control,
                                 const RunFunction& run);

}  // namespace loyd
