// Internal. A page that plays solutions.
#pragma once

#include <string>

#include "tools/html/page.hpp"
#include "tools/io/records/record.hpp"

namespace loyd::html {

/// Describes a board for the page, whether it was solved or not.
[[nodiscard]] io::Json player_entry(const io::Record& record);

[[nodiscard]] ResultsPage player_page(const PageEntries& boards);

/// The page for one board. It takes the keyboard and the whole window, so a notebook should show it
/// in an iframe.
[[nodiscard]] std::string player_page(const io::Record& record);

}  // namespace loyd::html
