#include "engine/domains/colouring/core_decomposition.hpp"

#include <numeric>
#include <utility>

namespace loyd::colouring {

/// The vertices stay sorted by falling degree while they are peeled off the end, in linear time
/// (Batagelj and Zaversnik, 2003). `sizes_[k]` is how many have a degree of k or more.
CoreDecomposition::CoreDecomposition(const SimpleGraph& graph, LimitChecker& checker)
    : originals_(graph.size()), sizes_(1) {
  std::vector<std::uint32_t> degrees(graph.size());
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    degrees[vertex] = graph.neighbours(vertex).size();
    if (degrees[vertex] + 1 >= sizes_.size()) sizes_.resize(degrees[vertex] + 2);
    ++sizes_[degrees[vertex]];
  }
  std::partial_sum(sizes_.rbegin(), sizes_.rend(), sizes_.rbegin());
  std::vector<Vertex> numbers(graph.size());
  std::vector<Vertex> next = sizes_;
  for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
    numbers[vertex] = next[degrees[vertex] + 1]++;
    originals_[numbers[vertex]] = vertex;
    checker.spend();
  }
  for (Vertex number = graph.size(); number-- > 0;) {
    const Vertex vertex = originals_[number];
    for (const Vertex other : graph.neighbours(vertex)) {
      if (degrees[other] <= degrees[vertex]) continue;
      const Vertex last_alike = originals_[--sizes_[degrees[other]--]];
      std::swap(originals_[numbers[other]], originals_[numbers[last_alike]]);
      std::swap(numbers[other], numbers[last_alike]);
    }
    checker.spend(1 + graph.neighbours(vertex).size());
  }
  graph_ = graph.induced_subgraph(originals_, numbers, checker);
}

SimpleGraph CoreDecomposition::core(std::uint32_t k, LimitChecker& checker) const {
  std::vector<Vertex> same(graph_.size());
  std::iota(same.begin(), same.end(), 0);
  return graph_.induced_subgraph(std::span(same).first(core_size(k)), same, checker);
}

void CoreDecomposition::extend(Values& colours, LimitChecker& checker) const {
  std::vector<Vertex> seen_by(sizes_.size(), graph_.size());
  colours.reserve(graph_.size());
  for (Vertex vertex = colours.size(); vertex < graph_.size(); ++vertex) {
    for (const Vertex other : graph_.neighbours(vertex)) {
      if (other < vertex && colours[other] < seen_by.size()) seen_by[colours[other]] = vertex;
    }
    std::uint32_t colour = 0;
    while (seen_by[colour] == vertex) ++colour;
    colours.push_back(colour);
    checker.spend(1 + graph_.neighbours(vertex).size());
  }
}

}  // namespace loyd::colouring
