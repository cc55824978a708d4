// Internal, exported. The registry of search algorithms. A new algorithm needs an enumerator and a
// row here, and a case in search.hpp.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace loyd {

enum class Algorithm : std::uint8_t {
  idastar,
  astar,
  wastar,
  greedy,
  ucs,
  bfs,
  dfs,
  iddfs,
  smastar,
  beam,
};

struct AlgorithmInfo {
  /// The algorithms of a family share one search loop.
  enum class Family : std::uint8_t { iterative_deepening, best_first, memory_bounded, beam };
  /// The member of `Method` that only this algorithm reads.
  enum class Setting : std::uint8_t { none, weight, max_nodes, width };

  Algorithm algorithm;
  std::string_view name;
  std::string_view alias = {};
  std::string_view help;
  Family family;
  Setting setting = Setting::none;
  bool informed = false;       ///< It uses a heuristic.
  bool proves_bounds = false;  ///< Its lower bound rises as it searches, if every move costs 1.

  [[nodiscard]] constexpr bool stores_nodes() const {
    return family != Family::iterative_deepening;
  }
  [[nodiscard]] constexpr bool is_parallel() const {
    return family == Family::iterative_deepening || family == Family::beam;
  }
};

/// The rows are in the order of the enumerators.
inline constexpr auto kAlgorithms = [] {
  using Family = AlgorithmInfo::Family;
  using Setting = AlgorithmInfo::Setting;
  return std::to_array<AlgorithmInfo>({
      {.algorithm = Algorithm::idastar,
       .name = "idastar",
       .alias = "ida*",
       .help = "IDA*: depth-first, under a rising bound on g + h",
       .family = Family::iterative_deepening,
       .informed = true,
       .proves_bounds = true},
      {.algorithm = Algorithm::astar,
       .name = "astar",
       .alias = "a*",
       .help = "A*: expands the node of least g + h",
       .family = Family::best_first,
       .informed = true,
       .proves_bounds = true},
      {.algorithm = Algorithm::wastar,
       .name = "wastar",
       .alias = "wa*",
       .help = "Weighted A*: expands the node of least g + W * h",
       .family = Family::best_first,
       .setting = Setting::weight,
       .informed = true},
      {.algorithm = Algorithm::greedy,
       .name = "greedy",
       .help = "Greedy best-first search: expands the node of least h",
       .family = Family::best_first,
       .informed = true},
      {.algorithm = Algorithm::ucs,
       .name = "ucs",
       .alias = "dijkstra",
       .help = "Uniform-cost search: expands the node of least g",
       .family = Family::best_first,
       .proves_bounds = true},
      {.algorithm = Algorithm::bfs,
       .name = "bfs",
       .help = "Breadth-first search: expands the oldest node",
       .family = Family::best_first,
       .proves_bounds = true},
      {.algorithm = Algorithm::dfs,
       .name = "dfs",
       .help = "Depth-first search: expands the newest node",
       .family = Family::best_first},
      {.algorithm = Algorithm::iddfs,
       .name = "iddfs",
       .help = "Iterative deepening: depth-first, under a rising bound on moves",
       .family = Family::iterative_deepening,
       .proves_bounds = true},
      {.algorithm = Algorithm::smastar,
       .name = "smastar",
       .alias = "sma*",
       .help = "SMA*: A* that forgets its worst leaf when it is full",
       .family = Family::memory_bounded,
       .setting = Setting::max_nodes,
       .informed = true,
       .proves_bounds = true},
      {.algorithm = Algorithm::beam,
       .name = "beam",
       .help = "Beam search: keeps the nodes of least g + h at each depth",
       .family = Family::beam,
       .setting = Setting::width,
       .informed = true},
  });
}();

[[nodiscard]] constexpr const AlgorithmInfo& algorithm_info(Algorithm algorithm) {
  return kAlgorithms[static_cast<std::size_t>(algorithm)];
}

/// Takes a name or an alias.
[[nodiscard]] constexpr std::optional<Algorithm> algorithm_named(std::string_view name) {
  for (const AlgorithmInfo& row : kAlgorithms) {
    if (name == row.name || (!name.empty() && name == row.alias)) return row.algorithm;
  }
  return std::nullopt;
}

[[nodiscard]] constexpr std::string_view algorithm_name(Algorithm algorithm) {
  return algorithm_info(algorithm).name;
}

[[nodiscard]] constexpr bool uses_heuristic(Algorithm algorithm) {
  return algorithm_info(algorithm).informed;
}

[[nodiscard]] constexpr bool is_best_first(Algorithm algorithm) {
  return algorithm_info(algorithm).family == AlgorithmInfo::Family::best_first;
}

}  // namespace loyd
