#include "heuristics/selection/stratified_sample.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "engine/domains/tiles/stm/batch_kernel.hpp"

namespace loyd::selection {
namespace {

using SamplingKernel = tiles::BatchKernel<pdb::PdbHeuristic<pdb::WideLayout>>;

/// Roughly the relative size of the subtree below a node whose f is `slack` under the bound.
double subtree_weight(int slack) { return std::ldexp(1.0, slack + (slack / 4)); }

}  // namespace

StratifiedSample::StratifiedSample(const TreeSpec& spec, const tiles::CellOfTile<32>& root,
                                   int bound, std::size_t width, std::mt19937_64& random) {
  constexpr std::size_t kBatch = tiles::kMaxBatch / 4;
  const SamplingKernel kernel(spec.puzzle, spec.heuristic, spec.automaton, kBatch);
  std::vector<SamplingKernel::Node> level;  // Each node's slot is its index in `nodes_`.
  const auto keep = [&](const SamplingKernel::Node& node, double weight) {
    const int total = kernel.f_value(node);
    const auto away = [&](int tile) {
      return spec.puzzle.size.distance(node.tile, node.places.cell[tile]);
    };
    level.emplace_back(node).slot = nodes_.size();
    nodes_.push_back({node.places, static_cast<float>(weight), node.slot,
                      static_cast<std::int16_t>(total - node.depth), node.tile,
                      static_cast<std::int8_t>(away(node.tile) - away(spec.puzzle.blank_home))});
    size_ += weight;
    if (total < bound) earlier_size_ += weight;
    meets_goal_ = meets_goal_ || kernel.is_goal(node);
  };
  keep(kernel.root(root), 1);

  std::vector<SamplingKernel::Node> children;
  std::vector<double> masses;
  for (Counters uncounted; !level.empty();) {
    children.clear();
    for (std::size_t i = 0; i < level.size(); i += kBatch) {
      kernel.branch(std::span(level).subspan(i, std::min(kBatch, level.size() - i)), children,
                    uncounted);
    }
    masses.clear();
    double total_mass = 0;
    for (const SamplingKernel::Node& child : children) {
      const int slack = bound - kernel.f_value(child);
      total_mass +=
          masses.emplace_back(slack < 0 ? 0 : nodes_[child.slot].weight * subtree_weight(slack));
    }
    // The deepest levels hold little of the tree, so they need few samples.
    const double wanted =
        static_cast<double>(width) * std::clamp(20 * total_mass / size_, 0.1, 1.0);
    // Systematic sampling: a child's probability is proportional to its expected share of the tree,
    // and one random offset spaces the choices evenly.
    level.clear();
    double due = std::uniform_real_distribution<double>()(random);
    for (std::size_t i = 0; i < children.size(); ++i) {
      if (masses[i] == 0) continue;
      const double chance = std::min(1.0, wanted * masses[i] / total_mass);
      due += chance;
      if (due < 1) continue;
      due -= 1;
      keep(children[i], nodes_[children[i].slot].weight / chance);
    }
  }
}

}  // namespace loyd::selection
