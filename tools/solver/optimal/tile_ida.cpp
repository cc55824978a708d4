// Each pair of a board capacity and a heuristic compiles the kernel again, so the pairs are few.
#include "tools/solver/optimal/tile_ida.hpp"

#include <algorithm>
#include <utility>
#include <variant>

#include "engine/base/serialization.hpp"
#include "engine/search/ida/generic_search.hpp"
#include "heuristics/generic/maximum.hpp"
#include "tools/solver/heuristic/mtm_combined_heuristic.hpp"

namespace loyd::solver {
namespace {

/// The generic kernel starts from the root's own f-value, whatever bound has been proved.
template <class D>
std::unique_ptr<ida::Search> make_generic_tile_ida(const TileTask& task, const auto& make_heuristic,
                                                   ida::SearchOptions options,
                                                   const Control& control) {
  if (options.counter == nullptr) options.lower_bound = 0;
  D domain(task.puzzle);
  const auto start = domain.state(task.homes);
  return ida::make_generic_search(std::move(domain), make_heuristic, start, options, control,
                                  tracer_of<D>(task));
}

}  // namespace

std::unique_ptr<ida::Search> make_tile_ida(const TileTask& task, const TileHeuristic& heuristic,
                                           const ida::SearchOptions& options,
                                           const Control& control,
                                           const tiles::Automaton* tie_preserving_automaton) {
  const bool counting = options.counter != nullptr;
  const tiles::Automaton* const pruning =
      counting && options.counter->counts_all() ? tie_preserving_automaton : nullptr;
  if (task.puzzle.metric == Metric::mtm) {
    const bool only_pdbs = !heuristic.slide_bound && !heuristic.counts_single_tiles();
    if (heuristic.slides && (counting || (only_pdbs && !task.trace)) &&
        !std::ranges::is_sorted(task.homes)) {
      return heuristic.slides->start(task.homes, options, control, pruning);
    }
    const auto mixed = [&](const tiles::MtmDomain& domain) {
      return MtmCombinedHeuristic(domain, heuristic);
    };
    return make_generic_tile_ida<tiles::MtmDomain>(task, mixed, options, control);
  }

  const ClassicSelection& classics = heuristic.classic.choice();
  if (heuristic.tables) {
    // PDBs are never below Manhattan distance.
    if (counting || (classics.never_above_manhattan() && !task.trace)) {
      return heuristic.tables->start(task.homes, options, control, pruning);
    }
    return std::visit(
        [&]<class Pdbs>(const Pdbs& pdbs) {
          const auto both = [&](const tiles::Puzzle&) { return Maximum(pdbs, heuristic.classic); };
          return make_generic_tile_ida<tiles::TileDomain<Pdbs::kLanes>>(task, both, options,
                                                                        control);
        },
        heuristic.tables->heuristic());
  }
  if (classics == ClassicSelection::only("manhattan")) {
    const auto manhattan = [](const tiles::Puzzle& puzzle) { return tiles::Manhattan(puzzle); };
    const int cells = task.puzzle.size.cells();
    if (cells <= 16)
      return make_generic_tile_ida<tiles::TileDomain<16>>(task, manhattan, options, control);
    if (cells <= 25)
      return make_generic_tile_ida<tiles::TileDomain<25>>(task, manhattan, options, control);
  }
  const auto classic = [&](const tiles::Puzzle&) -> const ClassicHeuristic& {
    return heuristic.classic;
  };
  return tiles::with_capacity(task.puzzle.size, [&](auto capacity) {
    return make_generic_tile_ida<tiles::TileDomain<capacity>>(task, classic, options, control);
  });
}

PdbSpec pdb_spec_of(const HeuristicSpec& heuristic) {
  return heuristic.definition.empty() ? PdbSpec{} : from_bytes<PdbSpec>(heuristic.definition);
}

}  // namespace loyd::solver
