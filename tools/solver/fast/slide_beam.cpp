#include "tools/solver/fast/slide_beam.hpp"

#include <algorithm>
#include <array>

#include "engine/domains/tiles/direction.hpp"
#include "engine/search/beam.hpp"

namespace loyd::learned {
namespace {

/// A state has the tile in each cell, and the blank's cell in its last byte.
struct SlideDomain {
  using State = std::array<std::uint8_t, kMaxSlideBeamCells + 1>;
  using Move = std::uint16_t;
  using Cost = int;

  Size size;

  void for_each_move(const State& state, auto visit) const {
    tiles::for_each_in_line(size, state.back(), [&](int cell) { visit(static_cast<Move>(cell)); });
  }
  [[nodiscard]] State apply(State state, Move move) const {
    const int step = tiles::step_towards(size, state.back(), move);
    for (int blank = state.back(); blank != move; blank += step)
      std::swap(state[blank], state[blank + step]);
    state.back() = move;
    return state;
  }
  [[nodiscard]] static int cost(const State& /*state*/, Move /*move*/) { return 1; }
  [[nodiscard]] bool is_goal(const State& state) const {
    return std::is_sorted(state.begin(), state.begin() + size.cells());
  }
};

}  // namespace

Result<std::uint16_t, int> slide_beam(const Evaluator& evaluator, const tiles::TileAtCell& start,
                                      std::size_t width, const Control& control) {
  const SlideDomain domain{evaluator.puzzle().size};
  SlideDomain::State root{};
  std::ranges::copy(start, root.begin());
  root.back() = evaluator.puzzle().blank_cell(start);
  const auto score = [&](const SlideDomain::State& state) {
    return std::max(evaluator.score(state.data()) - evaluator.goal_score(), 0);
  };
  return beam(domain, FunctionHeuristic(domain, score, Admissible::unknown), root, width, control);
}

}  // namespace loyd::learned
