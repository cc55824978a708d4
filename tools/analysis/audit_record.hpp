// Internal. The findings of an audit, as JSON and as text.
#pragma once

#include <span>
#include <string>

#include "tools/analysis/tile_audit.hpp"
#include "tools/io/records/record.hpp"

namespace loyd::analysis {

/// Adds the findings to `json`. `rivals` names the report's comparisons.
void add_audit(io::Json& json, const AuditReport& report, std::span<const std::string> rivals);

/// Several lines, with no newline at the end.
[[nodiscard]] std::string audit_text(const AuditReport& report,
                                     std::span<const std::string> rivals);

}  // namespace loyd::analysis
