#include "engine/domains/colouring/simple_graph.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace loyd::colouring {

SimpleGraph::SimpleGraph(std::size_t vertices, const VertexPairs& edges, const Limits& limits) {
  if (vertices > kMaxVertices || edges.size() > kMaxEdges) {
    throw Error(Fault::input, fmt::format("a graph to colour has at most {} vertices and {} edges",
                                          kMaxVertices, kMaxEdges));
  }
  LimitChecker checker(limits);
  std::vector<std::uint32_t> ends(vertices + 1);
  for (const auto& [one, other] : edges) {
    if (one == other || std::max(one, other) >= vertices) {
      throw Error(Fault::input,
                  fmt::format("the edge from {} to {} does not join two of {} vertices", one, other,
                              vertices));
    }
    ++ends[one + 1];
    ++ends[other + 1];
    checker.spend();
  }
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  checker.fill(neighbours_, 2 * edges.size());
  for (const auto& [one, other] : edges) {
    neighbours_[ends[one]++] = other;
    neighbours_[ends[other]++] = one;
    checker.spend();
  }
  // Sorted lists make the graph, and so every seeded search, independent of the order of the edges.
  first_.reserve(vertices + 1);
  auto kept = neighbours_.begin();
  for (std::size_t vertex = 0, begin = 0; vertex < vertices; begin = ends[vertex++]) {
    const std::span list = std::span(neighbours_).subspan(begin, ends[vertex] - begin);
    std::ranges::sort(list);
    for (const Vertex other : list.first(list.size() - std::ranges::unique(list).size())) {
      *kept++ = other;
    }
    first_.push_back(kept - neighbours_.begin());
    checker.spend(1 + list.size());
  }
  neighbours_.erase(kept, neighbours_.end());
  neighbours_.shrink_to_fit();
}

SimpleGraph SimpleGraph::induced_subgraph(std::span<const Vertex> vertices,
                                          std::span<const Vertex> numbers,
                                          LimitChecker& checker) const {
  std::size_t most = 0;
  for (const Vertex vertex : vertices) most += neighbours(vertex).size();
  SimpleGraph part;
  part.first_.reserve(vertices.size() + 1);
  part.neighbours_.reserve(most);
  for (const Vertex vertex : vertices) {
    for (const Vertex other : neighbours(vertex)) {
      if (numbers[other] < vertices.size()) part.neighbours_.push_back(numbers[other]);
    }
    part.first_.push_back(part.neighbours_.size());
    checker.spend(1 + neighbours(vertex).size());
  }
  return part;
}

std::size_t SimpleGraph::conflicting_edges(std::span<const std::uint32_t> colours) const {
  std::size_t ends = 0;
  for (Vertex vertex = 0; vertex < size(); ++vertex) {
    for (const Vertex other : neighbours(vertex)) ends += colours[other] == colours[vertex] ? 1 : 0;
  }
  return ends / 2;
}

}  // namespace loyd::colouring
