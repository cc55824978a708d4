#include "engine/domains/tiles/partial/block_tree.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

namespace loyd::partial {

void Block::permute(Origins& origins, const std::vector<std::size_t>& sources) const {
  Origins moved;
  moved.reserve(sources.size());
  for (const std::size_t source : sources) moved.push_back(origins[cells[source]]);
  for (std::size_t i = 0; i < moved.size(); ++i) origins[cells[i]] = moved[i];
}

bool is_odd(std::vector<std::size_t> permutation) {
  bool odd = false;
  for (std::size_t i = 0; i < permutation.size(); ++i) {
    for (; permutation[i] != i; odd = !odd) std::swap(permutation[i], permutation[permutation[i]]);
  }
  return odd;
}

BlockTree::BlockTree(const Problem& problem, int root)
    : parent(problem.size.cells(), kUnreached), block_of(parent), is_entry(parent.size()) {
  std::vector<int> depth = parent;
  std::vector<int> preorder;
  for (std::vector<std::pair<int, int>> stack{{root, root}}; !stack.empty();) {
    const int cell = stack.back().first;
    const int from = stack.back().second;
    stack.pop_back();
    if (parent[cell] != kUnreached) continue;
    parent[cell] = from;
    depth[cell] = depth[from] + 1;
    preorder.push_back(cell);
    problem.for_each_neighbour(cell, [&](int next) { stack.emplace_back(next, cell); });
  }

  std::vector<int> lowpoint = depth;
  for (const int cell : std::views::reverse(preorder)) {
    problem.for_each_neighbour(cell, [&](int next) {
      lowpoint[cell] =
          std::min(lowpoint[cell], parent[next] == cell ? lowpoint[next] : depth[next]);
    });
  }

  for (const int cell : std::span(preorder).subspan(1)) {
    block_of[cell] = block_of[parent[cell]];
    if (lowpoint[cell] >= depth[parent[cell]]) {
      is_entry[parent[cell]] = true;
      block_of[cell] = static_cast<int>(blocks.size());
      blocks.emplace_back();
    }
    Block& block = blocks[block_of[cell]];
    block.cells.push_back(cell);
    problem.for_each_neighbour(
        cell, [&](int next) { block.back_edges += depth[next] < depth[cell] - 1 ? 1 : 0; });
  }
}

Origins BlockTree::with_blank_at_root(int blank) const {
  Origins origins(parent.size());
  std::iota(origins.begin(), origins.end(), 0);
  for (; parent[blank] != blank; blank = parent[blank])
    std::swap(origins[blank], origins[parent[blank]]);
  return origins;
}

}  // namespace loyd::partial
