#include "tools/solver/optimal/pdb_search.hpp"

#include <utility>

#include "engine/domains/tiles/stm/batch_search.hpp"

namespace loyd {
namespace {

PdbSearch::AnyLayout narrowest(const Catalogue& catalogue, const PdbSource& source, Isa isa) {
  if (PdbHeuristic<NarrowLayout>::fits(catalogue)) {
    return PdbHeuristic<NarrowLayout>(catalogue, source, isa);
  }
  return PdbHeuristic<WideLayout>(catalogue, source, isa);
}

}  // namespace

PdbSearch::PdbSearch(const Catalogue& catalogue, const PdbSource& source,
                     std::shared_ptr<const Automaton> automaton, Isa isa)
    : catalogue_(catalogue),
      heuristic_(narrowest(catalogue, source, isa)),
      automaton_(std::move(automaton)) {}

Result<TileMove, int> PdbSearch::solve(const TileAtCell& board, int proved,
                                       const Control& control) const {
  return with_tile_moves(catalogue_.puzzle, board, start(board, {proved}, control)->run());
}

std::unique_ptr<ida::Search> PdbSearch::start(const TileAtCell& board,
                                              const ida::SearchOptions& options,
                                              const Control& control,
                                              const Automaton* automaton) const {
  const Automaton& pruning = automaton != nullptr ? *automaton : *automaton_;
  return std::visit(
      [&]<class H>(const H& heuristic) -> std::unique_ptr<ida::Search> {
        return std::make_unique<BatchSearch<H>>(catalogue_.puzzle, heuristic, pruning, board,
                                                options, control);
      },
      heuristic_);
}

PdbMap PdbSearch::tables() const {
  return std::visit([](const auto& heuristic) { return heuristic.tables(); }, heuristic_);
}

std::uint64_t PdbSearch::digest() const {
  return automaton_->checksum() +
         std::visit([](const auto& heuristic) { return heuristic.digest(); }, heuristic_);
}

}  // namespace loyd
