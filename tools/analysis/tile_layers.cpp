#include "tools/analysis/tile_layers.hpp"

#include "engine/domains/tiles/mtm/mtm_domain.hpp"
#include "engine/search/layers.hpp"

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

}  // namespace loyd::analysis
