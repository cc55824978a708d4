// Internal. The analysis of phases as JSON and as text, for one solve and over many.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/analysis/phase_analysis.hpp"
#include "tools/io/records/record.hpp"

namespace loyd::analysis {

/// A list with an object for each phase.
[[nodiscard]] io::Json phases_json(const PhaseAnalysis& analysis, Notation notation);
/// A table, and a remark for each phase that needs one. Each line starts with a line end.
[[nodiscard]] std::string phases_text(const PhaseAnalysis& analysis, Notation notation);

/// The means of the finished phases of many solves. Phases are pooled if they have the same size,
/// metric, method and name.
class PhaseMeans {
 public:
  void add(const PhaseAnalysis& analysis);

  [[nodiscard]] bool empty() const { return totals_.empty(); }
  /// A list with an object for each phase.
  [[nodiscard]] io::Json json() const;
  [[nodiscard]] std::string text() const;

 private:
  struct Kind {
    Size size;
    Metric metric;
    PhaseMethod method;

    auto operator<=>(const Kind&) const = default;
  };
  struct PhaseTotal {
    Kind kind;
    std::string name;
    std::int64_t solves = 0;
    std::int64_t unproved = 0;
    std::int64_t length = 0;
    std::int64_t loss = 0;

    [[nodiscard]] double mean(std::int64_t sum) const {
      return static_cast<double>(sum) / static_cast<double>(solves);
    }
  };

  // They are sorted by kind, and then are in the order of the phases.
  std::vector<PhaseTotal> totals_;
};

}  // namespace loyd::analysis
