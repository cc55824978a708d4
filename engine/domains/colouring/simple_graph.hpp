// Internal. An undirected graph without loops or parallel edges, and its colouring constraints.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <utility>
#include <vector>

#include "engine/domains/graph/graph.hpp"
#include "engine/local_search/concepts.hpp"

namespace loyd::colouring {

using VertexPairs = std::deque<std::pair<Vertex, Vertex>>;

/// Each vertex's neighbours lie side by side: 8 bytes an edge and 4 a vertex.
class SimpleGraph {
 public:
  static constexpr std::size_t kMaxVertices = 10'000'000;
  static constexpr std::size_t kMaxEdges = 200'000'000;

  SimpleGraph() = default;
  /// An edge may be listed many times, either way round. Throws Fault::input for a loop, an end
  /// that is not a vertex, or too large a graph; and Fault::stopped once `limits` are reached.
  SimpleGraph(std::size_t vertices, const VertexPairs& edges, const Limits& limits = {});

  [[nodiscard]] Vertex size() const { return first_.size() - 1; }
  [[nodiscard]] std::size_t edge_count() const { return neighbours_.size() / 2; }
  [[nodiscard]] std::span<const Vertex> neighbours(Vertex vertex) const {
    return {neighbours_.data() + first_[vertex], neighbours_.data() + first_[vertex + 1]};
  }
  [[nodiscard]] std::size_t bytes() const {
    return (first_.size() + neighbours_.size()) * sizeof(Vertex);
  }

  /// The subgraph induced by `vertices`, numbered in that order. `numbers` maps each of these
  /// vertices to its new number, and each of their other neighbours to a number past the last.
  [[nodiscard]] SimpleGraph induced_subgraph(std::span<const Vertex> vertices,
                                             std::span<const Vertex> numbers,
                                             LimitChecker& checker) const;

  /// The edges whose ends have the same colour.
  [[nodiscard]] std::size_t conflicting_edges(std::span<const std::uint32_t> colours) const;

 private:
  std::vector<std::uint32_t> first_{0};
  std::vector<Vertex> neighbours_;
};

/// Neighbours differ in colour. The graph must outlive this.
class ColourConstraints {
 public:
  static constexpr bool kInterchangeable = true;

  ColourConstraints(const SimpleGraph& graph, std::uint32_t colours)
      : graph_(&graph), colours_(colours) {}

  [[nodiscard]] std::uint32_t variable_count() const { return graph_->size(); }
  [[nodiscard]] std::uint32_t value_count() const { return colours_; }

  void for_each_neighbour(Vertex vertex, auto visit) const {
    for (const Vertex other : graph_->neighbours(vertex)) visit(other);
  }
  void for_each_conflict(Change choice, auto visit) const {
    for_each_neighbour(choice.variable, [&](Vertex other) { visit(Change{other, choice.value}); });
  }

 private:
  const SimpleGraph* graph_;
  std::uint32_t colours_;
};

}  // namespace loyd::colouring
