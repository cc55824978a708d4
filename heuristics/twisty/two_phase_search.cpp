#include "heuristics/twisty/two_phase_search.hpp"

#include <algorithm>

#include "engine/base/limit_checker.hpp"

namespace loyd::twisty {
namespace {

/// One attempt at the second phase may expand this many nodes, and one part in kAllNodesDivisor of
/// all the nodes so far. A hard second phase is thus given up for the next one, which may be easy.
constexpr std::uint64_t kLeastSecondPhaseNodes = 2000;
constexpr std::uint64_t kAllNodesDivisor = 16;

class TwoPhaseSearch {
 public:
  using Value = TwistyHeuristic::Value;

  TwoPhaseSearch(const Puzzle& puzzle, const PhaseHeuristics& heuristics, const State& start,
                 int to_beat, const Limits& limits,
                 const std::function<bool(const MoveList&)>& on_solution)
      : puzzle_(puzzle),
        phases_(heuristics.phases),
        heuristics_(heuristics),
        start_(start),
        checker_(limits),
        on_solution_(on_solution),
        best_length_(to_beat),
        max_moves_(std::min(to_beat - 1, kMaxSolutionLength)) {}

  Counters run() {
    const std::optional<State> state =
        phases_.first.state_of(permuted(phases_.first.solved(), start_));
    const std::optional<Value> value = state ? heuristics_.first.evaluate(*state) : std::nullopt;
    if (!value) return {};
    until_stopped([&] {
      for (int length = heuristics_.first.estimate(*value); length <= max_moves_; ++length) {
        search_first(*value, length);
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
    checker_.spend(start_.size() * first_path.size());
    State state = start_;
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
    solution = puzzle_.simplified(solution);
    if (static_cast<int>(solution.size()) >= best_length_) return;
    best_length_ = static_cast<int>(solution.size());
    max_moves_ = on_solution_(solution) ? std::min(max_moves_, best_length_ - 1) : -1;
  }

  const Puzzle& puzzle_;
  const Phases& phases_;
  const PhaseHeuristics& heuristics_;
  const State& start_;
  LimitChecker checker_;
  const std::function<bool(const MoveList&)>& on_solution_;
  int best_length_;  // It counts the moves of the puzzle.
  int max_moves_;    // It counts the moves of the phases.
  std::uint64_t give_up_at_ = UINT64_MAX;
};

}  // namespace

Counters search_in_phases(const Puzzle& puzzle, const PhaseHeuristics& heuristics,
                          const State& start, std::optional<int> to_beat, const Limits& limits,
                          const std::function<bool(const MoveList&)>& on_solution) {
  return TwoPhaseSearch(puzzle, heuristics, start, to_beat.value_or(INT32_MAX), limits, on_solution)
      .run();
}

}  // namespace loyd::twisty
