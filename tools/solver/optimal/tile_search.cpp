// Each pair of a capacity and a heuristic compiles the algorithms again, so the pairs are few.
#include "tools/solver/optimal/tile_search.hpp"

#include <variant>

#include "engine/search/search.hpp"
#include "heuristics/generic/maximum.hpp"
#include "tools/solver/fast/beam_task.hpp"
#include "tools/solver/heuristic/mtm_combined_heuristic.hpp"
#include "tools/solver/optimal/packed_task.hpp"

namespace loyd::solver {

TileResult search_tiles(const TileTask& task, const TileHeuristic& estimate,
                        const Control& control) {
  if (task.puzzle.metric == Metric::mtm) {
    const tiles::MtmDomain domain(task.puzzle);
    return search_without<Algorithm::idastar, Algorithm::iddfs>(
        domain, MtmCombinedHeuristic(domain, estimate), domain.state(task.homes), task.method,
        control, tracer_of<tiles::MtmDomain>(task));
  }
  const Algorithm algorithm = task.method.algorithm;
  if (algorithm == Algorithm::beam) return beam_tiles(task, estimate, control);
  const ClassicSelection& classics = estimate.classic.choice();
  if (estimate.tables) {
    return std::visit(
        [&]<class Tables>(const Tables& tables) {
          return PackedTask<Tables::kLanes>(task).run(Maximum(tables, estimate.classic),
                                                      task.method, control);
        },
        estimate.tables->heuristic());
  }
  const bool manhattan = classics == ClassicSelection::only("manhattan");
  if ((manhattan || !uses_heuristic(algorithm)) && algorithm != Algorithm::smastar) {
    const tiles::Manhattan heuristic(task.puzzle);
    const int cells = task.puzzle.size.cells();
    const auto run = [&](const auto& packed) {
      return packed.template run<Algorithm::smastar>(heuristic, task.method, control);
    };
    if (cells <= 16) return run(PackedTask<16>(task));
    if (cells <= 25) return run(PackedTask<25>(task));
  }
  return tiles::with_capacity(task.puzzle.size, [&](auto capacity) {
    return PackedTask<capacity>(task).run(estimate.classic, task.method, control);
  });
}

}  // namespace loyd::solver
