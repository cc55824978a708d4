#include "tools/io/graphs/dimacs_routes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "tools/io/graphs/dimacs_lines.hpp"

namespace loyd::io {
namespace {

double dimacs_number(const text::TextFile& file, std::string_view what, std::string_view word) {
  const auto number = text::to_number<double>(word);
  if (number && std::abs(*number) <= text::kMaxMagnitude) return *number;
  throw file.error(
      fmt::format("the {} {} is not a number up to 1e15", what, text::in_quotes(word)));
}

}  // namespace

bool is_dimacs(text::TextFile& file) {
  const std::string_view problem = dimacs_problem_type(file);
  return file.has_extension(".gr") || file.has_extension(".co") || problem == "sp" ||
         problem == "aux";
}

NamedGraph read_dimacs_graph(text::TextFile& file, Directedness directedness) {
  const auto problem = read_problem_line(file, "p sp VERTICES ARCS");
  const std::size_t vertices = file.whole("number of vertices", problem[0], 1, Graph::kMaxVertices);
  const std::size_t arcs = file.whole("number of arcs", problem[1], 0, Graph::kMaxEdges);
  const std::uint64_t stated_on = file.line();
  NamedGraph network;
  file.need_memory(network.bytes_to_build(
      vertices, arcs, directedness == Directedness::undirected ? 2 * arcs : arcs));
  EdgeList edges;
  while (const auto words = next_dimacs_line(file, "a FROM TO COST")) {
    if (edges.size() == arcs) {
      throw file.error(fmt::format("there are more arcs than the {} of line {}", arcs, stated_on));
    }
    const auto& [from, to, cost] = *words;
    Edge& edge = edges.emplace_back();
    edge.from = file.whole("vertex", from, 1, vertices) - 1;
    edge.to = file.whole("vertex", to, 1, vertices) - 1;
    edge.cost = dimacs_number(file, "cost", cost);
    edge.two_way = directedness == Directedness::undirected;
    if (edge.cost < 0)
      throw file.error(fmt::format("the cost {} is negative", text::in_quotes(cost)));
  }
  if (edges.size() < arcs) {
    throw file.error(stated_on,
                     fmt::format("it states {} arcs, but the file has {}", arcs, edges.size()));
  }
  network.graph = Graph(vertices, edges, file.limits());
  return network;
}

std::vector<Point> read_dimacs_coordinates(text::TextFile& file, const NamedGraph& network) {
  const std::size_t vertices = network.graph.size();
  const std::string_view stated = read_problem_line(file, "p aux sp co VERTICES")[0];
  if (text::to_number<std::size_t>(stated) != vertices) {
    throw file.error(fmt::format("it states {} vertices, but the graph has {}",
                                 text::in_quotes(stated), vertices));
  }
  std::vector<Point> points(vertices);
  std::vector<bool> given(vertices);
  while (const auto words = next_dimacs_line(file, "v VERTEX X Y")) {
    const auto& [name, x, y] = *words;
    const std::optional<Vertex> vertex = network.find(name);
    if (!vertex) throw file.error(network.unknown_name_message(name));
    if (given[*vertex]) throw file.error(fmt::format("vertex {} was given above", name));
    given[*vertex] = true;
    points[*vertex] = {dimacs_number(file, "x", x), dimacs_number(file, "y", y)};
  }
  if (const auto gap = std::ranges::find(given, false); gap != given.end()) {
    throw file.error(0, "no coordinates for vertex " + network.name(gap - given.begin()));
  }
  // A wrong guess costs little: small numbers lie on a patch of the globe that is nearly flat.
  const auto on_earth = [](const Point& point) {
    return std::abs(point.x) <= 180e6 && std::abs(point.y) <= 90e6;
  };
  if (std::ranges::all_of(points, on_earth)) {
    for (Point& point : points) point = Point::on_globe(point.x / 1e6, point.y / 1e6);
  }
  return points;
}

}  // namespace loyd::io
