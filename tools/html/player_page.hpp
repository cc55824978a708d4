// Internal. A page that plays solutions.
#pragma once

#include <string>

#include "tools/html/entries.hpp"
#include "tools/io/records/record.hpp"

namespace loyd::html {

/// Adds a board to a batch, whether it was solved or not.
void add_to_player(PageEntries& boards, const io::Record& record);

[[nodiscard]] std::string player_page(const PageEntries& boards);

/// The page for one board. It takes the keyboard and the whole window, so a notebook should show it
/// in an iframe.
[[nodiscard]] std::string player_page(const io::Record& record);

}  // namespace loyd::html
