// Internal, exported. Beam search.
#pragma once

#include <cstddef>
#include <optional>

#include "engine/search/beam/beam_search.hpp"
#include "engine/search/beam/widening.hpp"
#include "engine/search/function_heuristic.hpp"
#include "engine/search/overestimate.hpp"

namespace loyd {

/// Breadth-first search that keeps, at each depth, the `width` nodes of least g + h (at least 1).
/// A state is kept again only when a cheaper path reaches it. It runs on the crew's threads, and
/// for a given width its result does not depend on their number.
///
/// With no width it tries ever wider beams, as far as the time, node and memory limits allow, and
/// returns the best solution. With no limit on time or nodes it improves a solution for a second.
///
/// A solution is `optimal` if no node that was dropped could have led to a cheaper one. A beam that
/// dropped every way to the goal gives `limit`, with `too_narrow` set.
template <Domain D, Heuristic<D> H>
Result<typename D::Move, typename D::Cost> beam(const D& domain, const H& heuristic,
                                                const typename D::State& start,
                                                std::optional<std::size_t> width,
                                                const Control& control = {},
                                                const Tracer<D>& trace = {}) {
  using Cost = D::Cost;
  bool overestimates = false;
  const auto once = [&](std::size_t nodes, Cost to_beat, const Control& limited) {
    auto found = BeamSearch<D, H>(domain, heuristic, nodes, to_beat, limited, trace).run(start);
    overestimates = overestimates || find_overestimate(domain, heuristic, start, found);
    return found;
  };
  Limits sizing = control.limits;
  sizing.memory /= 2;  // Either half of a search's memory may be the first to run out.
  auto result = width ? once(std::max<std::size_t>(*width, 1), kInfiniteCost<Cost>, control)
                      : BeamWidening(sizing).run<typename D::Move, Cost>(once, control);
  if (overestimates) withdraw_proof(result);
  return result;
}

}  // namespace loyd
