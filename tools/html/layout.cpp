#include "tools/html/layout.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>
#include <utility>

#include "engine/base/limit_checker.hpp"

namespace loyd::html {
namespace {

using Hops = std::vector<float>;

/// A graph without directions or costs.
class UndirectedGraph {
 public:
  UndirectedGraph(const Graph& graph, LimitChecker& checker)
      : graph_(graph), checker_(checker), first_(graph.size() + 1) {
    const auto for_each_arc = [&](auto visit) {
      for (Vertex from = 0; from < graph.size(); ++from) {
        for (const Arc& arc : graph.arcs(from)) visit(from, arc.to);
        checker.spend(1 + graph.arcs(from).size());
      }
    };
    for_each_arc([&](Vertex /*from*/, Vertex to) { ++first_[to]; });
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    sources_.resize(graph.arc_count());
    for_each_arc([&](Vertex from, Vertex to) { sources_[--first_[to]] = from; });
  }

  [[nodiscard]] Vertex size() const { return graph_.size(); }
  [[nodiscard]] LimitChecker& checker() const { return checker_; }

  /// Breadth-first distances. Each other component is treated as starting `kApart` edges from the
  /// source.
  [[nodiscard]] Hops hops_from(Vertex source) const {
    constexpr float kApart = 3;
    Hops hops(size(), -1);
    std::vector<Vertex> queue;
    const auto reach = [&](Vertex vertex, float distance) {
      if (hops[vertex] >= 0) return;
      hops[vertex] = distance;
      queue.push_back(vertex);
    };
    reach(source, 0);
    Vertex unseen = 0;
    for (Vertex done = 0; done < size(); ++done) {
      while (done == queue.size()) reach(unseen++, kApart);
      const Vertex at = queue[done];
      checker_.spend(1 + (2 * graph_.arcs(at).size()));
      for (const Arc& arc : graph_.arcs(at)) reach(arc.to, hops[at] + 1);
      for (auto i = first_[at]; i < first_[at + 1]; ++i) reach(sources_[i], hops[at] + 1);
    }
    return hops;
  }

