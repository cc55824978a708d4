// Internal. Where to draw the vertices of a graph.
#pragma once

#include <complex>
#include <vector>

#include "engine/domains/graph/graph.hpp"
#include "heuristics/graph/straight_line.hpp"

namespace loyd::html {

/// x is the real part, and y the imaginary.
using Position = std::complex<double>;

/// Points of a plane stay as they are. Those of the globe become longitude and latitude, true to
/// scale at their middle.
[[nodiscard]] std::vector<Position> flatten(const Coordinates& coordinates);

/// Positions whose distances are near the number of edges between the vertices. The same graph
/// always gets the same ones, so two pages can be compared. Time and memory are linear in its size.
/// Throws Fault::stopped once `limits` are reached, unless the graph is small.
[[nodiscard]] std::vector<Position> lay_out(const Graph& graph, const Limits& limits = {});

}  // namespace loyd::html
