// Graphs to colour, and a plain way to tell how many colours they need.
#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

#include "engine/domains/colouring/simple_graph.hpp"

namespace loyd::test {

/// Each pair is joined with this chance, unless `classes` is given and they agree modulo it.
inline colouring::SimpleGraph random_graph(Vertex size, int percent, unsigned seed,
                                           Vertex classes = 0) {
  std::mt19937 random(seed);
  colouring::VertexPairs edges;
  for (Vertex one = 0; one < size; ++one) {
    for (Vertex other = 0; other < one; ++other) {
      const bool apart = classes == 0 || one % classes != other % classes;
      if (apart && static_cast<int>(random() % 100) < percent) edges.emplace_back(one, other);
    }
  }
  return {size, edges};
}

/// Mycielski's graph that needs this many colours, from 2, and has no triangle.
inline colouring::VertexPairs mycielski_edges(int colours) {
  colouring::VertexPairs edges{{0, 1}};
  for (Vertex size = 2; colours > 2; --colours, size = (2 * size) + 1) {
    for (const auto& [one, other] : colouring::VertexPairs(edges)) {
      edges.emplace_back(one, size + other);
      edges.emplace_back(other, size + one);
    }
    for (Vertex twin = size; twin < 2 * size; ++twin) edges.emplace_back(twin, 2 * size);
  }
  return edges;
}

inline colouring::SimpleGraph mycielski(int colours) {
  return {(std::size_t{3} << (colours - 2)) - 1, mycielski_edges(colours)};
}

/// The proper colourings that extend `so_far`, counted up to `enough` by trying every colour.
inline std::uint64_t plain_colourings(const colouring::SimpleGraph& graph, std::uint32_t colours,
                                      std::uint64_t enough = UINT64_MAX, Values so_far = {}) {
  const Vertex next = so_far.size();
  if (next == graph.size()) return 1;
  std::uint64_t count = 0;
  for (so_far.push_back(0); so_far[next] < colours && count < enough; ++so_far[next]) {
    const auto conflicting_edges = [&](Vertex other) {
      return other < next && so_far[other] == so_far[next];
    };
    if (std::ranges::any_of(graph.neighbours(next), conflicting_edges)) continue;
    count += plain_colourings(graph, colours, enough, so_far);
  }
  return count;
}

inline std::uint32_t plain_chromatic_number(const colouring::SimpleGraph& graph) {
  std::uint32_t colours = 1;
  while (plain_colourings(graph, colours, 1) == 0) ++colours;
  return colours;
}

/// Pair by pair.
inline std::int64_t plain_attacks(const Values& rows) {
  std::int64_t pairs = 0;
  for (std::size_t one = 0; one < rows.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      const std::size_t apart = std::max(rows[one], rows[other]) - std::min(rows[one], rows[other]);
      pairs += apart == 0 || apart == one - other ? 1 : 0;
    }
  }
  return pairs;
}

}  // namespace loyd::test