 private:
  const Graph& graph_;
  LimitChecker& checker_;
  std::vector<std::uint32_t> first_;
  std::vector<Vertex> sources_;  // Of the arcs into each vertex.
};

/// Squared distances from pivots that lie far apart, with the means of rows and columns taken out.
std::vector<Hops> centred_distances(const UndirectedGraph& undirected) {
  const Vertex size = undirected.size();
  std::vector<Hops> rows(std::min(size, size > 500'000 ? 6U : 30U));
  Hops nearest = undirected.hops_from(0);
  Hops means(size);
  for (Hops& row : rows) {
    row = undirected.hops_from(std::ranges::max_element(nearest) - nearest.begin());
    const double mean = std::inner_product(row.begin(), row.end(), row.begin(), 0.0) / size;
    for (Vertex vertex = 0; vertex < size; ++vertex) {
      nearest[vertex] = std::min(nearest[vertex], row[vertex]);
      row[vertex] = (row[vertex] * row[vertex]) - mean;
      means[vertex] += row[vertex] / rows.size();
    }
  }
  for (Hops& row : rows) std::ranges::transform(row, means, row.begin(), std::minus());
  return rows;
}

/// The leading eigenvector of a symmetric matrix, by power iteration. The matrix is then deflated,
/// so that the next call gives the next eigenvector.
std::vector<double> extract_leading_eigenvector(std::vector<std::vector<double>>& matrix) {
  constexpr int kRounds = 200;
  std::vector<double> axis(matrix.size());
  std::iota(axis.begin(), axis.end(), 1);
  double norm = 0;
  for (int round = 0; round < kRounds; ++round) {
    std::vector<double> next(axis.size());
    std::ranges::transform(matrix, next.begin(), [&](const std::vector<double>& row) {
      return std::inner_product(row.begin(), row.end(), axis.begin(), 0.0);
    });
    norm = std::sqrt(std::inner_product(next.begin(), next.end(), next.begin(), 0.0));
    if (norm == 0) return next;
    std::ranges::transform(next, axis.begin(), [&](double part) { return part / norm; });
  }
  for (std::size_t i = 0; i < axis.size(); ++i) {
    for (std::size_t j = 0; j < axis.size(); ++j) matrix[i][j] -= norm * axis[i] * axis[j];
  }
  // The plain projection would have the square of each side's length.
  for (double& part : axis) part /= std::pow(norm, 0.25);
  return axis;
}

/// Pivot MDS (Brandes and Pich, 2006).
std::vector<Position> scale_by_pivots(const UndirectedGraph& undirected) {
  const std::vector<Hops> rows = centred_distances(undirected);
  std::vector<std::vector<double>> products(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const Hops& row : rows) {
      undirected.checker().spend(row.size() / 8);
      products[i].push_back(std::inner_product(row.begin(), row.end(), rows[i].begin(), 0.0));
    }
  }
  const std::vector<double> across = extract_leading_eigenvector(products);
  const std::vector<double> down = extract_leading_eigenvector(products);
  std::vector<Position> positions(undirected.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    undirected.checker().spend(undirected.size() / 8);
    for (Vertex vertex = 0; vertex < undirected.size(); ++vertex) {
      positions[vertex] += Position(across[i], down[i]) * double{rows[i][vertex]};
    }
  }
  return positions;
}

/// Moves each pair towards its distance, by less in each round (Zheng, Pawar and Goodman, 2018).
void relax_stress(const UndirectedGraph& undirected, std::vector<Position>& positions) {
  struct Spring {
    Vertex from;
    Vertex to;
    float length;
  };
  std::vector<Spring> springs;
  for (Vertex from = 0; from < undirected.size(); ++from) {
    const Hops hops = undirected.hops_from(from);
    for (Vertex to = 0; to < from; ++to) springs.push_back({from, to, hops[to]});
  }
  std::shuffle(springs.begin(), springs.end(), std::minstd_rand());
  constexpr int kRounds = 40;
  for (int round = 0; round < kRounds; ++round) {
    undirected.checker().spend(springs.size() / 2);
    const double rate = 100 * std::pow(0.8, round);
    for (const auto& [from, to, length] : springs) {
      const Position gap = positions[from] - positions[to];
      const double excess = 1 - (length / std::max(std::sqrt(std::norm(gap)), 1e-9));
      const Position shift = gap * (excess / 2 * std::min(1.0, rate / (length * length)));
      positions[from] -= shift;
      positions[to] += shift;
    }
  }
}

}  // namespace

std::vector<Position> flatten(const Coordinates& coordinates) {
  const std::vector<Point>& points = coordinates.points();
  const bool globe = std::ranges::any_of(points, [](const Point& point) { return point.z != 0; });
  Position middle;  // Its angle is the middle longitude.
  double height = 0;
  for (const Point& point : points) {
    middle += Position(point.x, point.y);
    height += point.z;
  }
  const double narrowing = std::max(std::cos(std::atan2(height, std::abs(middle))), 0.1);
  std::vector<Position> positions;
  positions.reserve(points.size());
  for (const Point& point : points) {
    const Position flat(point.x, point.y);
    const double east = std::remainder(std::arg(flat) - std::arg(middle), 2 * std::numbers::pi);
    positions.push_back(globe ? Position(east * narrowing, std::asin(point.z)) : flat);
  }
  return positions;
}

std::vector<Position> lay_out(const Graph& graph, const Limits& limits) {
  constexpr Vertex kMostToRelax = 600;
  if (graph.size() == 0) return {};
  LimitChecker checker(limits);
  const UndirectedGraph undirected(graph, checker);
  std::vector<Position> positions = scale_by_pivots(undirected);
  // Vertices at the same distances from every pivot must not hide each other. Steps of the golden
  // angle spread them over a disc of about an edge's length.
  double total = 0;
  for (Vertex from = 0; from < graph.size(); ++from) {
    for (const Arc& arc : graph.arcs(from)) total += std::abs(positions[from] - positions[arc.to]);
    checker.spend(1 + graph.arcs(from).size());
  }
  const double unit = total > 0 ? total / graph.arc_count() : 1;
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    checker.spend(4);
    const double radius = 0.4 * std::sqrt(std::fmod(vertex * std::numbers::sqrt2, 1));
    positions[vertex] = (positions[vertex] / unit) +
                        std::polar(radius, vertex * 2 * std::numbers::pi * std::numbers::phi);
  }
  if (graph.size() <= kMostToRelax) relax_stress(undirected, positions);
  return positions;
}

}  // namespace loyd::html
