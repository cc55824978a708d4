#include "heuristics/twisty/twisty_search.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <utility>

#include "engine/search/ida/batches.hpp"
#include "engine/search/ida/resumable_driver.hpp"

namespace loyd::twisty {
namespace {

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
        alive_(capacity_),
        words_(capacity_),
        values_(capacity_ * heuristic.views()) {
    assert(max_parents <= kMaxParents);
  }

  /// Finds the children whose views are all within `bound`, and returns their indexes.
  std::span<const std::uint16_t> evaluate(std::span<const TwistyNode> parents,
                                          const MoveAutomaton& automaton, int bound,
                                          Counters& counters) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < parents.size(); ++i) {
      if (parents[i].depth >= bound) continue;
      budgets_[i] = bound - parents[i].depth - 1;
      sort_views(parents[i].value, i);
      ++counters.expanded;
      for (const auto [move, state] : automaton.edges(parents[i].automaton_state)) {
        children_[count] = {static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(move), state};
        alive_[count] = count;
        ++count;
      }
    }
    counters.generated += count;
    for (std::size_t round = 0; round < heuristic_.views() && count > 0; ++round) {
      counters.lookups += count;
      move_views(round, count);
      count = prune(round, count);
    }
    return std::span(alive_).first(count);
  }

  [[nodiscard]] Child child(std::size_t index) const { return children_[index]; }
  void copy_value(std::size_t index, TwistyHeuristic::Value& value) const {
    const auto& rounds = round_of_view_[children_[index].parent];
    for (std::size_t view = 0; view < heuristic_.views(); ++view) {
      value[view] = values_[(rounds[view] * capacity_) + index];
    }
  }

 private:
  /// The views with the largest distances are the most likely to prune, so they are read first.
  void sort_views(const TwistyHeuristic::Value& value, std::size_t parent) {
    const std::size_t views = heuristic_.views();
    std::array<std::int16_t, kMaxViews> keys{};
    for (std::size_t view = 0; view < views; ++view) {
      keys[view] = (kMaxViews * (value[view].distance + 1)) - view;
    }
    for (std::size_t view = 0; view < views; ++view) {
      std::int16_t round = 0;
      for (const std::int16_t key : keys) round += key > keys[view] ? 1 : 0;
      round_of_view_[parent][view] = round;
      view_in_round_[round][parent] = view;
      parent_values_[round][parent] = value[view];
    }
  }

  void move_views(std::size_t round, std::size_t count) {
    ViewValue* __restrict const values = &values_[round * capacity_];
    const std::uint64_t** __restrict const words = words_.data();
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t index = alive_[i];
      const Child child = children_[index];
      ViewValue value = parent_values_[round][child.parent];
      words[i] = heuristic_.move_view(view_in_round_[round][child.parent], value, child.move);
      __builtin_prefetch(words[i]);
      values[index] = value;
    }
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
  std::vector<std::uint16_t> alive_;
  std::vector<const std::uint64_t*> words_;  // Indexed like `alive_`.
  std::vector<ViewValue> values_;            // Indexed by round and child.
  std::array<int, kMaxParents> budgets_{};
  std::array<std::array<std::uint8_t, kMaxViews>, kMaxParents> round_of_view_{};
  std::array<std::array<std::uint8_t, kMaxParents>, kMaxViews> view_in_round_{};
  std::array<std::array<ViewValue, kMaxParents>, kMaxViews> parent_values_{};
};

class TwistyKernel {
 public:
  using Node = TwistyNode;
  using Cost = int;

  TwistyKernel(const TwistyHeuristic& heuristic, const MoveAutomaton& automaton, State start)
      : heuristic_(heuristic),
        puzzle_(heuristic.derived().puzzle),
        automaton_(automaton),
        start_(std::move(start)) {}

  [[nodiscard]] int f_value(const Node& node) const {
    return node.depth + heuristic_.estimate(node.value);
  }
  [[nodiscard]] static std::uint32_t depth(const Node& node) { return node.depth; }
  [[nodiscard]] static ida::MovePath encode(const Node& node) {
    return {node.moves.begin(), node.moves.begin() + node.depth};
  }

  [[nodiscard]] bool is_goal(const Node& node) const {
    if (heuristic_.estimate(node.value) > 0) return false;
    for (std::size_t x = 0; x < start_.size(); ++x) {
      if (sticker_at(node, x) != puzzle_.goal()[x]) return false;
    }
    return true;
  }

