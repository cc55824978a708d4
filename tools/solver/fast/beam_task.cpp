#include "tools/solver/fast/beam_task.hpp"

#include <variant>

#include "engine/search/beam.hpp"
#include "heuristics/generic/maximum.hpp"
#include "tools/solver/optimal/packed_task.hpp"

namespace loyd::solver {
namespace {

template <int Capacity, class H>
TileResult beam_packed(const TileTask& task, const H& heuristic, const Control& control) {
  const PackedTask<Capacity> packed(task);
  return beam(packed.domain, heuristic, packed.start, task.method.width, control, packed.trace);
}

}  // namespace

std::string_view beam_heuristic(const tiles::Puzzle& puzzle) {
  if (puzzle.metric == Metric::mtm) return "pdb:small";
  if (puzzle.size.cells() > BeamSolver::kMostCells) return "linear-conflict";
  return BeamSolver::default_name(puzzle);
}

TileResult beam_tiles(const TileTask& task, const TileHeuristic& estimate, const Control& control) {
  const ClassicHeuristic& classic = estimate.classic;
  if (estimate.tables) {
    return std::visit(
        [&]<class Tables>(const Tables& tables) {
          return beam_packed<Tables::kLanes>(task, Maximum(tables, classic), control);
        },
        estimate.tables->heuristic());
  }
  if (classic.choice() == ClassicSelection{.evaluators = true} &&
      classic.evaluators().size() == 1 && !task.trace) {
    const BeamSolver& tuned = classic.evaluators().front();
    const std::optional<std::size_t> width = task.method.width;
    return width ? tuned.solve(task.homes, *width, BeamSolver::kAnyLength, control)
                 : tuned.solve(task.homes, control);
  }
  // Each capacity compiles the search again, and a beam stores few boards.
  constexpr int kSmall = 64;
  return task.puzzle.size.cells() <= kSmall ? beam_packed<kSmall>(task, classic, control)
                                            : beam_packed<tiles::kMaxCells>(task, classic, control);
}

}  // namespace loyd::solver
