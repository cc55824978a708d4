// Internal. Numbered runs side by side, with the outcome that they would have one after another.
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

/// Is given its number, and limits and a crew of its own.
using RunFunction = std::function<RunReport(std::uint64_t, const Control&)>;

/// Makes runs 0 to `last`, each of `bytes`, on as many threads as fit in memory; none if one does
/// not fit. A decisive run cancels those after it, but those before it finish. So the first
/// decisive run, and the report, which counts up to that run, do not depend on the threads. Under a
/// node limit the runs go one at a time, since each must know what the others have left.
ParallelRunsReport parallel_runs(std::uint64_t last, std::size_t bytes, const Control& control,
                                 const RunFunction& run);

}  // namespace loyd
