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

namespace loyd {
namespace {

Places<32> random_board(const Puzzle& puzzle, std::mt19937_64& random) {
  std::vector<Tile> goal(puzzle.size.cells());
  std::iota(goal.begin(), goal.end(), 0);
  std::swap(goal[0], goal[puzzle.blank_home]);
  const Relabelling labels(Board(puzzle.size, goal));
  Homes homes = labels.homes(labels.goal());
  do {
    std::ranges::shuffle(homes, random);
  } while (!labels.board(homes).can_reach(labels.goal()));
  return Places<32>::of(homes);
}

/// A random board's tree under about the last bound that finds no solution. Boards may be far too
/// hard to solve, but on 4x4 and 5x5 that bound is about a fifth above the root's estimate.
TreeSketch typical_tree(const TreeRules& rules, std::mt19937_64& random) {
  constexpr std::size_t kWidth = 64;
  const Places<32> root = random_board(rules.puzzle, random);
  const int estimate = TableHeuristic<WideLayout>::estimate(rules.heuristic.evaluate(root));
  for (int bound = estimate + (2 * (estimate / 10));; bound -= 2) {
    TreeSketch tree(rules, root, bound, kWidth, random);
    if (bound == estimate || !tree.meets_goal()) return tree;
  }
}

/// The nodes that are `drawn` and those above them. It changes `drawn` to their new places.
std::vector<TreeSketch::Node> with_ancestors(const std::vector<TreeSketch::Node>& all,
                                             std::vector<std::uint32_t>& drawn) {
  std::vector<bool> needed(all.size());
  for (std::uint32_t at : drawn) {
    for (; !needed[at]; at = all[at].parent) needed[at] = true;
  }
  std::vector<TreeSketch::Node> kept;
  std::vector<std::uint32_t> place(all.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    place[i] = kept.size();
    if (needed[i]) kept.emplace_back(all[i]).parent = place[all[i].parent];
  }
  for (std::uint32_t& node : drawn) node = place[node];
  return kept;
}

}  // namespace

struct Sample::Draw {
  std::vector<TreeSketch::Node> nodes;
  std::vector<std::uint32_t> drawn;
  double size = 0;
  double growth = 0;  ///< From the bound before; 0 if there is none.

  Draw() = default;
  Draw(const TreeSketch& tree, std::size_t count, std::mt19937_64& random)
      : size(tree.size()), growth(tree.earlier_size() > 0 ? size / tree.earlier_size() : 0) {
    const std::vector<TreeSketch::Node>& all = tree.nodes();
    double due = std::uniform_real_distribution<double>()(random);
    for (std::uint32_t i = 0; i < all.size(); ++i) {
      due += static_cast<double>(count) * all[i].weight / size;
      drawn.insert(drawn.end(), static_cast<std::size_t>(due), i);
      due -= std::floor(due);
    }
    nodes = with_ancestors(all, drawn);
  }
};

Sample Sample::of_random_boards(const Catalogue& reference, std::size_t count, std::uint64_t seed,
                                const Control& control) {
  constexpr std::size_t kBoardsATree = 16;
  const Puzzle& puzzle = reference.puzzle;
  TableCache cache({});
  const TableHeuristic<WideLayout> heuristic(
      reference, [&](const Pattern& pattern) { return cache.get(table_recipe(pattern), control); });
  const Automaton automaton =
      Automaton::build(puzzle.size, Automaton::depth_for(puzzle.size, 3e5), control);
  std::vector<Draw> draws(count / kBoardsATree);
  for_each_index(control, draws.size(), [&](std::size_t i) {
    std::mt19937_64 random((seed * count) + i);
    draws[i] = Draw(typical_tree({puzzle, heuristic, automaton}, random), kBoardsATree, random);
  });
  return {puzzle, draws};
}

Sample Sample::of_one_board(const TreeRules& rules, const Homes& board, int bound,
                            std::size_t count, std::uint64_t seed, const Control& control) {
  constexpr std::size_t kSketches = 4;
  constexpr std::size_t kBoardsALevel = 2;
  std::vector<Draw> draws(kSketches);
  const std::size_t each = count / kSketches;
  for_each_index(control, kSketches, [&](std::size_t i) {
    std::mt19937_64 random((seed * kSketches) + i);
    const TreeSketch tree(rules, Places<32>::of(board), bound, each / kBoardsALevel, random);
    draws[i] = Draw(tree, each, random);
  });
  return {rules.puzzle, draws};
}

Sample::Sample(const Puzzle& puzzle, std::span<const Draw> draws) : puzzle_(puzzle) {
  std::vector<double> growths;
  for (const Draw& draw : draws) {
    const std::uint32_t first = forest_.size();
    for (const TreeSketch::Node& node : draw.nodes) forest_.emplace_back(node).parent += first;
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

int Sample::manhattan(const Places<32>& board, CellSet tiles) const {
  int sum = 0;
  for_each_cell(tiles, [&](int tile) { sum += puzzle_.size.distance(tile, board.cell[tile]); });
  return sum;
}

SampleEstimates Sample::gains(CellSet tiles, const Table& canonical) const {
  struct Measure {
    int distance;
    int manhattan;
  };
  const Reading<WideLayout> reading(puzzle_, tiles, canonical);
  std::vector<Measure> measures(forest_.size());
  for (std::size_t i = 0; i < forest_.size(); ++i) {
    const TreeSketch::Node& node = forest_[i];
    Measure& measure = measures[i] = measures[node.parent];
    if (node.parent == i) {
      measure = {canonical.distance(reading.placement(node.board.cell)),
                 manhattan(node.board, tiles)};
    } else if (has(tiles, node.tile)) {
      measure = {canonical.distance_beside(measure.distance, reading.placement(node.board.cell)),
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

}  // namespace loyd
