// Internal. The maximum of any of the classic tile heuristics, chosen at run time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "heuristics/tiles/classic_registry.hpp"
#include "heuristics/tiles/walking_distance.hpp"
#include "tools/solver/fast/beam_solver.hpp"

namespace loyd::solver {

/// A choice of classic heuristics.
struct ClassicSelection {
  static constexpr std::string_view kWalkingName = "walking-distance";

  int rank = 0;  ///< The highest rank among the registry's heuristics that are chosen.
  std::uint32_t unranked = 0;  ///< Bit i chooses row i of the registry, which has no rank.
  bool walking = false;
  bool evaluators = false;  ///< Models or the formula, which can overestimate.

  [[nodiscard]] static constexpr ClassicSelection only(std::string_view name) {
    ClassicSelection choice;
    choice.add(name);
    return choice;
  }

  /// Adds the heuristic that the command line calls `name`. Returns false if there is none.
  constexpr bool add(std::string_view name) {
    const auto row = std::ranges::find(tiles::kClassicHeuristics, name, &tiles::ClassicInfo::name);
    if (row != tiles::kClassicHeuristics.end()) {
      rank = std::max(rank, row->rank);
      if (row->rank == 0) unranked |= 1U << (row - tiles::kClassicHeuristics.begin());
      return true;
    }
    walking = walking || name == kWalkingName;
    return name == kWalkingName || name == "zero";
  }

  [[nodiscard]] bool never_above_manhattan() const {
    return rank <= tiles::kManhattanRank && unranked == 0 && !walking && !evaluators;
  }
  bool operator==(const ClassicSelection&) const = default;
};

/// Makes a tuple with the heuristic of each row of the registry.
[[nodiscard]] inline auto make_classic_parts(const tiles::Puzzle& puzzle) {
  return std::apply(
      [&]<class... H>(const tiles::ClassicRow<H>&... /*rows*/) { return std::tuple{H(puzzle)...}; },
      tiles::kClassicRows);
}

/// One type serves every selection, so that each algorithm is compiled only once.
class ClassicHeuristic {
 public:
  struct Value {
    int estimate = 0;
    int ranked = 0;  ///< The estimate of the heuristic of the chosen rank.
    tiles::WalkingDistance::Value walking{};
  };

  /// `walking` and `evaluators` must be given if and only if `choice` includes them.
  ClassicHeuristic(const tiles::Puzzle& puzzle, ClassicSelection choice,
                   std::optional<tiles::WalkingDistance> walking = {},
                   std::vector<BeamSolver> evaluators = {})
      : choice_(choice),
        cells_(puzzle.size.cells()),
        parts_(make_classic_parts(puzzle)),
        walking_(std::move(walking)),
        evaluators_(std::move(evaluators)) {}

  [[nodiscard]] const ClassicSelection& choice() const { return choice_; }
  [[nodiscard]] const std::vector<BeamSolver>& evaluators() const { return evaluators_; }

  template <int Capacity>
  [[nodiscard]] Value evaluate(const tiles::TileState<Capacity>& state) const {
    return combine(state, {}, [&](const auto& part, const auto&) { return part.evaluate(state); });
  }

  template <int Capacity>
  [[nodiscard]] Value update(const Value& parent, const tiles::TileState<Capacity>& child,
                             const tiles::TileMove& move) const {
    return combine(child, parent, [&](const auto& part, const auto& before) {
      return part.update(before, child, move);
    });
  }

  [[nodiscard]] static int estimate(const Value& value) { return value.estimate; }
  [[nodiscard]] bool admissible(const tiles::Puzzle& puzzle) const {
    return (puzzle.metric == Metric::stm && !choice_.evaluators) || choice_ == ClassicSelection{};
  }

 private:
  using Parts = decltype(make_classic_parts(std::declval<tiles::Puzzle>()));

  /// `recompute(part, its old value)` gives a part's new value.
  template <int Capacity, class Recompute>
  [[nodiscard]] Value combine(const tiles::TileState<Capacity>& state, Value value,
                              Recompute recompute) const {
    value.estimate = 0;
    [&]<std::size_t... Rows>(std::index_sequence<Rows...>) {
      (include<Rows>(state, value, recompute), ...);
    }(std::make_index_sequence<tiles::kClassicHeuristics.size()>());
    if (walking_) {
      value.walking = recompute(*walking_, value.walking);
      value.estimate = std::max(value.estimate, walking_->estimate(value.walking));
    }
    if (choice_.evaluators) value.estimate = std::max(value.estimate, evaluator_maximum(state));
    return value;
  }

  /// Raises the estimate to that of one row of the registry, if the row is chosen.
  template <std::size_t Row, class State, class Recompute>
  [[gnu::always_inline]] void include(const State& state, Value& value, Recompute recompute) const {
    const auto& part = std::get<Row>(parts_);
    constexpr int kRank = tiles::kClassicHeuristics[Row].rank;
    if constexpr (kRank > 0) {
      if (choice_.rank != kRank) return;
      value.ranked = recompute(part, value.ranked);
      value.estimate = std::max(value.estimate, value.ranked);
    } else if (((choice_.unranked >> Row) & 1U) != 0) {
      value.estimate = std::max(value.estimate, part.evaluate(state));
    }
  }

  template <int Capacity>
  [[nodiscard, gnu::noinline]] int evaluator_maximum(
      const tiles::TileState<Capacity>& state) const {
    const tiles::TileAtCell board = state.board.unpack(cells_);
    int most = 0;
    for (const BeamSolver& evaluator : evaluators_)
      most = std::max(most, evaluator.estimate(board));
    return most;
  }

  ClassicSelection choice_;
  int cells_;
  Parts parts_;
  std::optional<tiles::WalkingDistance> walking_;
  std::vector<BeamSolver> evaluators_;
};

}  // namespace loyd::solver
