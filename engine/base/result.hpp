// Internal, exported. What every search returns.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace loyd {

enum class Status : std::uint8_t {
  optimal,     ///< A solution, proved shortest.
  feasible,    ///< A solution, not proved shortest.
  limit,       ///< Stopped with no solution.
  unsolvable,  ///< Proved to have no solution.
};

[[nodiscard]] constexpr std::string_view status_name(Status status) {
  return std::array{"optimal", "feasible", "limit", "unsolvable"}[static_cast<int>(status)];
}

struct Counters {
  std::uint64_t expanded = 0;   ///< Nodes whose children were made.
  std::uint64_t generated = 0;  ///< Children made; moves that pruning never tried do not count.
  std::uint64_t lookups = 0;    ///< Table entries read by the batched search.

  Counters& operator+=(const Counters& other) {
    expanded += other.expanded;
    generated += other.generated;
    lookups += other.lookups;
    return *this;
  }
  bool operator==(const Counters&) const = default;
};

/// The work done under one bound of an iterative-deepening search.
template <class Cost>
struct Iteration {
  Cost bound{};
  Counters counters;

  bool operator==(const Iteration&) const = default;
};

template <class Move, class Cost>
struct Result {
  Status status = Status::limit;
  std::vector<Move> path;
  Cost cost{};         ///< The cost of `path`.
  Cost lower_bound{};  ///< No solution costs less.
  Counters counters;
  std::vector<Iteration<Cost>> iterations;  ///< The last iteration is usually unfinished.
  /// The most nodes and bytes held at once, by a search that stores nodes.
  std::uint64_t stored = 0;
  std::size_t stored_bytes = 0;
  /// A beam search reached no limit but dropped nodes, so a wider beam might do better.
  bool too_narrow = false;

  [[nodiscard]] bool solved() const {
    return status == Status::optimal || status == Status::feasible;
  }
};

}  // namespace loyd
