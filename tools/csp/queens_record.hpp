// Internal. The answer of `queens`, as JSON and as text.
#pragma once

#include <cstdint>
#include <string>

#include "tools/csp/queens_solver.hpp"

namespace loyd::csp {

struct QueensRecord {
  std::uint32_t size = 0;
  std::uint64_t seed = 0;
  bool trials = false;  ///< The share of successes is the answer.
  QueensAnswer answer = {};
  double seconds = 0;

  [[nodiscard]] std::string json() const;
  /// A line, and then a small board drawn or a large one's rows.
  [[nodiscard]] std::string text() const;
};

}  // namespace loyd::csp
