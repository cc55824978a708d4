// The sizes of a real search's work units, and of what they split into.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "tools/solver/heuristic/search_tables.hpp"

namespace loyd {

/// One iteration. A *piece* is the first so many expansions of a subtree. The nodes that it then
/// leaves on the stack, as it would if it were recalled, start the pieces that are its children.
struct Recording {
  int bound = 0;
  std::uint64_t serial = 0;            ///< Expansions that grew the frontier.
  std::uint64_t expanded = 0;          ///< In all the pieces.
  std::vector<std::uint32_t> units;    ///< The first piece of each work unit, in order.
  std::vector<std::uint32_t> size;     ///< By piece.
  std::vector<std::uint32_t> child;    ///< By piece: its last child, or 0.
  std::vector<std::uint32_t> sibling;  ///< By piece: the child before it, or 0.
};

/// Searches the board on one thread, and shows `visit` each iteration that it completes, until one
/// has at least `nodes` expansions.
void record_search(const tiles::Puzzle& puzzle, const solver::StmTables& tables,
                   const tiles::Automaton& automaton, const tiles::TileAtCell& board,
                   std::uint64_t nodes, const std::function<void(const Recording&)>& visit);

}  // namespace loyd
