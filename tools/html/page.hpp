// Internal. A web page in one file, which works offline.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "tools/io/records/record.hpp"

namespace loyd::html {

/// `assets` names style sheets and scripts, which follow common.css and common.js in that order.
/// The page holds no markup but its title: the scripts build it from `data`, which common.js gives
/// them as DATA. So `title` and `data` may hold any bytes. The browser is told to fetch nothing.
[[nodiscard]] std::string make_page(std::string_view title,
                                    std::initializer_list<std::string_view> assets,
                                    const io::Json& data);

/// Whether a file that starts with these bytes is a page that loyd wrote.
[[nodiscard]] bool is_own_page(std::string_view start);

}  // namespace loyd::html
