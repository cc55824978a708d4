// Internal. The last step of evaluating a child in a batch, when all its PDB entries have been
// read.
#pragma once

#include <cstdint>

#include "heuristics/pdb/pdb_lookup.hpp"

namespace loyd::pdb {

/// Writes the child of `parent` in which `tile` has moved. `board` is the child's board, `moved`
/// has the tile's lookups, and `bits` has those whose new entries hold 1. Returns whether the child
/// is within its budget.
template <class Indexer, class Layout, class Node>
bool write_child(const Node& parent, const tiles::CellOfTile<Layout::kLanes>& board,
                 std::uint8_t tile, const TileLookups<Layout>& moved,
                 typename Layout::LookupSet bits, Node& child) {
  child = parent;
  child.board = board;
  child.tile = tile;
  const bool within =
      Indexer::reduce_slack(parent.value, moved, parent.value.rising(moved.all, bits), child.value);
  child.value.advance(parent.value, moved.all, bits);
  return within;
}

}  // namespace loyd::pdb
