// Random small twisty puzzles, and the truth about them from a plain breadth-first search.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "engine/base/random.hpp"
#include "engine/domains/twisty/puzzle.hpp"

namespace loyd::test {

struct TwistyTruth {
  int distance = 0;
  std::uint64_t solutions = 1;  ///< The shortest move sequences.
};

using TwistyTruths = std::map<std::vector<twisty::Point>, TwistyTruth>;

/// Every arrangement that the moves make of `goal`, unless there are more than `most`.
inline std::optional<TwistyTruths> twisty_truth(const twisty::Puzzle& puzzle,
                                                const std::vector<twisty::Point>& goal,
                                                std::size_t most, bool obeys_rules = true) {
  TwistyTruths truth{{goal, {}}};
  std::vector<TwistyTruths::const_iterator> queue{truth.begin()};
  for (std::size_t i = 0; i < queue.size(); ++i) {
    if (truth.size() > most) return std::nullopt;
    const auto& [state, parent] = *queue[i];
    for (const twisty::Permutation& move : puzzle.moves()) {
      const std::vector<twisty::Point> next = twisty::permuted(state, move);
      if (obeys_rules && !puzzle.is_legal(next)) continue;
      const auto [child, is_new] = truth.try_emplace(next, TwistyTruth{parent.distance + 1, 0});
      if (is_new) queue.emplace_back(child);
      if (child->second.distance > parent.distance) child->second.solutions += parent.solutions;
    }
  }
  return truth;
}

/// Makes puzzles with one to three sets, twists, identical pieces, ignored orientations, either
/// metric, and sometimes an Illegal rule. Half of them have moves that are each other's images.
class RandomTwistyPuzzle {
 public:
  explicit RandomTwistyPuzzle(std::uint64_t seed) : random_(seed) {
    for (std::uint32_t sets = 1 + random_.below(3); sets > 0; --sets) add_set();
    const bool all_powers = random_.below(2) == 0;
    const twisty::Permutation symmetry =
        random_.below(2) == 0 ? random_move() : twisty::identity(solved_.size());
    for (std::uint32_t count = 2 + random_.below(2); count > 0; --count) {
      twisty::Permutation move = random_move();
      for (int image = 0; image < 4; ++image) {
        add_powers(move, all_powers);
        move = twisty::permuted(twisty::permuted(symmetry, move), twisty::inverse(symmetry));
      }
    }
    const auto point = static_cast<twisty::Point>(random_.below(solved_.size()));
    const std::uint16_t colour = solved_[random_.below(solved_.size())];
    if (random_.below(5) == 0 && colour != solved_[point]) illegal_.push_back({point, colour});
  }

  [[nodiscard]] std::shared_ptr<const twisty::Puzzle> make() const {
    return std::make_shared<twisty::Puzzle>(slots_, std::vector(moves_.begin(), moves_.end()),
                                            solved_, illegal_);
  }

  /// Exchanges and twists pieces within their sets, whether or not the moves can do so.
  twisty::Permutation random_move() {
    twisty::Permutation move = twisty::identity(solved_.size());
    for (std::vector<twisty::Slot> set : sets_) {
      for (std::size_t i = set.size(); i > 1; --i) std::swap(set[i - 1], set[random_.below(i)]);
      set.resize(random_.below(std::min<std::size_t>(set.size(), 4) + 1));
      for (std::size_t i = 0; i < set.size(); ++i) {
        const auto [first, sides] = set[i];
        const std::uint32_t twist = random_.below(3) == 0 ? random_.below(sides) : 0;
        for (int side = 0; side < sides; ++side) {
          move[first + side] = set[(i + 1) % set.size()].first + ((side + twist) % sides);
        }
      }
    }
    return move;
  }

 private:
  void add_set() {
    const auto sides = static_cast<std::uint16_t>(1 + random_.below(3));
    const bool has_twins = random_.below(3) == 0;
    std::vector<twisty::Slot>& set = sets_.emplace_back();
    for (std::uint32_t pieces = 2 + random_.below(6); pieces > 0; --pieces) {
      const auto first = static_cast<twisty::Point>(solved_.size());
      const bool is_twin = has_twins && !set.empty() && random_.below(2) == 0;
      const bool is_unoriented = random_.below(8) == 0;
      for (int side = 0; side < sides; ++side) {
        const int own = first + (is_unoriented ? 0 : side);
        solved_.push_back(is_twin ? solved_[first - sides + side] : own);
      }
      set.push_back({first, sides});
      slots_.push_back(set.back());
    }
  }

  void add_powers(const twisty::Permutation& move, bool all) {
    constexpr std::size_t kMostMoves = 24;
    for (twisty::Permutation power = move; !std::ranges::is_sorted(power);
         power = twisty::permuted(power, move)) {
      if (moves_.size() >= kMostMoves) return;
      moves_.insert(power);
      moves_.insert(twisty::inverse(power));
      if (!all) return;
    }
  }

  Random random_;
  std::vector<std::vector<twisty::Slot>> sets_;
  std::vector<twisty::Slot> slots_;
  twisty::Stickers solved_;
  std::set<twisty::Permutation> moves_;
  std::vector<twisty::IllegalSticker> illegal_;
};

/// Calls `check(maker, puzzle, truth)` for `count` random puzzles of up to `most` states. Without
/// its Illegal rule, a puzzle has at most that many states too.
void for_random_twisty_puzzles(int count, std::size_t most, auto check) {
  for (std::uint64_t seed = 0; count > 0; ++seed) {
    RandomTwistyPuzzle maker(seed);
    const auto puzzle = maker.make();
    const auto truth = twisty_truth(*puzzle, puzzle->goal(), most);
    if (!truth || truth->size() < 8) continue;
    if (!puzzle->illegal().empty() && !twisty_truth(*puzzle, puzzle->goal(), most, false)) continue;
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    check(maker, puzzle, *truth);
    --count;
  }
}

}  // namespace loyd::test
