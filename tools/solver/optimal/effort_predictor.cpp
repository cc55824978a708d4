#include "tools/solver/optimal/effort_predictor.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace loyd::solver {

void EffortPredictor::probe(std::uint64_t nodes, const Control& control) {
  const bool single_tile = best_.puzzle.metric == Metric::stm;
  Limits limits = best_.remaining(control).limits;
  limits.nodes = std::min(limits.nodes, nodes);
  auto found = tiles::InPlaceSearch(best_.puzzle.size)
                   .solve(best_.homes, best_.puzzle.blank_home,
                          single_tile ? best_.length() : Incumbent::kNoLength, limits);
  best_.counters += found.counters;
  if (single_tile) best_.raise_lower_bound(found.lower_bound);
  if (found.solved()) best_.offer(found.path, "idastar", "manhattan");
  if (found.counters.expanded >= deepest_probe_.counters.expanded)
    deepest_probe_ = std::move(found);
}

double EffortPredictor::log10_nodes() const {
  const auto& iterations = deepest_probe_.iterations;
  if (best_.optimal() || iterations.empty()) return 0;
  const auto size_of = [&](std::size_t back) {
    return std::log10(1.0 + static_cast<double>((iterations.end() - back)->counters.expanded));
  };
  // The last iteration is unfinished. Without three iterations before it, a typical growth is
  // assumed.
  const double growth =
      iterations.size() < 4 ? 0.8 : std::clamp((size_of(2) - size_of(4)) / 2, 0.2, 1.2);
  const double last =
      iterations.size() < 2 ? size_of(1) : std::max(size_of(1), size_of(2) + growth);
  return last + (growth * (best_.length() - 2 - iterations.back().bound) / 2);
}

}  // namespace loyd::solver
