// Internal. A web page in one file, which works offline, and the results that it lists.
#pragma once

#include <nlohmann/json.hpp>

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>

#include "tools/io/records/record.hpp"

namespace loyd::html {

/// Keeps the first results of a stream, as many as a browser opens with ease, and counts the rest.
class PageEntries {
 public:
  static constexpr std::size_t kMaxCount = 10'000;
  static constexpr std::size_t kMaxBytes = std::size_t{32} << 20;
  static constexpr std::string_view kLimits = "10,000 results or about 32 MB";

  /// Calls `describe` for the entry only if there is room.
  template <class Describe>
  void add(Describe describe) {
    if (full()) {
      ++left_out_;
      return;
    }
    kept_.push_back(describe());
    bytes_ += io::json_line(kept_.back()).size();
  }

  [[nodiscard]] bool full() const { return kept_.size() == kMaxCount || bytes_ >= kMaxBytes; }
  [[nodiscard]] std::size_t left_out() const { return left_out_; }

  /// What picker.js reads.
  [[nodiscard]] io::Json json() const { return {{"entries", kept_}, {"left_out", left_out_}}; }

 private:
  io::Json::array_t kept_;
  std::size_t bytes_ = 0;
  std::size_t left_out_ = 0;
};

/// The text of a file of tools/html/assets, or of "chart.min.js", which is Chart.js 3. Throws
/// std::out_of_range for another name.
[[nodiscard]] std::string_view page_asset(std::string_view name);

/// `assets` names style sheets and scripts, which follow common.css and common.js in that order.
/// The page holds no markup but its title: the scripts build it from `data`, which common.js gives
/// them as DATA. So `title` and `data` may hold any bytes. The browser is told to fetch nothing.
[[nodiscard]] std::string make_page(std::string_view title,
                                    std::initializer_list<std::string_view> assets,
                                    const io::Json& data);

/// Whether a file that starts with these bytes is a page that loyd wrote.
[[nodiscard]] bool is_own_page(std::string_view start);

}  // namespace loyd::html
