#include "heuristics/twisty/two_phase_search.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "engine/base/limit_checker.hpp"

namespace loyd::twisty {
namespace {

/// One attempt at the second phase may expand this many nodes, and one part in kAllNodesDivisor of
/// all the nodes so far. A hard second phase is thus given up for the next one, which may be easy.
constexpr std::uint64_t kLeastSecondPhaseNodes = 2000;
constexpr std::uint64_t kAllNodesDivisor = 16;

/// A state whose solutions give those of the start, but which the phases divide differently.
struct EquivalentStart {
  State state;
  std::uint8_t symmetry;  // It maps the state's moves back to those of the start.
  bool is_inverse;
};

std::vector<EquivalentStart> equivalent_starts(const DerivedPuzzle& derived, const Phases& phases,
                                               const State& start) {
  constexpr std::size_t kMaxImages = 4;
  const State& goal = derived.puzzle.goal();
  std::vector<EquivalentStart> starts;
  std::set<Colouring> seen;
  for (std::size_t by = 0; by < derived.symmetries.size() && seen.size() < kMaxImages; ++by) {
    const Permutation& renamed = derived.symmetries[by].image;
    const std::vector<Point> labels = permuted(phases.first.goal(), renamed);
    if (!seen.insert(meet(labels, labels)).second) continue;
    State image(start.size());
    for (std::size_t x = 0; x < start.size(); ++x) image[renamed[x]] = goal[renamed[start[x]]];
    const std::uint8_t back = derived.symmetries.inverse(by);
    starts.push_back({image, back, false});
    // A state has an inverse only if all its stickers differ.
    if (goal == identity(goal.size())) starts.push_back({inverse(image), back, true});
  }
  return starts;
}

class TwoPhaseSearch {
 public:
  using Value = TwistyHeuristic::Value;

  TwoPhaseSearch(const DerivedPuzzle& derived, const PhaseHeuristics& heuristics, int to_beat,
                 const Limits& limits, const std::function<bool(const MoveList&)>& on_solution)
      : derived_(derived),
        phases_(heuristics.phases),
        heuristics_(heuristics),
        checker_(limits),
        on_solution_(on_solution),
        best_length_(to_beat),
        max_moves_(std::min(to_beat - 1, kMaxSolutionLength)) {}

  Counters run(const std::vector<EquivalentStart>& starts) {
    std::vector<Value> values;
    for (const EquivalentStart& start : starts) {
      const std::optional<State> state =
          phases_.first.state_of(permuted(phases_.first.solved(), start.state));
      const std::optional<Value> value = state ? heuristics_.first.evaluate(*state) : std::nullopt;
      if (!value) return {};
      values.push_back(*value);
    }
    until_stopped([&] {
      for (int length = 0; length <= max_moves_; ++length) {
        for (std::size_t i = 0; i < starts.size() && length <= max_moves_; ++i) {
          start_ = &starts[i];
          if (heuristics_.first.estimate(values[i]) <= length) search_first(values[i], length);
        }
      }
    });
    return checker_.counters();
  }

 private:
  /// Visits the sequences of `budget` more moves that the heuristic allows. `visit` returns true to
  /// end the search, and so does this function.
  bool search_depth_first(const TwistyHeuristic& heuristic, const Value& value, std::size_t state,
                          int budget, MoveList& path, const auto& visit) {
    if (budget == 0) return visit();
    if (checker_.counters().expanded >= give_up_at_) return true;
    checker_.expand();
    const auto edges = heuristic.derived().automaton.edges(state);
    checker_.generate(edges.size());
    Value child;
    for (const auto [move, next] : edges) {
      if (!heuristic.evaluate_child(value, move, budget - 1, child)) continue;
      path.push_back(move);
      if (search_depth_first(heuristic, child, next, budget - 1, path, visit)) return true;
      path.pop_back();
    }
    return false;
  }

  void search_first(const Value& value, int length) {
    MoveList path;
    search_depth_first(heuristics_.first, value, 0, length, path, [&] {
      // If the last move is one of the subgroup, a shorter first phase has had the same chances.
      if (path.empty() || std::ranges::count(phases_.second_moves, path.back()) == 0) {
        search_second(path);
      }
      return length > max_moves_;
    });
  }

  void search_second(const MoveList& first_path) {
    checker_.spend(start_->state.size() * first_path.size());
    State state = start_->state;
    for (const std::uint16_t move : first_path)
      state = permuted(state, phases_.first.moves()[move]);
    const std::optional<State> start = phases_.second.state_of(state);
    const std::optional<Value> value = start ? heuristics_.second.evaluate(*start) : std::nullopt;
    if (!value) return;
    const std::uint64_t expanded = checker_.counters().expanded;
    give_up_at_ = expanded + kLeastSecondPhaseNodes + (expanded / kAllNodesDivisor);
    MoveList path;
    bool solved = false;
    const auto is_goal = [&] { return solved = phases_.second.solves(*start, path); };
    const int longest = max_moves_ - static_cast<int>(first_path.size());
    for (int length = heuristics_.second.estimate(*value); length <= longest; ++length) {
      if (search_depth_first(heuristics_.second, *value, 0, length, path, is_goal)) break;
    }
    give_up_at_ = UINT64_MAX;
    if (solved) report(first_path, path);
  }

  void report(MoveList moves, const MoveList& second_path) {
    for (const std::uint16_t move : second_path) moves.push_back(phases_.second_moves[move]);
    max_moves_ = static_cast<int>(moves.size()) - 1;
    MoveList solution;
    for (const std::uint16_t move : moves) {
      const MoveList& spelling = phases_.spellings[move];
      solution.insert(solution.end(), spelling.begin(), spelling.end());
    }
    solution = permuted(derived_.symmetries[start_->symmetry].move, solution);
    if (start_->is_inverse) solution = derived_.puzzle.reversed(solution);
    solution = derived_.puzzle.simplified(solution);
    if (static_cast<int>(solution.size()) >= best_length_) return;
    best_length_ = static_cast<int>(solution.size());
    max_moves_ = on_solution_(solution) ? std::min(max_moves_, best_length_ - 1) : -1;
  }

  const DerivedPuzzle& derived_;
  const Phases& phases_;
  const PhaseHeuristics& heuristics_;
  const EquivalentStart* start_ = nullptr;  // The one that is being searched.
  LimitChecker checker_;
  const std::function<bool(const MoveList&)>& on_solution_;
  int best_length_;  // It counts the moves of the puzzle.
  int max_moves_;    // It counts the moves of the phases.
  std::uint64_t give_up_at_ = UINT64_MAX;
};

}  // namespace

Counters search_in_phases(const DerivedPuzzle& derived, const PhaseHeuristics& heuristics,
                          const State& start, std::optional<int> to_beat, const Limits& limits,
                          const std::function<bool(const MoveList&)>& on_solution) {
  return TwoPhaseSearch(derived, heuristics, to_beat.value_or(INT32_MAX), limits, on_solution)
      .run(equivalent_starts(derived, heuristics.phases, start));
}

}  // namespace loyd::twisty
