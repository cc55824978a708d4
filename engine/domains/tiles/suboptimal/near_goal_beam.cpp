#include <algorithm>
#include <bit>
#include <deque>
#include <random>
#include <utility>
#include <vector>

#include "engine/domains/tiles/padded_cell.hpp"
#include "engine/domains/tiles/suboptimal/methods.hpp"

namespace loyd::tiles {
namespace {

/// The bytes for each unit of width, for leaves, children, scores and hashes.
constexpr std::size_t kBeamLeafBytes = 1024;

/// Where the track crosses itself, the blank could skip a loop and leave it unsolved. A tile
/// therefore weighs more the farther its home is from the blank's home along the track. The result
/// is indexed by PaddedCell.
std::vector<double> track_weights(const std::vector<std::uint16_t>& board, PaddedCell blank_home) {
  constexpr double kGrowth = 1.1;
  constexpr double kHeaviest = 1e100;
  std::vector<double> weights(board.size());
  weights[blank_home] = 1;
  // Visits the track breadth-first, and the cells beside it only when no track cell is queued.
  std::deque<PaddedCell> track{blank_home};
  std::deque<PaddedCell> beside;
  while (!track.empty() || !beside.empty()) {
    std::deque<PaddedCell>& queue = track.empty() ? beside : track;
    const PaddedCell from = queue.front();
    queue.pop_front();
    for (const PaddedCell step : kPaddedSteps) {
      const PaddedCell to = from + step;
      if (board[to] == 0 || weights[to] > 0) continue;
      weights[to] = std::min(weights[from] * kGrowth, kHeaviest);
      (board[to] == to ? beside : track).push_back(to);
    }
  }
  return weights;
}

class NearGoalBeam {
 public:
  NearGoalBeam(const Puzzle& puzzle, const TileAtCell& board, std::size_t width)
      : size_(puzzle.size),
        width_(width),
        tile_at_(padded_board(size_, board)),
        keys_(tile_at_.size()),
        seen_(std::bit_ceil(32 * width)) {
    std::mt19937_64 random;
    Leaf root{.hash = 1};
    for (int cell = 0; cell < size_.cells(); ++cell) {
      const PaddedCell padded = to_padded_cell(size_, cell);

      keys_[padded] = random();
      if (board[cell] == puzzle.blank_home) {
        root.link.blank = padded;
      } else {
        root.distance += steps_apart(padded, tile_at_[padded]);
      }
    }
    weights_ = track_weights(tile_at_, to_padded_cell(size_, puzzle.blank_home));
    leaves_ = {root};
    layers_ = {{root.link}};
    path_ = {0};
  }

  Result<std::uint16_t, int> run(int shorter_than, const Limits& limits) {
    constexpr std::size_t kPatience = 60;  // The layers without improvement after which to stop.
    Result<std::uint16_t, int> result;
    std::size_t best_depth = 0;
    std::size_t best_index = 0;
    double best_score = 0;
    for (std::size_t depth = 0; !leaves_.empty() && depth < best_depth + kPatience; ++depth) {
      auto best = std::ranges::find(leaves_, 0, &Leaf::distance);
      if (best != leaves_.end()) {
        result.status = Status::feasible;
      } else {
        best = std::ranges::min_element(leaves_, {}, &Leaf::score);
      }
      if (result.solved() || best->score < best_score) {
        best_depth = depth;
        best_index = best - leaves_.begin();
        best_score = best->score;
      }
      if (result.solved()) break;
      const std::uint64_t expanded = result.counters.expanded + leaves_.size();
      if (limits.reached(expanded - 1) || bytes(expanded) > limits.memory) break;
      expand(shorter_than - static_cast<int>(depth) - 1, result.counters);
      best_score -= select();
    }
    result.path.resize(best_depth);
    result.cost = static_cast<int>(best_depth);
    for (; best_depth > 0; best_index = layers_[best_depth--][best_index].parent) {
      result.path[best_depth - 1] = cell_of(size_, layers_[best_depth][best_index].blank);
    }
    return result;
  }

 private:
  struct Link {
    std::uint32_t parent = 0;  // An index into the previous layer.
    PaddedCell blank = 0;
  };
  struct Leaf {
    Link link = {};
    int distance = 0;
    double score = 0;
    std::uint64_t hash = 0;
  };

