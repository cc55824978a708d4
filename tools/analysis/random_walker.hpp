// Internal. A random walk from the goal, along which an audit takes its samples.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <utility>
#include <vector>

namespace loyd::analysis {

/// A random walk that takes a move straight back only from a dead end. The goal must have a move.
template <class D>
class RandomWalker {
 public:
  RandomWalker(const D& domain, std::uint64_t seed)
      : domain_(domain), state_(domain.goal()), random_(seed) {}

  const D::State& walk(int steps) {
    for (; steps > 0; --steps) {
      moves_.clear();
      domain_.for_each_move(state_, [&](const D::Move& move) {
        if (!last_ || !domain_.undoes(move, *last_)) moves_.push_back(move);
      });
      if (moves_.empty()) {
        domain_.for_each_move(state_, [&](const D::Move& move) { moves_.push_back(move); });
      }
      last_ = moves_[random_() % moves_.size()];
      state_ = domain_.apply(std::move(state_), *last_);
    }
    return state_;
  }

 private:
  const D& domain_;
  D::State state_;
  std::mt19937_64 random_;
  std::optional<typename D::Move> last_;
  std::vector<typename D::Move> moves_;
};

}  // namespace loyd::analysis
