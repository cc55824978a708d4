// Internal. A profile's records laid out for people: the terminal and the page show the same.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tools/profile/records.hpp"

namespace loyd::profile {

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

}  // namespace loyd::profile
