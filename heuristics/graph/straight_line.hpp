// Internal, exported. Straight-line distance between the vertices of a graph, scaled to be
// admissible.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>
#include <vector>

#include "engine/base/error.hpp"
#include "engine/base/limit_checker.hpp"
#include "engine/domains/graph/graph.hpp"

namespace loyd {

struct Point {
  double x = 0;
  double y = 0;
  double z = 0;

  /// The point of the unit sphere at these degrees.
  [[nodiscard]] static Point on_globe(double longitude, double latitude) {
    const double east = longitude * std::numbers::pi / 180;
    const double north = latitude * std::numbers::pi / 180;
    return {std::cos(north) * std::cos(east), std::cos(north) * std::sin(east), std::sin(north)};
  }

  [[nodiscard]] double distance_to(const Point& other) const {
    const auto square = [](double side) { return side * side; };
    return std::sqrt(square(x - other.x) + square(y - other.y) + square(z - other.z));
  }
  bool operator==(const Point&) const = default;
};

/// A point for each vertex, in any unit. The scale is the least cost for a unit of distance on any
/// arc, so by the triangle inequality no route costs less than the scaled distance of its ends.
class Coordinates {
 public:
  /// `graph` must outlive this. Throws Fault::input unless each vertex has one finite point,
  /// and Fault::stopped once `limits` are reached.
  Coordinates(const Graph& graph, std::vector<Point> points, const Limits& limits = {})
      : graph_(&graph), points_(std::move(points)) {
    const auto valid = [](const Point& point) { return std::isfinite(point.distance_to({}) * 4); };
    if (points_.size() != graph.size() || !std::ranges::all_of(points_, valid)) {
      throw Error(Fault::input, "coordinates need one finite point for each vertex");
    }
    double least = std::numeric_limits<double>::infinity();
    LimitChecker checker(limits);
    for (Vertex from = 0; from < graph.size(); ++from) {
      checker.spend(1 + graph.arcs(from).size());
      for (const Arc& arc : graph.arcs(from)) {
        const double length = points_[from].distance_to(points_[arc.to]);
        if (length > 0) least = std::min(least, arc.cost / length);
      }
    }
    // The margin covers the rounding of two distances, a quotient and a product.
    if (std::isfinite(least)) scale_ = least * (1 - (8 * std::numeric_limits<double>::epsilon()));
  }

  [[nodiscard]] const Graph& graph() const { return *graph_; }
  [[nodiscard]] const std::vector<Point>& points() const { return points_; }
  /// 0 when an arc between two different points is free.
  [[nodiscard]] double scale() const { return scale_; }
  [[nodiscard]] double least_cost(Vertex from, Vertex to) const {
    return scale_ * points_[from].distance_to(points_[to]);
  }

 private:
  const Graph* graph_;
  std::vector<Point> points_;
  double scale_ = 0;
};

/// Consistent, and so admissible, for any goal.
class StraightLine {
 public:
  using Value = double;

  /// `coordinates` must outlive this.
  StraightLine(const Coordinates& coordinates, Vertex goal)
      : coordinates_(&coordinates), goal_(goal) {}

  [[nodiscard]] Value evaluate(Vertex vertex) const {
    return coordinates_->least_cost(vertex, goal_);
  }
  [[nodiscard]] Value update(Value /*parent*/, Vertex child, const Arc& /*arc*/) const {
    return evaluate(child);
  }
  [[nodiscard]] static double estimate(Value value) { return value; }
  [[nodiscard]] bool admissible(const GraphDomain& domain) const {
    return &domain.graph() == &coordinates_->graph() && domain.goal() == goal_;
  }

 private:
  const Coordinates* coordinates_;
  Vertex goal_;
};

}  // namespace loyd
