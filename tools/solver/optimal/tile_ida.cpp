#include <algorithm>
#include <cassert>
#include <utility>

#include "engine/search/ida/generic_search.hpp"
#include "tools/solver/optimal/tile_search.hpp"

namespace loyd::solver {

std::unique_ptr<ida::Search> make_tile_ida(const TileSearchRequest& problem,
                                           const TileHeuristic& heuristic,
                                           const ida::SearchOptions& options,
                                           const Control& control,
                                           const tiles::Automaton* tie_preserving_automaton) {
  const bool counting = options.counter != nullptr;
  const ClassicSelection& classics = heuristic.classic.choice();
  const SearchTables* tables = heuristic.stm_tables.get();
  bool only_pdbs = classics.never_above_manhattan();  // PDBs are never below Manhattan distance.
  if (problem.puzzle.metric == Metric::mtm) {
    tables = std::ranges::is_sorted(problem.start) ? nullptr : heuristic.mtm_tables.get();
    only_pdbs = !heuristic.mtm_bound && !heuristic.counts_single_tiles();
  }
  if (tables != nullptr && (counting || (only_pdbs && !problem.trace))) {
    const bool keeps_ties = counting && options.counter->counts_all();
    assert(!keeps_ties || tie_preserving_automaton != nullptr);
    return tables->start(problem.start, options, control,
                         keeps_ties ? *tie_preserving_automaton : *tables->automaton());
  }

  // The generic kernel starts from the root's own f-value, whatever bound has been proved.
  const ida::SearchOptions generic_options = counting ? options : ida::SearchOptions{};
  const auto make = [&]<class D>(D domain, const auto& make_heuristic) {
    const auto start = domain.state(problem.start);
    return ida::make_generic_search(std::move(domain), make_heuristic, start, generic_options,
                                    control, tracer_of<D>(problem));
  };
  return visit_heuristic(problem.puzzle, heuristic, classics == ClassicSelection::only("manhattan"),
                         make);
}

}  // namespace loyd::solver
