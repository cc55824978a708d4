#include "engine/domains/tiles/partial/tile_by_tile.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "engine/search/best_first.hpp"

namespace loyd::partial {
namespace {

/// The task of bringing a few tiles home. A state has their cells, and then the blank's cell. A
/// move is the blank's new cell.
struct PlacementDomain {
  using State = std::vector<std::uint16_t>;
  using Move = std::uint16_t;
  using Cost = int;

  const Problem& problem;
  State homes;  // It has a cell for the blank only if the blank must go home too.

  void for_each_move(const State& state, auto visit) const {
    problem.for_each_neighbour(state.back(), [&](int next) { visit(static_cast<Move>(next)); });
  }
  [[nodiscard]] static State apply(State state, Move move) {
    const Move blank = state.back();
    for (Move& cell : state) {
      if (cell == move || cell == blank) cell = cell == move ? blank : move;
    }
    return state;
  }
  [[nodiscard]] static int cost(const State& /*state*/, Move /*move*/) { return 1; }
  [[nodiscard]] bool is_goal(const State& state) const {
    return std::equal(homes.begin(), homes.end(), state.begin());
  }

  /// The blank must go to a tile, and then takes up to five moves for each step of the tile.
  [[nodiscard]] int estimate(const State& state) const {
    constexpr int kMovesPerStep = 5;
    int moves = 0;
    int approach = 0;
    for (std::size_t i = 0; i < homes.size(); ++i) {
      if (state[i] == homes[i]) continue;
      moves += kMovesPerStep * problem.size.distance(state[i], homes[i]);
      approach = std::max(approach, problem.size.distance(state.back(), state[i]));
    }
    return moves + approach;
  }
};

/// A search usually takes a few hundred nodes. It takes this many only if locked cells leave long,
/// thin loops, in which no tile can be locked until very many are home.
constexpr std::uint64_t kMaxNodesPerTile = 3'000'000;

class TileByTile {
 public:
  /// In `rest_`, each tile has a number of its own, and the goal is a part of the completion.
  TileByTile(const Problem& problem, const Completion& completion, const Limits& limits)
      : rest_(problem), blank_must_go_home_(std::ranges::count(problem.goal, 0) > 0) {
    control_.limits = {.deadline = limits.deadline,
                       .nodes = kMaxNodesPerTile,
                       .memory = limits.memory,
                       .stop = limits.stop};
    const auto number_from = [&](int cell) { return cell == problem.blank ? 0 : cell + 1; };
    for (int cell = 0; cell < problem.size.cells(); ++cell) {
      rest_.numbers[cell] = number_from(cell);
      if (completion[cell] == problem.blank) blank_home_ = cell;
      if (problem.goal[cell] != kAnyTile || completion[cell] == problem.blank) {
        rest_.goal[cell] = number_from(completion[cell]);
      }
    }
  }

  std::optional<tiles::BlankPath> run() && {
    for (const int home : homes_in_order()) {
      unlocked_.push_back(home);
      if (!bring_home(unlocked_)) return std::nullopt;
      if (try_to_lock(unlocked_)) unlocked_.clear();
      if (unlocked_.size() < 2) continue;
      std::erase_if(unlocked_, [&](int cell) { return try_to_lock({cell}); });
    }
    if (blank_must_go_home_) unlocked_.push_back(blank_home_);
    return bring_home(unlocked_) ? std::optional(std::move(path_)) : std::nullopt;
  }

 private:
  [[nodiscard]] std::vector<int> homes_in_order() const {
    const std::vector<int> distances = rest_.distances_from(blank_home_);
    std::vector<int> homes;
    for (int cell = 0; cell < rest_.size.cells(); ++cell) {
      if (distances[cell] > 0 && rest_.goal[cell] != kAnyTile) homes.push_back(cell);
    }
    std::ranges::stable_sort(homes, std::greater(), [&](int cell) { return distances[cell]; });
    return homes;
  }

  /// If the blank's home is among `homes`, it is the last.
  bool bring_home(const std::vector<int>& homes) {
    constexpr double kWeight = 2;
    const PlacementDomain domain{rest_, {homes.begin(), homes.end()}};
    PlacementDomain::State start;
    for (const int home : homes) {
      if (home == blank_home_) continue;
      start.push_back(std::ranges::find(rest_.numbers, rest_.goal[home]) - rest_.numbers.begin());
    }
    start.push_back(rest_.blank);
    const FunctionHeuristic heuristic(
        domain, [&](const auto& state) { return domain.estimate(state); }, Admissible::unknown);
    const auto found = wastar(domain, heuristic, start, kWeight, control_, {.reopen = false});
    for (const int cell : found.path) {
      std::swap(rest_.numbers[std::exchange(rest_.blank, cell)], rest_.numbers[cell]);
      path_.push_back(cell);
    }
    return found.solved() && !control_.limits.reached();
  }

  bool try_to_lock(const std::vector<int>& cells) {
    for (const int cell : cells) rest_.locked[cell] = true;
    if (find_completion(rest_)) return true;
    for (const int cell : cells) rest_.locked[cell] = false;
    return false;
  }

  Problem rest_;
  bool blank_must_go_home_;
  int blank_home_ = 0;
  Control control_;
  std::vector<int> unlocked_;  // The cells that have their tiles, but cannot be locked yet.
  tiles::BlankPath path_;
};

}  // namespace

std::optional<tiles::BlankPath> solve_tile_by_tile(const Problem& problem,
                                                   const Completion& completion,
                                                   const Limits& limits) {
  return TileByTile(problem, completion, limits).run();
}

}  // namespace loyd::partial
