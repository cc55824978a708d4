// Internal. Writes a profile's records as text, CSV or a page. The set-up record must be first.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/profile/records.hpp"

namespace loyd::profile {

/// The text and the page show the same tables.
struct ProfileTable {
  std::string title;
  std::string legend;
  std::vector<bool> numeric;                   ///< By column.
  std::vector<std::vector<std::string>> rows;  ///< The headings first.
};

/// The boards, the machine and what it could measure. `setup` is the set-up record.
[[nodiscard]] std::vector<std::string> profile_preamble(const io::Json& setup);

/// Leaves out the tables and the columns that would be empty.
[[nodiscard]] std::vector<ProfileTable> profile_tables(const Records& records);

[[nodiscard]] std::string profile_text(const Records& records);

/// The records of one kind under a row of their fields' names, each with the set, the CPU, the
/// compiler and the version. Empty if there is no such record.
[[nodiscard]] std::string profile_csv(const Records& records, std::string_view kind);

[[nodiscard]] std::string profile_page(const Records& records);

}  // namespace loyd::profile
