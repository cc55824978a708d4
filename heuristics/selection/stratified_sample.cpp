#include "heuristics/selection/stratified_sample.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "engine/domains/tiles/stm/batch_kernel.hpp"

namespace loyd {
namespace {

using SketchKernel = BatchKernel<TableHeuristic<WideLayout>>;

/// Roughly how much of the tree lies below a node that is this far under the bound.
double promise(int slack) { return std::ldexp(1.0, slack + (slack / 4)); }

}  // namespace

TreeSketch::TreeSketch(const TreeRules& rules, const Places<32>& root, int bound, std::size_t width,
                       std::mt19937_64& random) {
  constexpr std::size_t kBatch = kMaxBatch / 4;
  const SketchKernel kernel(rules.puzzle, rules.heuristic, rules.automaton, kBatch);
  std::vector<SketchKernel::Node> level;  // Each one's slot is its place in `nodes_`.
  const auto keep = [&](const SketchKernel::Node& node, double weight) {
    const int total = kernel.f_value(node);
    const auto away = [&](int tile) {
      return rules.puzzle.size.distance(node.tile, node.places.cell[tile]);
    };
    level.emplace_back(node).slot = nodes_.size();
    nodes_.push_back({node.places, static_cast<float>(weight), node.slot,
                      static_cast<std::int16_t>(total - node.depth), node.tile,
                      static_cast<std::int8_t>(away(node.tile) - away(rules.puzzle.blank_home))});
    size_ += weight;
    if (total < bound) earlier_size_ += weight;
    meets_goal_ = meets_goal_ || kernel.is_goal(node);
  };
  keep(kernel.root(root), 1);

  std::vector<SketchKernel::Node> children;
  std::vector<double> stakes;
  for (Counters uncounted; !level.empty();) {
    children.clear();
    for (std::size_t i = 0; i < level.size(); i += kBatch) {
      kernel.branch(std::span(level).subspan(i, std::min(kBatch, level.size() - i)), children,
                    uncounted);
    }
    stakes.clear();
    double stake_of_all = 0;
    for (const SketchKernel::Node& child : children) {
      const int slack = bound - kernel.f_value(child);
      stake_of_all +=
          stakes.emplace_back(slack < 0 ? 0 : nodes_[child.slot].weight * promise(slack));
    }
    // The last levels hold little of the tree, and need few nodes.
    const double wanted =
        static_cast<double>(width) * std::clamp(20 * stake_of_all / size_, 0.1, 1.0);
    // A child's chance follows its stake, and one random start spaces the choices evenly.
    level.clear();
    double due = std::uniform_real_distribution<double>()(random);
    for (std::size_t i = 0; i < children.size(); ++i) {
      if (stakes[i] == 0) continue;
      const double chance = std::min(1.0, wanted * stakes[i] / stake_of_all);
      due += chance;
      if (due < 1) continue;
      due -= 1;
      keep(children[i], nodes_[children[i].slot].weight / chance);
    }
  }
}

}  // namespace loyd
