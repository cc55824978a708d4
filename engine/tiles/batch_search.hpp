// Internal. Optimal solutions of sliding-tile boards on the tuned path.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

#include "loyd/engine/control.hpp"
#include "loyd/engine/deepening/driver.hpp"
#include "loyd/engine/tiles/batch_kernel.hpp"
#include "loyd/engine/tiles/direction.hpp"
#include "loyd/engine/tiles/tally.hpp"

namespace loyd {

struct BatchTuning {
  std::size_t batch = 64;
  FrontierSize frontier{.initial = 1024, .most = 65536, .expansions_per_node = 64};
};

/// The first moves from `root` to `node`: as many as a node remembers.
template <class Node>
Trail remembered_trail(const Puzzle& puzzle, const Node& root, const Node& node) {
  Trail trail(std::min<unsigned>(node.depth, Node::kRemembered));
  int blank = root.places.cell[puzzle.blank_home];
  for (std::size_t i = 0; i < trail.size(); ++i) {
    blank += offset(puzzle.size, kDirections[node.direction(i)]);
    trail[i] = blank;
  }
  return trail;
}

/// IDA* with `heuristic` and `automaton` on a solvable board. No solution may be shorter than
/// `proved`, which is 0 or has the parity of the solutions.
template <BatchHeuristic H>
Result<TileMove, int> batch_search(const Puzzle& puzzle, const H& heuristic,
                                   const Automaton& automaton, Homes board, int proved,
                                   const Control& control, const BatchTuning& tuning = {}) {
  using Kernel = BatchKernel<H>;
  Kernel kernel(puzzle, heuristic, automaton, tuning.batch);
  const auto root = kernel.root(Places<H::kLanes>::of(board));
  auto [result, goal] = deepen(kernel, root, proved, tuning.frontier, control);
  if (!goal) return result;

  result.cost = goal->depth;
  result.path = follow(puzzle, board, remembered_trail(puzzle, root, *goal));
  const auto remembered = static_cast<int>(result.path.size());
  if (remembered < result.cost) {
    // This repeats a small part of the work just done, so it runs free of limits.
    Control unlimited;
    unlimited.crew = control.crew;
    const Result<TileMove, int> rest = batch_search(puzzle, heuristic, automaton, std::move(board),
                                                    result.cost - remembered, unlimited, tuning);
    result.path.insert(result.path.end(), rest.path.begin(), rest.path.end());
    result.counters += rest.counters;
    result.iterations.back().counters += rest.counters;
  }
  return result;
}

/// A Sweeper's work, with an automaton that keeps ties if the tally does.
template <BatchHeuristic H>
Swept batch_sweep(const Puzzle& puzzle, const H& heuristic, const Automaton& automaton,
                  const Homes& board, int length, Tally& tally, const Control& control) {
  BatchKernel<H> kernel(puzzle, heuristic, automaton, BatchTuning().batch);
  const auto root = kernel.root(Places<H::kLanes>::of(board));
  const auto trail = [&](const BatchKernel<H>::Node& goal) {
    return remembered_trail(puzzle, root, goal);
  };
  return sweep(kernel, root, length, {&tally, trail}, control);
}

}  // namespace loyd
