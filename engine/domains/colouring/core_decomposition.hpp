// Internal. The k-cores of a graph, and the search for a large clique in them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/domains/colouring/simple_graph.hpp"

namespace loyd::colouring {

/// A vertex with fewer than k neighbours can always be given one of k colours last. Repeatedly
/// removing such vertices leaves the k-core, and only the k-core needs a search. The vertices are
/// renumbered so that each core is a prefix of them (Matula and Beck, 1983).
class CoreDecomposition {
 public:
  CoreDecomposition(const SimpleGraph& graph, LimitChecker& checker);

  /// The renumbered graph. The other members use its vertex numbers.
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

/// Finds a clique, whose size is a lower bound on the colours, by branch and bound. The work is
/// capped, so the clique may not be a largest one if the graph is both large and dense. The search
/// stops early at `enough` vertices, or at a limit.
[[nodiscard]] std::vector<Vertex> find_clique(const CoreDecomposition& cores, std::size_t enough,
                                              LimitChecker& checker);

}  // namespace loyd::colouring
