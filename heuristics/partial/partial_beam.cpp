// The beam search for a partial goal.
#include <algorithm>
#include <array>
#include <bit>
#include <utility>
#include <vector>

#include "engine/base/hash.hpp"
#include "heuristics/partial/partial_kernel.hpp"

namespace loyd::partial {
namespace {

template <class K>
class Beam {
 public:
  Beam(const K& kernel, const Heuristic& heuristic, std::size_t width, int shorter_than,
       const Limits& limits)
      : kernel_(kernel),
        heuristic_(heuristic),
        shorter_than_(shorter_than),
        limits_(limits),
        width_(std::min(width, limits.memory / bytes_per_width())),
        is_limited_by_memory_(width_ < width),
        seen_(std::bit_ceil(kSlotsPerWidth * (width_ + kSpareWidth))) {}

  ida::SearchResult run() && {
    layer_ = {kernel_.root()};
    while (!layer_.empty() && !limits_.reached(result_.counters.expanded + layer_.size())) {
      std::vector<Link>& links = history_.emplace_back();
      for (Node& node : layer_) {
        links.push_back({node.slot, node.blank});
        if (kernel_.is_goal(node)) return solution();
        node.slot = links.size() - 1;
        node.depth = 0;  // The history holds the path, which may be longer than a node's.
      }
      if (!expand_layer()) break;
    }
    return std::move(result_);
  }

 private:
  using Node = K::Node;

  static constexpr std::size_t kSlotsPerWidth = 16;
  static constexpr std::size_t kSpareWidth = 256;  // It lets a narrow beam remember many layers.

  struct Link {
    std::uint32_t parent;
    std::uint16_t blank;
  };

  /// There are the layer and up to twice as many candidates, in vectors that may double.
  [[nodiscard]] std::size_t bytes_per_width() const {
    return (6 * sizeof(Node)) + (2 * kSlotsPerWidth * sizeof(std::uint64_t)) +
           (2 * sizeof(Link) * shorter_than_);
  }

  /// The maximum ignores all but one view, and the sum sees progress in any of them.
  static int score(const Node& node) {
    int sum = node.steps[0] + node.steps[1];
    for (std::size_t view = 0; view < kMaxViews; ++view) sum += node.distances[view];
    return sum;
  }

  /// The table is direct-mapped, so it may forget a state.
  bool is_new(const Node& node) {
    const auto hash_of = [](int tile_class, int cell) {
      const std::array pair{tile_class, cell};
      return hash_bytes(std::span(pair));
    };
    std::uint64_t hash = hash_of(-1, node.blank);
    for (int tile = 0; tile < tiles_; ++tile)
      hash += hash_of(heuristic_.info(tile).tile_class, node.cells[tile]);
    return std::exchange(seen_[hash & (seen_.size() - 1)], hash) != hash;
  }

  /// Keeps the best candidates, and returns the score that a later candidate must beat.
  int trim_candidates() {
    if (candidates_.size() <= width_) return INT32_MAX;
    std::ranges::nth_element(candidates_, candidates_.begin() + width_, {}, score);
    const int threshold = score(candidates_[width_]);
    result_.too_narrow = !is_limited_by_memory_;
    candidates_.resize(width_);
    return threshold;
  }

  /// Returns false at a limit.
  bool expand_layer() {
    constexpr std::size_t kBatch = 64;
    const int moves_left = shorter_than_ - static_cast<int>(history_.size());
    int threshold = INT32_MAX;
    candidates_.clear();
    for (std::span<const Node> rest = layer_; !rest.empty();) {
      const auto batch = rest.first(std::min(kBatch, rest.size()));
      rest = rest.subspan(batch.size());
      children_.clear();
      kernel_.branch(batch, children_, result_.counters);
      for (const Node& child : children_) {
        if (child.estimate >= moves_left || score(child) >= threshold || !is_new(child)) continue;
        candidates_.push_back(child);
        if (candidates_.size() > 2 * width_) threshold = trim_candidates();
      }
      if (limits_.reached()) return false;
    }
    trim_candidates();
    std::swap(layer_, candidates_);
    return true;
  }

  /// The last link of the history is a goal.
  ida::SearchResult solution() {
    result_.status = Status::feasible;
    result_.cost = static_cast<int>(history_.size()) - 1;
    result_.path.resize(result_.cost);
    Link link = history_.back().back();
    for (int move = result_.cost; move-- > 0; link = history_[move][link.parent]) {
      result_.path[move] = link.blank;
    }
    return std::move(result_);
  }

  const K& kernel_;
  const Heuristic& heuristic_;
  int tiles_ = heuristic_.puzzle().tiles();
  int shorter_than_;
  const Limits& limits_;
  std::size_t width_;
  bool is_limited_by_memory_;
  std::vector<std::uint64_t> seen_;
  std::vector<Node> layer_;
  std::vector<Node> children_;
  std::vector<Node> candidates_;
  std::vector<std::vector<Link>> history_;  // The links of each layer.
  ida::SearchResult result_;
};

}  // namespace

ida::SearchResult search_with_beam(const Heuristic& heuristic, const State& start,
                                   std::size_t width, int shorter_than, const Limits& limits) {
  return with_kernel(heuristic, start, /*keeps_ties=*/true, [&](const auto& kernel) {
    return Beam(kernel, heuristic, width, shorter_than, limits).run();
  });
}

}  // namespace loyd::partial
