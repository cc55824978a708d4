#include "heuristics/selection/sample.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <numeric>
#include <random>
#include <span>
#include <utility>

#include "engine/base/parallel/chunks.hpp"
#include "engine/domains/tiles/relabelling.hpp"
#include "engine/domains/tiles/stm/batch_kernel.hpp"
#include "heuristics/pdb/bit_reader.hpp"
#include "pdb/cache/table_cache.hpp"
#include "pdb/table_file.hpp"

namespace loyd::selection {
namespace {

using SamplingKernel = tiles::BatchKernel<pdb::PdbHeuristic<pdb::WideLayout>>;

/// Roughly the relative size of the subtree below a node whose f is `slack` under the bound.
double subtree_weight(int slack) { return std::ldexp(1.0, slack); }

tiles::CellOfTile<32> random_board(const Puzzle& puzzle, std::mt19937_64& random) {
  std::vector<Tile> goal = tiles::solved_board(puzzle.size);
  std::swap(goal[0], goal[puzzle.blank_home]);
  const tiles::Relabelling relabelling(Board(puzzle.size, goal));
  tiles::TileAtCell board = tiles::solved_board(puzzle.size);
  do {
    std::ranges::shuffle(board, random);
  } while (!relabelling.board(board).can_reach(relabelling.goal()));
  return tiles::CellOfTile<32>::of(board);
}

/// Samples a random board's search tree under roughly the last bound that finds no solution. The
/// board may be far too hard to solve, but on 4x4 and 5x5 that bound is about a fifth above the
/// root's estimate.
StratifiedSample typical_tree(const TreeSpec& spec, std::mt19937_64& random) {
  constexpr std::size_t kWidth = 64;
  const tiles::CellOfTile<32> root = random_board(spec.puzzle, random);
  const int estimate = pdb::PdbHeuristic<pdb::WideLayout>::estimate(spec.heuristic.evaluate(root));
  for (int bound = estimate + (2 * (estimate / 10));; bound -= 2) {
    StratifiedSample tree(spec, root, bound, kWidth, random);
    if (bound == estimate || !tree.meets_goal()) return tree;
  }
}

/// Returns the nodes in `drawn` and their ancestors, and updates `drawn` to index the result.
std::vector<StratifiedSample::Node> with_ancestors(const std::vector<StratifiedSample::Node>& all,
                                                   std::vector<std::uint32_t>& drawn) {
  std::vector<bool> needed(all.size());
  for (std::uint32_t at : drawn) {
    for (; !needed[at]; at = all[at].parent) needed[at] = true;
  }
  std::vector<StratifiedSample::Node> kept;
  std::vector<std::uint32_t> new_index(all.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    new_index[i] = kept.size();
    if (needed[i]) kept.emplace_back(all[i]).parent = new_index[all[i].parent];
  }
  for (std::uint32_t& node : drawn) node = new_index[node];
  return kept;
}

}  // namespace

StratifiedSample::StratifiedSample(const TreeSpec& spec, const tiles::CellOfTile<32>& root,
                                   int bound, std::size_t width, std::mt19937_64& random) {
  constexpr std::size_t kBatch = tiles::kMaxBatch / 4;
  const SamplingKernel kernel(spec.puzzle, spec.heuristic, spec.automaton, kBatch);
  std::vector<SamplingKernel::Node> level;  // Each node's slot is its index in `nodes_`.
  const auto keep = [&](const SamplingKernel::Node& node, double weight) {
    const int total = kernel.f_value(node);
    const auto distance_to = [&](int tile) {
      return spec.puzzle.size.distance(node.tile, node.board.cell[tile]);
    };
    level.emplace_back(node).slot = nodes_.size();
    nodes_.push_back(
        {node.board, static_cast<float>(weight), node.slot,
         static_cast<std::int16_t>(total - node.depth), node.tile,
         static_cast<std::int8_t>(distance_to(node.tile) - distance_to(spec.puzzle.blank_home))});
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
    double cursor = std::uniform_real_distribution<double>()(random);
    for (std::size_t i = 0; i < children.size(); ++i) {
      if (masses[i] == 0) continue;
      const double chance = std::min(1.0, wanted * masses[i] / total_mass);
      cursor += chance;
      if (cursor < 1) continue;
      cursor -= 1;
      keep(children[i], nodes_[children[i].slot].weight / chance);
    }
  }
}

struct Sample::Subtree {
  std::vector<StratifiedSample::Node> nodes;
  std::vector<std::uint32_t> drawn;
  double size = 0;
  /// The size relative to the previous bound's tree, or 0 if there is no such tree.
  double growth = 0;

