// Internal. A graph renumbered from its densest part outwards.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/domains/colouring/simple_graph.hpp"

namespace loyd::colouring {

/// A vertex with fewer than k neighbours can always be given one of k colours last. What is left
/// when all such are peeled off, again and again, is the k-core, and only that needs a search. Here
/// each core is the first so many vertices (Matula and Beck, 1983).
class CoreDecomposition {
 public:
  CoreDecomposition(const SimpleGraph& graph, LimitChecker& checker);

  /// Renumbered. Every other member speaks of these numbers.
  [[nodiscard]] const SimpleGraph& graph() const { return graph_; }
  [[nodiscard]] Vertex original(Vertex vertex) const { return originals_[vertex]; }

  [[nodiscard]] Vertex core_size(std::uint32_t k) const {
    return k < sizes_.size() ? sizes_[k] : 0;
  }
  [[nodiscard]] SimpleGraph core(std::uint32_t k, LimitChecker& checker) const;

  /// Gives each further vertex the least colour that no earlier neighbour has. If `colours` covered
  /// the k-core, no new colour is k or more.
  void extend(Values& colours, LimitChecker& checker) const;

 private:
  std::vector<Vertex> originals_;
  std::vector<Vertex> sizes_;
  SimpleGraph graph_;
};

}  // namespace loyd::colouring
