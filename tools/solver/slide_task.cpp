#include "loyd/tools/solver/slide_task.hpp"

#include "loyd/engine/search.hpp"
#include "loyd/engine/tiles/generic_sweep.hpp"
#include "loyd/tools/solver/slide_mix.hpp"

namespace loyd {

TileResult search_slides(const TileTask& task, const TileEstimate& estimate,
                         const Control& control) {
  const Method& method = task.method;
  if (method.algorithm == Algorithm::idastar && estimate.slides && !estimate.slide_bound &&
      !estimate.counts_single_tiles() && !task.trace) {
    return estimate.slides->solve(task.homes, task.proved, control);
  }
  const SlideDomain domain(task.puzzle);
  const SlideMix heuristic(domain, estimate);
  const SlideDomain::State start = domain.state(task.homes);
  Tracer<SlideDomain> trace;
  if (task.trace) {
    const auto unpack = [&](const SlideDomain::State& state) {
      return state.board.unpack(domain.size.cells());
    };
    trace = [&task, unpack](const auto& step) { task.trace(step.template as<Homes, int>(unpack)); };
  }
  return search(domain, heuristic, start, method, control, trace);
}

Swept sweep_slides(const Puzzle& puzzle, const TileEstimate& estimate, const Homes& board,
                   int length, Tally& tally, const Control& control) {
  const SlideDomain domain(puzzle);
  return generic_sweep(domain, SlideMix(domain, estimate), board, length, tally, control);
}

}  // namespace loyd