  Subtree() = default;
  Subtree(const StratifiedSample& tree, std::size_t count, std::mt19937_64& random)
      : size(tree.size()), growth(tree.earlier_size() > 0 ? size / tree.earlier_size() : 0) {
    const std::vector<StratifiedSample::Node>& all = tree.nodes();
    double cursor = std::uniform_real_distribution<double>()(random);
    for (std::uint32_t i = 0; i < all.size(); ++i) {
      cursor += static_cast<double>(count) * all[i].weight / size;
      drawn.insert(drawn.end(), static_cast<std::size_t>(cursor), i);
      cursor -= std::floor(cursor);
    }
    nodes = with_ancestors(all, drawn);
  }
};

Sample Sample::of_random_boards(const Catalogue& reference, std::size_t count, std::uint64_t seed,
                                const Control& control) {
  constexpr std::size_t kBoardsPerTree = 16;
  const Puzzle& puzzle = reference.puzzle;
  pdb::TableCache cache({});
  const pdb::PdbHeuristic<pdb::WideLayout> heuristic(reference, [&](const Pattern& pattern) {
    return cache.get(pdb::table_recipe(pattern), control);
  });
  const tiles::Automaton automaton =
      tiles::Automaton::build(puzzle.size, tiles::Automaton::depth_for(puzzle.size, 3e5), control);
  std::vector<Subtree> draws(count / kBoardsPerTree);
  for_each_index(control, draws.size(), [&](std::size_t i) {
    std::mt19937_64 random((seed * count) + i);
    draws[i] =
        Subtree(typical_tree({puzzle, heuristic, automaton}, random), kBoardsPerTree, random);
  });
  return {puzzle, draws};
}

Sample Sample::of_one_board(const TreeSpec& spec, const tiles::TileAtCell& board, int bound,
                            std::size_t count, std::uint64_t seed, const Control& control) {
  constexpr std::size_t kTreeSamples = 4;

  std::vector<Subtree> draws(kTreeSamples);
  const std::size_t each = count / kTreeSamples;
  for_each_index(control, kTreeSamples, [&](std::size_t i) {
    std::mt19937_64 random((seed * kTreeSamples) + i);
    const StratifiedSample tree(spec, tiles::CellOfTile<32>::of(board), bound, each, random);
    draws[i] = Subtree(tree, each, random);
  });
  return {spec.puzzle, draws};
}

Sample::Sample(const Puzzle& puzzle, std::span<const Subtree> draws) : puzzle_(puzzle) {
  std::vector<double> growths;
  for (const Subtree& draw : draws) {
    const std::uint32_t first = forest_.size();
    for (const StratifiedSample::Node& node : draw.nodes)
      forest_.emplace_back(node).parent += first;
    for (const std::uint32_t node : draw.drawn) drawn_.push_back(first + node);
    tree_size_ += draw.size / static_cast<double>(draws.size());
    if (draw.growth > 0) growths.push_back(draw.growth);
  }
  std::ranges::sort(growths);
  const double growth = std::max(2.0, growths.empty() ? 0 : growths[growths.size() / 2]);
  for (std::size_t gain = 0; gain < discount_.size(); ++gain) {
    discount_[gain] =
        static_cast<float>(std::max(1e-30, std::pow(growth, -static_cast<double>(gain))));
  }
  const CellSet tiles = all_cells(puzzle_.size) ^ only(puzzle_.blank_home);
  for (const std::uint32_t i : drawn_) {
    weights_.push_back(1 /
                       discount_[(forest_[i].estimate - manhattan(forest_[i].board, tiles)) / 2]);
  }
}

Sample Sample::thinned(std::size_t count) const {
  Sample thin = *this;
  thin.drawn_.clear();
  thin.weights_.clear();
  for (std::size_t i = 0; i < count; ++i) {
    thin.drawn_.push_back(drawn_[i * size() / count]);
    thin.weights_.push_back(weights_[i * size() / count]);
  }
  thin.forest_ = with_ancestors(forest_, thin.drawn_);
  return thin;
}

int Sample::manhattan(const tiles::CellOfTile<32>& board, CellSet tiles) const {
  int sum = 0;
  for_each_cell(tiles, [&](int tile) { sum += puzzle_.size.distance(tile, board.cell[tile]); });
  return sum;
}

SampleEstimates Sample::gains(CellSet tiles, const PatternDatabase& canonical) const {
  SampleEstimates gains(size());
  if (std::has_single_bit(tiles)) return gains;
  const pdb::PdbLookup<pdb::WideLayout> lookup(puzzle_, tiles, canonical);
  // Only the moves of the pattern's own tiles change its distance, so only those are looked up.
  std::vector<const tiles::CellOfTile<32>*> boards(forest_.size());
  std::size_t count = 0;
  for (const StratifiedSample::Node& node : forest_) {
    boards[count] = &node.board;
    count += tiles::has(tiles, node.tile) ? 1 : 0;
  }
  std::vector<std::uint8_t> bits = pdb::read_bits(lookup, std::span(boards).first(count));
  bits.push_back(0);

  struct Measure {
    int distance;
    int manhattan;
  };
  std::vector<Measure> measures(forest_.size());
  const std::uint8_t* bit = bits.data();
  for (std::size_t i = 0; i < forest_.size(); ++i) {
    const StratifiedSample::Node& node = forest_[i];
    const int moved = tiles::has(tiles, node.tile) ? 1 : 0;
    const auto [distance, steps] = measures[node.parent];
    measures[i] = {distance + (moved * pdb::distance_change(distance, *bit)),
                   steps + (moved * node.step)};
    bit += moved;
    if (node.parent == i) {
      measures[i] = {canonical.distance(lookup.placement(node.board.cell)),
                     manhattan(node.board, tiles)};
    }
  }
  std::ranges::transform(drawn_, gains.begin(), [&](std::uint32_t i) {
    assert(measures[i].distance >= measures[i].manhattan);
    return (measures[i].distance - measures[i].manhattan) / 2;
  });
  return gains;
}

double Sample::relative_nodes(std::span<const std::uint8_t> gains) const {
  const auto term = [&](float weight, std::uint8_t gain) { return weight * discount_[gain]; };
  return std::transform_reduce(weights_.begin(), weights_.end(), gains.begin(), 0.0, std::plus{},
                               term) /
         static_cast<double>(size());
}

}  // namespace loyd::selection
