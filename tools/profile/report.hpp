// Internal. Writes a profile's records as text, CSV or a page. The set-up record must be first.
#pragma once

#include <optional>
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

/// The boards, the machine and, with `details`, what it could measure. `setup` is the set-up
/// record.
[[nodiscard]] std::vector<std::string> profile_preamble(const io::Json& setup, bool details);

/// The results, any comparison with a baseline and any single boards. With `details`, also the
/// tables of all other measures. Leaves out the tables and the columns that would be empty.
[[nodiscard]] std::vector<ProfileTable> profile_tables(const Records& records, bool details);

/// Starting the threads and the noise of the clock decide the time of a shorter run.
inline constexpr double kMinScalingSeconds = 0.1;

/// Whether a run, or the run on the fewest threads that it is compared with, took less than
/// kMinScalingSeconds. The tables and the charts then show no speed-up for it.
[[nodiscard]] bool is_too_short_for_scaling(const Records& records, const io::Json& run);

/// A warning if the runs of one algorithm differ in their techniques as well as their heuristics.
[[nodiscard]] std::optional<std::string> unequal_techniques_warning(const Records& records);

[[nodiscard]] std::string profile_text(const Records& records, bool details);

struct CsvLines {
  std::string header;  ///< It is the same for all records of one kind.
  std::string row;
};

/// A record's fields, followed by the set, the CPU, the compiler and the version from `setup`.
[[nodiscard]] CsvLines profile_csv(const io::Json& setup, io::Json record);

[[nodiscard]] std::string profile_page(const Records& records);

}  // namespace loyd::profile
