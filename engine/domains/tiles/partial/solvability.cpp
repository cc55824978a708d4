#include "engine/domains/tiles/partial/solvability.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace loyd::partial {
namespace {

/// Permutes the tiles of one block of a completion so that they meet the goal, if moves can.
class BlockMatcher {
 public:
  BlockMatcher(const Problem& problem, const Block& block, Completion& completion)
      : problem_(problem), block_(block), completion_(completion), source_(block.cells.size()) {
    std::iota(source_.begin(), source_.end(), 0);
  }

  bool run() {
    if (!(block_.is_cycle() ? find_rotation() : find_matching() && make_even())) return false;
    block_.permute(completion_, source_);
    return true;
  }

 private:
  // An index `i` is a position in the block's list of cells.
  [[nodiscard]] Tile wanted(std::size_t i) const { return problem_.goal[block_.cells[i]]; }
  [[nodiscard]] Tile number(std::size_t i) const {
    return problem_.numbers[completion_[block_.cells[i]]];
  }

  bool find_rotation() {
    const std::size_t count = source_.size();
    for (std::size_t shift = 0; shift < count; ++shift) {
      std::size_t i = 0;
      while (i < count && accepts(wanted(i), number((i + shift) % count))) ++i;
      if (i < count) continue;
      std::ranges::rotate(source_, source_.begin() + shift);
      return true;
    }
    return false;
  }

  /// Tiles that are at home stay there. The others are matched in reading order, so that identical
  /// tiles seldom have to pass each other.
  bool find_matching() {
    std::vector<std::size_t> cells = source_;
    std::erase_if(cells, [&](std::size_t i) { return wanted(i) == number(i); });
    std::vector<std::size_t> tiles = cells;
    std::ranges::sort(cells, {}, [&](auto i) { return std::pair(wanted(i), block_.cells[i]); });
    std::ranges::sort(tiles, {}, [&](auto i) { return std::pair(number(i), block_.cells[i]); });
    // The cells that take any tile are sorted last, and get the tiles that are left over.
    auto next = cells.begin();
    auto last = cells.end();
    for (const std::size_t tile : tiles) {
      const std::size_t cell = wanted(*next) == number(tile) ? *next++ : *--last;
      if (!accepts(wanted(cell), number(tile))) return false;
      source_[cell] = tile;
    }
    return true;
  }

  /// An odd matching becomes even by exchanging two tiles that can take each other's place.
  bool make_even() {
    if (!is_odd(source_)) return true;
    std::vector<std::size_t> sorted = source_;
    const auto exchange_equal = [&](const auto& key) {
      std::ranges::sort(sorted, {}, [&](auto i) { return std::pair(key(i), -block_.cells[i]); });
      const auto pair = std::ranges::adjacent_find(sorted, {}, key);
      if (pair != sorted.end()) std::swap(source_[pair[0]], source_[pair[1]]);
      return pair != sorted.end();
    };
    // This key sorts the cells that take any tile first, so that no tile leaves its home
    // needlessly.
    return exchange_equal([&](std::size_t i) { return kAnyTile - wanted(i); }) ||
           exchange_equal([&](std::size_t i) { return number(source_[i]); });
  }

  const Problem& problem_;
  const Block& block_;
  Completion& completion_;
  std::vector<std::size_t> source_;  // For each cell, the cell whose tile is to end in it.
};

std::optional<Completion> completion_with_blank_in(const Problem& problem, int end) {
  const BlockTree tree(problem, end);
  Completion completion = tree.with_blank_at_root(problem.blank);
  const auto can_match = [&](const Block& block) {
    return BlockMatcher(problem, block, completion).run();
  };
  return std::ranges::all_of(tree.blocks, can_match) ? std::optional(completion) : std::nullopt;
}

}  // namespace

std::optional<Completion> find_completion(const Problem& problem) {
  const BlockTree tree(problem, problem.blank);
  const Tile blank_mark = std::ranges::count(problem.goal, 0) > 0 ? 0 : kAnyTile;
  std::vector<int> ends;
  for (int cell = problem.size.cells(); cell-- > 0;) {
    if (tree.parent[cell] == BlockTree::kUnreached) {
      if (!accepts(problem.goal[cell], problem.numbers[cell])) return std::nullopt;
    } else if (problem.goal[cell] == blank_mark) {
      ends.push_back(cell);
    }
  }
  // Inside a block that is no cycle, the blank's last cell matters only to the parity, and two
  // tries are enough. If the block has more such cells, any try leaves two of them to mend the
  // parity.
  constexpr int kMaxEndsInBlock = 2;
  std::vector<int> tried(tree.blocks.size());
  for (const int end : ends) {
    const int block = tree.block_of[end];
    const bool is_inside = block >= 0 && !tree.is_entry[end] && !tree.blocks[block].is_cycle();
    if (is_inside && ++tried[block] > kMaxEndsInBlock) continue;
    if (auto completion = completion_with_blank_in(problem, end)) return completion;
  }
  return std::nullopt;
}

bool is_solvable(const Board& board, const Goal& goal, std::span<const Tile> lock) {
  if (is_partial(goal, lock)) return find_completion(Problem::of(board, goal, lock)).has_value();
  goal.check_tiles(board);
  return board.can_reach(goal.board(board.size()));
}

}  // namespace loyd::partial
