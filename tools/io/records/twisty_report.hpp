// Internal. What loyd has derived for a twisty puzzle, as JSON and in words.
#pragma once

#include <string>

#include "tools/io/records/record.hpp"
#include "tools/solver/twisty/twisty_solver.hpp"

namespace loyd::io {

/// `heuristic` names the preset of the summary. docs/twisty.md lists the fields.
[[nodiscard]] Json twisty_summary_json(const TwistyPuzzle& puzzle, const std::string& heuristic,
                                       const solver::TwistySummary& summary);

/// Several lines that explain a record of `twisty_summary_json`, with no newline at the end.
[[nodiscard]] std::string twisty_summary_text(const TwistyPuzzle& puzzle, const Json& record);

}  // namespace loyd::io
