#include "tools/analysis/layer_counts.hpp"

#include <cmath>
#include <utility>

#include "engine/domains/tiles/mtm/mtm_domain.hpp"
#include "engine/search/layers.hpp"
#include "tools/analysis/twisty_domain.hpp"
#include "tools/solver/twisty/twisty_solver.hpp"

namespace loyd::analysis {
namespace {

template <class D>
void visit_layers(const D& domain, const Control& control, const LayerVisitor& visit) {
  Layers layers(domain, domain.goal(), control);
  while (layers.size() > 0 && visit(layers.distance(), layers.size())) layers.advance();
}

}  // namespace

void count_tile_layers(const tiles::Puzzle& puzzle, const Control& control,
                       const LayerVisitor& visit) {
  if (puzzle.metric == Metric::mtm) return visit_layers(tiles::MtmDomain(puzzle), control, visit);
  tiles::with_capacity(puzzle.size, [&](auto capacity) {
    visit_layers(tiles::TileDomain<capacity>(puzzle), control, visit);
  });
}

/// Small layers are stored state by state, so they appear at once. If the layers that are still
/// wanted will be large, one table of all the states counts them much faster, provided that it
/// fits.
void count_twisty_layers(const TwistyPuzzle& puzzle, int last, solver::SolverContext& context,
                         const SolveOptions& options, const Control& control,
                         const LayerVisitor& visit) {
  constexpr double kSmallLayer = 2000;
  constexpr double kLargeLayer = 500'000;
  const TwistyDomain domain(*puzzle.structure());
  bool may_use_table = puzzle.structure()->illegal().empty();
  Layers layers(domain, domain.goal(), control);
  for (double before = 1; layers.size() > 0 && visit(layers.distance(), layers.size());
       layers.advance()) {
    const auto size = static_cast<double>(layers.size());
    const double growth = size / std::exchange(before, size);
    if (!may_use_table || size < kSmallLayer ||
        size * std::pow(growth, last - layers.distance()) < kLargeLayer) {
      continue;
    }
    may_use_table = false;
    const auto counts = solver::TwistySolver(context, puzzle.structure()).count_layers(options);
    if (!counts) continue;
    int distance = layers.distance() + 1;
    while (distance < std::ssize(*counts) && visit(distance, (*counts)[distance])) ++distance;
    return;
  }
}

}  // namespace loyd::analysis