  [[nodiscard]] std::size_t bytes(std::uint64_t nodes) const {
    return (nodes * sizeof(Link)) + (width_ * kBeamLeafBytes);
  }
  [[nodiscard]] PaddedCell blank_at(std::size_t depth) const {
    return layers_[depth][path_[depth]].blank;
  }
  void exchange(std::size_t depth) {
    std::swap(tile_at_[blank_at(depth - 1)], tile_at_[blank_at(depth)]);
  }

  /// Moves the board to a leaf. The leaves are in depth-first order, so consecutive leaves are
  /// usually close.
  void walk_to(std::uint32_t leaf) {
    std::size_t depth = layers_.size() - 1;
    descent_.clear();
    for (; depth >= path_.size() || path_[depth] != leaf; leaf = layers_[depth--][leaf].parent) {
      descent_.push_back(leaf);
    }
    for (; path_.size() > depth + 1; path_.pop_back()) exchange(path_.size() - 1);
    for (; !descent_.empty(); descent_.pop_back()) {
      path_.push_back(descent_.back());
      exchange(path_.size() - 1);
    }
  }

  /// Generates the children whose Manhattan distance is less than `limit`.
  void expand(int limit, Counters& counters) {
    children_.clear();
    counters.expanded += leaves_.size();
    for (std::uint32_t i = 0; i < leaves_.size(); ++i) {
      walk_to(i);
      const Leaf& leaf = leaves_[i];
      const PaddedCell blank = leaf.link.blank;
      const PaddedCell back = path_.size() > 1 ? blank_at(path_.size() - 2) : 0;
      for (const PaddedCell step : kPaddedSteps) {
        const PaddedCell to = blank + step;
        const PaddedCell home = tile_at_[to];
        if (home == 0 || to == back) continue;
        ++counters.generated;
        const int change = steps_apart(blank, home) - steps_apart(to, home);
        const std::uint64_t hash = leaf.hash + ((keys_[blank] - keys_[to]) * keys_[home]);
        std::uint64_t& seen = seen_[(hash >> 32) & (seen_.size() - 1)];
        if (leaf.distance + change >= limit || std::exchange(seen, hash) == hash) continue;
        children_.push_back(
            {{i, to}, leaf.distance + change, leaf.score + (change * weights_[home]), hash});
      }
    }
  }

  /// Keeps the best children, in their order. To preserve precision it subtracts the same amount
  /// from every score, and returns that amount.
  double select() {
    leaves_.clear();
    if (children_.empty()) return 0;
    scores_.resize(children_.size());
    std::ranges::transform(children_, scores_.begin(), &Leaf::score);
    const auto last = scores_.begin() + std::min(width_, scores_.size()) - 1;
    std::ranges::nth_element(scores_, last);
    auto ties = std::count(scores_.begin(), last + 1, *last);
    std::vector<Link>& layer = layers_.emplace_back();
    layer.reserve(last + 1 - scores_.begin());
    for (Leaf child : children_) {
      if (child.score > *last || (child.score == *last && ties-- <= 0)) continue;
      child.score -= *last;
      leaves_.push_back(child);
      layer.push_back(child.link);
    }
    return *last;
  }

  Size size_;
  std::size_t width_;
  // The board at the end of `path_`, indexed by PaddedCell, with 0 in the border.
  std::vector<std::uint16_t> tile_at_;
  std::vector<std::uint64_t> keys_;
  std::vector<double> weights_;
  std::vector<std::uint64_t> seen_;  // Hashes of recent boards. A false match only loses a board.
  std::vector<std::vector<Link>> layers_;
  std::vector<std::uint32_t> path_;  // For each depth, an index into that layer.
  std::vector<std::uint32_t> descent_;
  std::vector<Leaf> leaves_;
  std::vector<Leaf> children_;
  std::vector<double> scores_;
};

}  // namespace

Result<std::uint16_t, int> near_goal_beam(const Puzzle& puzzle, const TileAtCell& board,
                                          std::size_t width, int shorter_than,
                                          const Limits& limits) {
  if (width * kBeamLeafBytes > limits.memory) return {};
  return NearGoalBeam(puzzle, board, width).run(shorter_than, limits);
}

}  // namespace loyd::tiles
