// Internal. Evaluates the children of many nodes of a twisty search together.
#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "engine/base/result.hpp"
#include "heuristics/twisty/twisty_heuristic.hpp"

namespace loyd::twisty {

/// A node holds no stickers. The few nodes that need them trace them back through the moves.
struct alignas(64) TwistyNode {
  TwistyHeuristic::Value value;
  std::uint32_t slot;  // The frontier node that it descends from.
  std::uint16_t automaton_state;
  std::uint8_t depth;
  std::array<std::uint8_t, kMaxSolutionLength + 1> moves;
};
static_assert(sizeof(TwistyNode) == 256);

/// The children of a batch that no view has pruned yet. Most children are pruned by the first view
/// that is read, so each round reads one view of all children, and then drops those that it prunes.
///
/// Children whose moves are in one clique are neighbours, so their distances differ by at most 1.
/// If one exceeds its budget by 2, the others are pruned without being read. Where that can happen,
/// the first round therefore reads the children of a clique one after another.
class ChildBatch {
 public:
  static constexpr std::size_t kMaxParents = 64;

  struct Child {
    std::uint8_t parent;
    std::uint8_t move;
    std::uint16_t state;
  };

  ChildBatch(const TwistyHeuristic& heuristic, std::size_t max_parents)
      : heuristic_(heuristic),
        capacity_(max_parents * heuristic.derived().puzzle.moves().size()),
        children_(capacity_),
        waits_(capacity_ + 1),
        unread_(capacity_),
        alive_(capacity_),
        words_(capacity_),
        values_(capacity_ * heuristic.views()) {
    assert(max_parents <= kMaxParents);
  }

  /// Finds the children whose views are all within `bound`, and returns their indexes.
  std::span<const std::uint16_t> evaluate(std::span<const TwistyNode> parents,
                                          const MoveAutomaton& automaton, int bound,
                                          Counters& counters) {
    std::size_t unread = list_children(parents, automaton, bound, counters);
    if (heuristic_.views() == 0) return std::span(unread_).first(unread);
    std::size_t alive = 0;
    while (unread > 0) {
      counters.lookups += unread;
      move_views(0, std::span(unread_).first(unread));
      unread = prune_cliques(unread, alive);
    }
    for (std::size_t round = 1; round < heuristic_.views() && alive > 0; ++round) {
      counters.lookups += alive;
      move_views(round, std::span(alive_).first(alive));
      alive = prune(round, alive);
    }
    return std::span(alive_).first(alive);
  }

  [[nodiscard]] Child child(std::size_t index) const { return children_[index]; }
  void copy_value(std::size_t index, TwistyHeuristic::Value& value) const {
    const auto& rounds = round_of_view_[children_[index].parent];
    for (std::size_t view = 0; view < heuristic_.views(); ++view) {
      value[view] = values_[(rounds[view] * capacity_) + index];
    }
  }

 private:
  /// Returns the number of children that wait for no other, which it puts in `unread_`.
  std::size_t list_children(std::span<const TwistyNode> parents, const MoveAutomaton& automaton,
                            int bound, Counters& counters) {
    const std::uint16_t* const cliques = heuristic_.derived().cliques.data();
    std::size_t count = 0;
    std::size_t unread = 0;
    for (std::size_t i = 0; i < parents.size(); ++i) {
      if (parents[i].depth >= bound) continue;
      budgets_[i] = bound - parents[i].depth - 1;
      const std::size_t falling = heuristic_.view_that_must_fall(parents[i].value, budgets_[i]);
      first_budgets_[i] = budgets_[i] - (falling < kMaxViews ? 1 : 0);
      sort_views(parents[i].value, falling, i);
      ++counters.expanded;
      heuristic_.prefetch_moves(parents[i].value);
      const bool is_tight = parent_values_[0][i].distance > first_budgets_[i];
      std::size_t last_clique = kMaxMoves;
      for (const auto [move, state] : automaton.edges(parents[i].automaton_state)) {
        const bool waits = std::exchange(last_clique, cliques[move]) == cliques[move] && is_tight;
        children_[count] = {static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(move), state};
        waits_[count] = waits ? 1 : 0;
        unread_[unread] = count++;
        unread += waits ? 0 : 1;
      }
    }
    waits_[count] = 0;
    counters.generated += count;
    return unread;
  }

  /// The views that are the most likely to prune are read first: the view `falling`, if there is
  /// one, and then those with the largest distances.
  void sort_views(const TwistyHeuristic::Value& value, std::size_t falling, std::size_t parent) {
    const std::size_t views = heuristic_.views();
    std::array<std::int16_t, kMaxViews> keys{};
    for (std::size_t view = 0; view < views; ++view) {
      keys[view] = view == falling ? INT16_MAX : (kMaxViews * (value[view].distance + 1)) - view;
    }
    for (std::size_t view = 0; view < views; ++view) {
      std::int16_t round = 0;
      for (const std::int16_t key : keys) round += key > keys[view] ? 1 : 0;
      round_of_view_[parent][view] = round;
      view_in_round_[round][parent] = view;
      parent_values_[round][parent] = value[view];
    }
  }

  void move_views(std::size_t round, std::span<const std::uint16_t> indexes) {
    ViewValue* __restrict const values = &values_[round * capacity_];
    const std::uint64_t** __restrict word = words_.data();
    for (const std::size_t index : indexes) {
      const Child child = children_[index];
      ViewValue value = parent_values_[round][child.parent];
      *word = heuristic_.move_view(view_in_round_[round][child.parent], value, child.move);
      __builtin_prefetch(*word++);
      values[index] = value;
    }
  }

  /// Reads the first view of `count` unread children, and adds those within their budgets to the
  /// `alive` ones. The children that waited for them become the unread, whose number it returns.
  std::size_t prune_cliques(std::size_t count, std::size_t& alive) {
    std::size_t unread = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t index = unread_[i];
      TwistyHeuristic::read_distance(values_[index], *words_[i]);
      const int excess = values_[index].distance - first_budgets_[children_[index].parent];
      alive_[alive] = index;
      alive += excess <= 0 ? 1 : 0;
      unread_[unread] = index + 1;
      unread += waits_[index + 1] & (excess <= 1 ? 1 : 0);
    }
    return unread;
  }

  std::size_t prune(std::size_t round, std::size_t count) {
    ViewValue* __restrict const values = &values_[round * capacity_];
    std::uint16_t* __restrict const alive = alive_.data();
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t index = alive[i];
      TwistyHeuristic::read_distance(values[index], *words_[i]);
      alive[kept] = index;
      kept += values[index].distance <= budgets_[children_[index].parent] ? 1 : 0;
    }
    return kept;
  }

  const TwistyHeuristic& heuristic_;
  std::size_t capacity_;
  std::vector<Child> children_;
  std::vector<std::uint16_t> waits_;  // 1 for a child that is read only after the one before it.
  std::vector<std::uint16_t> unread_;
  std::vector<std::uint16_t> alive_;
  std::vector<const std::uint64_t*> words_;       // One for each child that `move_views` was given.
  std::vector<ViewValue> values_;                 // Indexed by round and child.
  std::array<int, kMaxParents> budgets_{};        // The largest distance that a child may have.
  std::array<int, kMaxParents> first_budgets_{};  // The same, in the view that is read first.
  std::array<std::array<std::uint8_t, kMaxViews>, kMaxParents> round_of_view_{};
  std::array<std::array<std::uint8_t, kMaxParents>, kMaxViews> view_in_round_{};
  std::array<std::array<ViewValue, kMaxParents>, kMaxViews> parent_values_{};
};

}  // namespace loyd::twisty
