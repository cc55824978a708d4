#include "heuristics/selection/sample.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <utility>

#include "engine/base/parallel/chunks.hpp"
#include "engine/domains/tiles/relabelling.hpp"
#include "pdb/cache/table_cache.hpp"
#include "pdb/table_file.hpp"

namespace loyd::selection {
namespace {

tiles::CellOfTile<32> random_board(const tiles::Puzzle& puzzle, std::mt19937_64& random) {
  std::vector<Tile> goal(puzzle.size.cells());
  std::iota(goal.begin(), goal.end(), 0);
  std::swap(goal[0], goal[puzzle.blank_home]);
  const tiles::Relabelling labels(Board(puzzle.size, goal));
  tiles::TileAtCell homes = labels.relabel(labels.goal());
  do {
    std::ranges::shuffle(homes, random);
  } while (!labels.board(homes).can_reach(labels.goal()));
  return tiles::CellOfTile<32>::of(homes);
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
  std::vector<std::uint32_t> place(all.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    place[i] = kept.size();
    if (needed[i]) kept.emplace_back(all[i]).parent = place[all[i].parent];
  }
  for (std::uint32_t& node : drawn) node = place[node];
  return kept;
}

}  // namespace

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
    double due = std::uniform_real_distribution<double>()(random);
    for (std::uint32_t i = 0; i < all.size(); ++i) {
      due += static_cast<double>(count) * all[i].weight / size;
      drawn.insert(drawn.end(), static_cast<std::size_t>(due), i);
      due -= std::floor(due);
    }
    nodes = with_ancestors(all, drawn);
  }
};

Sample Sample::of_random_boards(const pdb::Catalogue& reference, std::size_t count,
                                std::uint64_t seed, const Control& control) {
  constexpr std::size_t kBoardsPerTree = 16;
  const tiles::Puzzle& puzzle = reference.puzzle;
  pdb::TableCache cache({});
  const pdb::PdbHeuristic<pdb::WideLayout> heuristic(reference, [&](const pdb::Pattern& pattern) {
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
  constexpr std::size_t kBoardsPerLevel = 2;
  std::vector<Subtree> draws(kTreeSamples);
  const std::size_t each = count / kTreeSamples;
  for_each_index(control, kTreeSamples, [&](std::size_t i) {
    std::mt19937_64 random((seed * kTreeSamples) + i);
    const StratifiedSample tree(spec, tiles::CellOfTile<32>::of(board), bound,
                                each / kBoardsPerLevel, random);
    draws[i] = Subtree(tree, each, random);
  });
  return {spec.puzzle, draws};
}

Sample::Sample(const tiles::Puzzle& puzzle, std::span<const Subtree> draws) : puzzle_(puzzle) {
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
  const tiles::CellSet tiles = tiles::all_cells(puzzle_.size) ^ tiles::only(puzzle_.blank_home);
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

int Sample::manhattan(const tiles::CellOfTile<32>& board, tiles::CellSet tiles) const {
  int sum = 0;
  tiles::for_each_cell(tiles,
                       [&](int tile) { sum += puzzle_.size.distance(tile, board.cell[tile]); });
  return sum;
}

SampleEstimates Sample::gains(tiles::CellSet tiles, const pdb::PatternDatabase& canonical) const {
  struct Measure {
    int distance;
    int manhattan;
  };
  const pdb::PdbLookup<pdb::WideLayout> lookup(puzzle_, tiles, canonical);
  std::vector<Measure> measures(forest_.size());
  for (std::size_t i = 0; i < forest_.size(); ++i) {
    const StratifiedSample::Node& node = forest_[i];
    Measure& measure = measures[i] = measures[node.parent];
    if (node.parent == i) {
      measure = {canonical.distance(lookup.placement(node.board.cell)),
                 manhattan(node.board, tiles)};
    } else if (tiles::has(tiles, node.tile)) {
      measure = {canonical.distance_beside(measure.distance, lookup.placement(node.board.cell)),
                 measure.manhattan + node.step};
    }
  }
  SampleEstimates gains(size());
  std::ranges::transform(drawn_, gains.begin(), [&](std::uint32_t i) {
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
