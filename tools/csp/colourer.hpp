// Internal. Colours a graph with a given number of colours, or with the fewest.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/domains/colouring/simple_graph.hpp"
#include "tools/csp/strategy.hpp"

namespace loyd::csp {

struct Colouring {
  /// It is `optimal` if `count` equals the lower bound, and `unsolvable` if too few were allowed.
  Status status = Status::limit;
  /// The colour of each vertex. After a limit, this is the attempt with the fewest conflicts.
  Values colours;
  std::uint32_t count = 0;
  std::uint64_t conflicts = 0;    ///< Edges whose ends have one colour.
  std::uint32_t lower_bound = 0;  ///< Proved, by `clique` or by backtracking.
  std::vector<Vertex> clique;
  Counters counters;
  std::string reason;  ///< Why there is no colouring, or no proof that it is the least.
};

/// With `allowed`, the search ends at the first colouring with at most that many colours. Without
/// it, the search continues until the bounds meet, so give it a limit. The colouring and the clique
/// are verified independently of the searches that found them.
[[nodiscard]] Colouring colour_graph(const colouring::SimpleGraph& graph,
                                     std::optional<std::uint32_t> allowed,
                                     const CspStrategy& strategy = {}, const Control& control = {});

}  // namespace loyd::csp
