// A weighted graph as a Domain, with Floyd-Warshall as its truth.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <optional>
#include <random>
#include <vector>

#include "engine/search/function_heuristic.hpp"

namespace loyd::test {

struct SmallGraph {
  using State = int;
  using Cost = double;
  struct Move {
    int to = 0;
    double cost = 0;
  };
  static constexpr double kNoRoute = std::numeric_limits<double>::infinity();

  std::vector<std::vector<Move>> out;
  std::vector<int> goals;
  std::vector<double> estimates;

  explicit SmallGraph(int size) : out(size), estimates(size) {}
  void link(int from, int to, double cost) { out[from].push_back({to, cost}); }

  void for_each_move(int state, auto visit) const { std::ranges::for_each(out[state], visit); }
  [[nodiscard]] static int apply(int /*state*/, const Move& move) { return move.to; }
  [[nodiscard]] static double cost(int /*state*/, const Move& move) { return move.cost; }
  [[nodiscard]] bool is_goal(int state) const { return std::ranges::count(goals, state) > 0; }

  [[nodiscard]] auto heuristic(Admissible promise = Admissible::yes) const {
    return FunctionHeuristic(*this, [this](int state) { return estimates[state]; }, promise);
  }

  /// From each state to the nearest goal, in cost or in moves.
  [[nodiscard]] std::vector<double> distances(bool in_moves = false) const {
    const std::size_t n = out.size();
    std::vector all(n, std::vector(n, kNoRoute));
    for (std::size_t i = 0; i < n; ++i) {
      all[i][i] = 0;
      for (const Move& move : out[i])
        all[i][move.to] = std::min(all[i][move.to], in_moves ? 1 : move.cost);
    }
    for (std::size_t via = 0; via < n; ++via) {
      for (auto& row : all) {
        for (std::size_t j = 0; j < n; ++j) row[j] = std::min(row[j], row[via] + all[via][j]);
      }
    }
    std::vector nearest(n, kNoRoute);
    for (std::size_t i = 0; i < n; ++i) {
      for (const int goal : goals) nearest[i] = std::min(nearest[i], all[i][goal]);
    }
    return nearest;
  }

  /// The cost of `path`, if it is made of this graph's moves and ends at a goal.
  [[nodiscard]] std::optional<double> replay(int state, const std::vector<Move>& path) const {
    double sum = 0;
    for (const Move& move : path) {
      const auto same = [&](const Move& arc) { return arc.to == move.to && arc.cost == move.cost; };
      if (std::ranges::none_of(out[state], same)) return std::nullopt;
      sum += move.cost;
      state = move.to;
    }
    return is_goal(state) ? std::optional(sum) : std::nullopt;
  }

  /// One-way moves, among them loops, twins and ones that cost nothing. The estimates are
  /// admissible, and seldom consistent.
  static SmallGraph random(unsigned seed) {
    std::mt19937 random(seed);
    const int size = 2 + static_cast<int>(random() % 11);
    const auto any = [&] { return static_cast<int>(random() % size); };
    SmallGraph graph(size);
    for (int i = size * (1 + static_cast<int>(seed % 3)); i > 0; --i) {
      const int from = any();
      const int to = any();
      graph.link(from, to, random() % 5 == 0 ? 0 : static_cast<double>(random() % 100) / 7);
    }
    graph.goals = {size - 1};
    if (seed % 4 == 0) graph.goals.push_back(any());
    const std::vector<double> truth = graph.distances();
    for (int i = 0; i < size; ++i) {
      graph.estimates[i] = std::min(truth[i], 50.0) * static_cast<double>(random() % 3) / 2;
    }
    return graph;
  }
};

}  // namespace loyd::test
