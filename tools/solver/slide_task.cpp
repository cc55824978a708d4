#include "loyd/tools/solver/slide_task.hpp"

#include "loyd/engine/search.hpp"
#include "loyd/tools/solver/slide_mix.hpp"

namespace loyd {

TileResult search_slides(const TileTask& task, const TileEstimate& estimate,
                         const Control& control) {
  const Method& method = task.method;
  const SlideDomain domain(task.puzzle);
  const SlideMix heuristic(domain, estimate);
  const SlideDomain::State start = domain.state(task.homes);
  return search_without<Algorithm::idastar, Algorithm::iddfs>(
      domain, heuristic, start, method, control, tracer_of<SlideDomain>(task));
}

}  // namespace loyd
