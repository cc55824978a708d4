#include "tools/solver/twisty/twisty_upgrades.hpp"

#include <algorithm>
#include <cmath>

#include "tools/solver/tuning.hpp"

namespace loyd::solver {

double twisty_speedup(std::uint64_t size, std::uint64_t larger) {
  return std::pow(static_cast<double>(larger) / std::max(static_cast<double>(size), 1.0),
                  tuning::kTwistySpeedupExponent);
}

std::uint64_t best_twisty_size(const TwistyTables& tables, std::uint64_t current,
                               const TwistyWorkload& workload, std::size_t room) {
  const double work = workload.forecast + workload.past;
  std::uint64_t best = current;
  double least = work;
  for (const std::uint64_t size : tuning::kTwistyTableSizes) {
    if (size <= current) continue;
    const auto bytes = static_cast<double>(size);
    double setup = tuning::kSecondsBeforePricing + (bytes / tuning::kLoadBytesPerSecond);
    if (setup >= least || bytes * tuning::kTwistyBuildMemoryFactor > static_cast<double>(room))
      break;
    if (!tables.are_stored(size)) {
      setup += twisty::allowed_build_seconds(bytes, tables.derived()->puzzle.moves().size());
      // Many easy positions must not add up to the largest tables.
      const bool is_large = size > tuning::kTwistyStandardBytes;
      if (is_large && workload.forecast < tuning::kLargePresetMarkup * setup) break;
    }
    const double total = setup + (work / twisty_speedup(current, size));
    if (setup > workload.max_setup || total >= least) continue;
    least = total;
    best = size;
  }
  return best;
}

}  // namespace loyd::solver
