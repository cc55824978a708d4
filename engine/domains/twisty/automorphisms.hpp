// Internal. The automorphisms of a graph, found by nauty (McKay and Piperno, 2014).
#pragma once

#include <cstddef>
#include <vector>

namespace loyd::twisty {

/// An undirected graph without loops or repeated edges.
struct ColouredGraph {
  std::vector<std::size_t> colours;
  std::vector<std::vector<int>> neighbours;

  int add_vertex(std::size_t colour) {
    colours.push_back(colour);
    neighbours.emplace_back();
    return static_cast<int>(colours.size()) - 1;
  }
  void add_edge(int from, int to) {
    neighbours[from].push_back(to);
    neighbours[to].push_back(from);
  }
};

/// Generators of the permutations that keep the edges and the colours. Each generator lists the
/// images of the first `listed` vertices.
[[nodiscard]] std::vector<std::vector<int>> automorphisms(const ColouredGraph& input,
                                                          std::size_t listed);

}  // namespace loyd::twisty
