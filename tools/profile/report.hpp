// Internal. A profile's records for a terminal, a spreadsheet and a browser. The first is the
// set-up.
#pragma once

#include <string>
#include <string_view>

#include "tools/profile/records.hpp"

namespace loyd::profile {

[[nodiscard]] std::string profile_text(const Records& records);

/// The records of one kind under a row of their fields' names, each with the set, the CPU, the
/// compiler and the version. Empty if there is no such record.
[[nodiscard]] std::string profile_csv(const Records& records, std::string_view kind);

[[nodiscard]] std::string profile_page(const Records& records);

}  // namespace loyd::profile
