// Internal. IDA* on a twisty puzzle, with a kernel that reads its tables in batches.
#pragma once

#include <memory>

#include "engine/search/ida/search.hpp"
#include "heuristics/twisty/twisty_heuristic.hpp"

namespace loyd::twisty {

/// Returns null if a table proves the start unsolvable. A path lists the numbers of its moves. The
/// search refers to the heuristic, the automaton and the control, whose limit on the bound must be
/// at most kMaxSolutionLength + 1.
[[nodiscard]] std::unique_ptr<ida::Search> make_twisty_search(const TwistyHeuristic& heuristic,
                                                              const MoveAutomaton& automaton,
                                                              const State& start,
                                                              const ida::SearchOptions& options,
                                                              const Control& control);

}  // namespace loyd::twisty
