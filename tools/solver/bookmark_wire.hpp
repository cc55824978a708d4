// Internal. Solutions and bookmarks on the wire. Checkpoints hold these, so a change is a new
// version.
#pragma once

#include "loyd/engine/deepening/relay_wire.hpp"
#include "loyd/tools/solver/bookmark.hpp"

namespace loyd {

void transfer(auto& wire, Solution& it) {
  wire(it.status, it.length, it.lower_bound, it.tiles, it.reason, it.algorithm, it.heuristic,
       it.counters, it.iterations, it.threads, it.seconds, it.setup_seconds, it.stored,
       it.stored_bytes, it.cut_short, it.solutions, it.solutions_at_least, it.all_tiles);
}

void transfer(auto& wire, SearchKey& it) { wire(it.board, it.length, it.ties, it.keep); }
void transfer(auto& wire, SavedSearch& it) { wire(it.key, it.snapshot); }

void transfer(auto& wire, Bookmark& it) {
  wire(it.heuristics, it.digest, it.nodes, it.seconds, it.earlier, it.trail, it.searches, it.pdbs);
}

}  // namespace loyd
