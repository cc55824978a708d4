#include "tools/solver/optimal/pdb_search.hpp"

#include <utility>

#include "engine/domains/tiles/stm/batch_search.hpp"

namespace loyd::solver {
namespace {

PdbSearch::AnyLayout narrowest(const pdb::Catalogue& catalogue, const pdb::PdbSource& source,
                               Isa isa) {
  if (pdb::PdbHeuristic<pdb::NarrowLayout>::fits(catalogue)) {
    return pdb::PdbHeuristic<pdb::NarrowLayout>(catalogue, source, isa);
  }
  return pdb::PdbHeuristic<pdb::WideLayout>(catalogue, source, isa);
}

}  // namespace

PdbSearch::PdbSearch(const pdb::Catalogue& catalogue, const pdb::PdbSource& source,
                     std::shared_ptr<const tiles::Automaton> automaton, Isa isa)
    : catalogue_(catalogue),
      heuristic_(narrowest(catalogue, source, isa)),
      automaton_(std::move(automaton)) {}

Result<tiles::TileMove, int> PdbSearch::solve(const tiles::TileAtCell& board, int proved,
                                              const Control& control) const {
  return tiles::with_tile_moves(catalogue_.puzzle, board, start(board, {proved}, control)->run());
}

std::unique_ptr<ida::Search> PdbSearch::start(const tiles::TileAtCell& board,
                                              const ida::SearchOptions& options,
                                              const Control& control,
                                              const tiles::Automaton* automaton) const {
  const tiles::Automaton& pruning = automaton != nullptr ? *automaton : *automaton_;
  return std::visit(
      [&]<class H>(const H& heuristic) -> std::unique_ptr<ida::Search> {
        return std::make_unique<tiles::BatchSearch<H>>(catalogue_.puzzle, heuristic, pruning, board,
                                                       options, control);
      },
      heuristic_);
}

pdb::PdbMap PdbSearch::tables() const {
  return std::visit([](const auto& heuristic) { return heuristic.tables(); }, heuristic_);
}

std::uint64_t PdbSearch::digest() const {
  return automaton_->checksum() +
         std::visit([](const auto& heuristic) { return heuristic.digest(); }, heuristic_);
}

}  // namespace loyd::solver
