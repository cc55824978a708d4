#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <utility>

#include "engine/domains/colouring/core_decomposition.hpp"

namespace loyd::colouring {
namespace {

/// Every clique lies among the earlier neighbours of its last vertex, and in the order of the cores
/// those are few. Each such set is searched as rows of bits, with a greedy colouring as the bound
/// (Tomita and Seki, 2003).
class CliqueSearch {
 public:
  CliqueSearch(const CoreDecomposition& cores, LimitChecker& checker, std::vector<Vertex>& best)
      : cores_(cores), graph_(cores.graph()), checker_(checker), best_(best) {}

  void run(std::size_t enough) {
    grow_greedily();
    numbers_.assign(graph_.size(), kAbsent);
    const std::uint64_t allowance = kAllowance + (20 * graph_.edge_count());
    for (Vertex last = 0; last < cores_.core_size(best_.size()); ++last) {
      if (best_.size() >= enough || work_ >= allowance) return;
      search_before(last);
    }
  }

 private:
  using Bits = std::vector<std::uint64_t>;
  static constexpr std::uint64_t kAllowance = 50'000'000;
  static constexpr Vertex kAbsent = UINT32_MAX;

  static void flip(std::uint64_t* bits, std::size_t at) { bits[at / 64] ^= 1ULL << (at % 64); }

  void spend(std::uint64_t work) {
    work_ += work;
    checker_.spend(work);
  }

  void grow_greedily() {
    std::vector<std::uint32_t> links(graph_.size());
    for (Vertex vertex = 0; vertex < graph_.size(); ++vertex) {
      if (links[vertex] < best_.size()) continue;
      best_.push_back(vertex);
      for (const Vertex other : graph_.neighbours(vertex)) ++links[other];
    }
  }

  void search_before(Vertex last) {
    members_.clear();
    for (const Vertex other : graph_.neighbours(last)) {
      if (other < last) members_.push_back(other);
    }
    spend(1 + graph_.neighbours(last).size());
    if (members_.size() < best_.size()) return;
    std::ranges::sort(members_);
    words_ = (members_.size() + 63) / 64;
    rows_.assign(members_.size() * words_, 0);
    Bits all(words_);
    for (Vertex i = 0; i < members_.size(); ++i) {
      numbers_[members_[i]] = i;
      flip(all.data(), i);
      for (const Vertex other : graph_.neighbours(members_[i])) {
        if (numbers_[other] == kAbsent) continue;
        flip(&rows_[i * words_], numbers_[other]);
        flip(&rows_[numbers_[other] * words_], i);
      }
      spend(graph_.neighbours(members_[i]).size());
    }
    for (const Vertex member : members_) numbers_[member] = kAbsent;
    clique_ = {last};
    give_up_at_ = work_ + (kAllowance / 32);
    branch(std::move(all));
  }

  /// Colours the candidates greedily from 1, and lists them by rising colour. No clique in a prefix
  /// of the list is larger than the last colour of that prefix.
  std::vector<std::pair<Vertex, std::uint32_t>> colour(Bits left) {
    std::vector<std::pair<Vertex, std::uint32_t>> coloured;
    Bits open;
    for (std::uint32_t colour = 1; std::ranges::any_of(left, std::identity()); ++colour) {
      open = left;
      for (std::size_t word = 0; word < words_; ++word) {
        while (open[word] != 0) {
          const Vertex member = (64 * word) + std::countr_zero(open[word]);
          flip(open.data(), member);
          flip(left.data(), member);
          for (std::size_t i = word; i < words_; ++i) open[i] &= ~rows_[(member * words_) + i];
          coloured.emplace_back(member, colour);
        }
      }
    }
    spend(32 + (coloured.size() * (words_ + 2)));
    return coloured;
  }

  void branch(Bits candidates) {
    if (clique_.size() > best_.size()) best_ = clique_;
    // The allowance also bounds the depth, since each level costs more than the one below it.
    if (work_ >= give_up_at_) return;
    for (auto order = colour(candidates); !order.empty(); order.pop_back()) {
      const auto [member, bound] = order.back();
      if (clique_.size() + bound <= best_.size() || work_ >= give_up_at_) return;
      flip(candidates.data(), member);
      Bits next = candidates;
      for (std::size_t i = 0; i < words_; ++i) next[i] &= rows_[(member * words_) + i];
      clique_.push_back(members_[member]);
      branch(std::move(next));
      clique_.pop_back();
    }
  }

  const CoreDecomposition& cores_;
  const SimpleGraph& graph_;
  LimitChecker& checker_;
  std::vector<Vertex>& best_;
  std::vector<Vertex> clique_;
  std::vector<Vertex> members_;  // The set that is being searched.
  std::vector<Vertex> numbers_;  // The index of each vertex in `members_`.
  Bits rows_;
  std::size_t words_ = 0;
  std::uint64_t work_ = 0;
  std::uint64_t give_up_at_ = 0;
};

}  // namespace

std::vector<Vertex> find_clique(const CoreDecomposition& cores, std::size_t enough,
                                LimitChecker& checker) {
  std::vector<Vertex> best;
  until_stopped([&] { CliqueSearch(cores, checker, best).run(enough); });
  return best;
}

}  // namespace loyd::colouring
