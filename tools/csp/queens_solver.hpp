// Internal. Places N queens, or counts the solutions.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/base/control.hpp"
#include "tools/csp/strategy.hpp"

namespace loyd::csp {

inline constexpr std::uint32_t kMaxQueens = 100'000'000;
/// The largest size for which the count has been published.
inline constexpr std::uint32_t kMaxQueensCounted = 27;

struct QueensAnswer {
  Status status = Status::limit;  ///< `optimal` when it is answered.
  CspAlgorithm technique = CspAlgorithm::automatic;
  Values rows = {};             ///< After a limit, the best placement seen, if there was one.
  std::uint64_t conflicts = 0;  ///< Attacking pairs in `rows`.
  std::optional<std::uint64_t> solutions = {};  ///< From a count; after a limit, those so far.
  std::uint64_t runs = 0;                       ///< The runs of a local search.
  std::uint64_t successes = 0;
  Counters counters = {};
  int threads = 1;
  std::string reason = {};  ///< Why there is no answer.
};

/// These functions verify every placement independently of the search that found it. They throw
/// Fault::input for a size that is out of range.
[[nodiscard]] QueensAnswer place_queens(std::uint32_t size, CspStrategy strategy = {},
                                        const Control& control = {});
[[nodiscard]] QueensAnswer count_queens(std::uint32_t size, const BacktrackOptions& options = {},
                                        const Control& control = {});

}  // namespace loyd::csp
