// Internal. The scripts and style sheets that are compiled in.
#pragma once

#include <string_view>

namespace loyd::html {

/// The text of a file of tools/html/assets, or of "chart.min.js", which is Chart.js 3. Throws
/// std::out_of_range for another name.
[[nodiscard]] std::string_view page_asset(std::string_view name);

}  // namespace loyd::html