  void branch(std::span<const Node> parents, std::vector<Node>& children,
              Counters& counters) const {
    for (const Node& parent : parents) {
      if (parent.depth == parent.moves.size()) ida::throw_invalid_work_unit();
      ++counters.expanded;
      for (const auto [move, state] : automaton_.edges(parent.automaton_state)) {
        Node child = parent;
        heuristic_.evaluate_child(parent.value, move, UINT8_MAX, child.value);
        ++counters.generated;
        counters.lookups += heuristic_.views();
        append_move(child, move, state);
        if (is_legal(child)) children.push_back(child);
      }
    }
  }

  void search(ida::Worker<TwistyKernel>& worker) const {
    // This many children keep the memory system busy, and their lines still fit in the cache.
    constexpr double kChildrenPerBatch = 400;
    const auto max_parents = static_cast<std::size_t>(std::clamp<double>(
        kChildrenPerBatch / automaton_.branching_factor(), 8, ChildBatch::kMaxParents));
    const int bound = worker.bound();
    worker.record_cutoff(bound + 1);
    ChildBatch children(heuristic_, max_parents);
    std::vector<Node> parents;
    const auto admit = [](const Node& unit, ida::NodeStack<Node>& stack) {
      *stack.extend(1) = unit;
    };
    const auto expand = [&](std::span<const Node> batch, ida::NodeStack<Node>& stack) {
      // Only a node at depth `bound` can be a goal, since no shorter solution exists.
      for (const Node& node : batch) {
        if (node.depth == bound && is_goal(node) && !worker.report_goal(node)) return false;
        worker.record_depth(node.slot, node.depth);
      }
      // The children overwrite the part of the stack from which the batch was taken.
      parents.assign(batch.begin(), batch.end());
      const auto alive = children.evaluate(parents, automaton_, bound, worker.counters);
      Node* const first = stack.extend(alive.size());
      std::size_t kept = 0;
      for (const std::uint16_t index : alive) {
        const auto [parent, move, state] = children.child(index);
        Node& child = first[kept] = parents[parent];
        children.copy_value(index, child.value);
        append_move(child, move, state);
        if (f_value(child) > bound || !is_legal(child)) continue;
        heuristic_.prefetch_moves(child.value);
        ++kept;
      }
      stack.pop(alive.size() - kept);
      return true;
    };
    ida::search_in_batches(worker, max_parents, admit, expand);
  }

 private:
  [[nodiscard]] Point sticker_at(const Node& node, Point point) const {
    for (std::size_t i = node.depth; i-- > 0;) point = puzzle_.moves()[node.moves[i]][point];
    return start_[point];
  }

  static void append_move(Node& child, std::size_t move, std::uint16_t state) {
    child.moves[child.depth++] = move;
    child.automaton_state = state;
  }

  [[nodiscard]] bool is_legal(const Node& node) const {
    return std::ranges::none_of(puzzle_.illegal(), [&](const IllegalSticker& rule) {
      return sticker_at(node, rule.point) == rule.colour;
    });
  }

  const TwistyHeuristic& heuristic_;
  const Puzzle& puzzle_;
  const MoveAutomaton& automaton_;
  State start_;
};

class TwistySearch final : public ida::ResumableDriver<TwistyKernel> {
 public:
  TwistySearch(const TwistyKernel& kernel, const Node& root, const ida::SearchOptions& options,
               const Control& control)
      : ResumableDriver(kernel, root, options,
                        {.initial = 256, .maximum = 32768, .expansions_per_node = 256}, control) {}

 private:
  [[nodiscard]] ida::MovePath solution_path(const Node& goal) const override {
    return TwistyKernel::encode(goal);
  }
};

}  // namespace

std::unique_ptr<ida::Search> make_twisty_search(const TwistyHeuristic& heuristic,
                                                const MoveAutomaton& automaton, const State& start,
                                                const ida::SearchOptions& options,
                                                const Control& control) {
  const std::optional<TwistyHeuristic::Value> value = heuristic.evaluate(start);
  if (!value) return nullptr;
  TwistyNode root{};
  root.value = *value;
  return std::make_unique<TwistySearch>(TwistyKernel(heuristic, automaton, start), root, options,
                                        control);
}

}  // namespace loyd::twisty
