#include "heuristics/graph/straight_line.hpp"

#include <algorithm>
#include <limits>
#include <numbers>
#include <utility>

#include "engine/base/error.hpp"

namespace loyd {

Point Point::on_globe(double longitude, double latitude) {
  const double east = longitude * std::numbers::pi / 180;
  const double north = latitude * std::numbers::pi / 180;
  return {std::cos(north) * std::cos(east), std::cos(north) * std::sin(east), std::sin(north)};
}

Coordinates::Coordinates(const Graph& graph, std::vector<Point> points)
    : graph_(&graph), points_(std::move(points)) {
  const auto sound = [](const Point& point) { return std::isfinite(point.distance_to({}) * 4); };
  if (points_.size() != graph.size() || !std::ranges::all_of(points_, sound)) {
    throw Error(Fault::input, "coordinates need one finite point for each vertex");
  }
  double least = std::numeric_limits<double>::infinity();
  for (Vertex from = 0; from < graph.size(); ++from) {
    for (const Arc& arc : graph.arcs(from)) {
      const double length = points_[from].distance_to(points_[arc.to]);
      if (length > 0) least = std::min(least, arc.cost / length);
    }
  }
  // The margin covers the rounding of two distances, a quotient and a product.
  if (std::isfinite(least)) scale_ = least * (1 - (8 * std::numeric_limits<double>::epsilon()));
}

}  // namespace loyd
