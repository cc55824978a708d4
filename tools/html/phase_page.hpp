// Internal. A page that plays each phase of a solve beside the best way to play it.
#pragma once

#include <string>

#include "tools/analysis/phase_report.hpp"
#include "tools/analysis/verdict.hpp"
#include "tools/html/page.hpp"

namespace loyd::html {

/// Describes a solve for the page.
[[nodiscard]] io::Json phase_entry(const std::string& id, const analysis::Verdict& verdict);
/// Describes a solve that was refused.
[[nodiscard]] io::Json invalid_phase_entry(const std::string& id, const std::string& error);

[[nodiscard]] ResultsPage phase_page(const PageEntries& solves, const analysis::PhaseMeans& means);

}  // namespace loyd::html
