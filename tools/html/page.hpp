// Internal. A web page in one file, which works offline, and the results that it lists.
#pragma once

#include <nlohmann/json.hpp>

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/io/records/record.hpp"

namespace loyd::html {

/// Keeps the first results of a stream, as many as a browser opens with ease, and counts the rest.
/// It holds them as the page's text, which takes far less memory than their JSON trees.
class PageEntries {
 public:
  static constexpr std::size_t kMaxCount = 10'000;
  static constexpr std::size_t kMaxBytes = std::size_t{32} << 20;
  static constexpr std::string_view kLimits = "10,000 results or about 32 MB";

  /// The memory that results may take while the work goes on.
  [[nodiscard]] static std::size_t memory_share();

  /// Calls `describe` for the entry only if there is room.
  void add(const std::function<io::Json()>& describe);

  [[nodiscard]] bool full() const {
    return kept_.size() == kMaxCount || bytes_ >= kMaxBytes || memory_failure_;
  }
  [[nodiscard]] std::size_t left_out() const { return left_out_; }
  /// If results were left out for lack of memory, this says what they needed.
  [[nodiscard]] const std::optional<std::string>& memory_failure() const { return memory_failure_; }
  /// The elements of the array that picker.js reads, with their commas.
  [[nodiscard]] const std::vector<std::string>& texts() const { return kept_; }

 private:
  std::vector<std::string> kept_;
  std::size_t bytes_ = 0;
  std::size_t left_out_ = 0;
  std::optional<std::string> memory_failure_;
};

/// A page with results, which it refers to and does not copy.
struct ResultsPage {
  std::string frame;
  std::size_t entries_at = 0;  ///< Where the results belong in `frame`.
  const PageEntries& entries;

  /// The pieces of the page's text, in order.
  [[nodiscard]] std::vector<std::string_view> pieces() const;
};

/// The text of a file of tools/html/assets, or of "chart.min.js", which is Chart.js 3. Throws
/// std::out_of_range for another name.
[[nodiscard]] std::string_view page_asset(std::string_view name);

/// `assets` names style sheets and scripts, which follow common.css, common.js and data.js.
/// The page holds no markup but its title: the scripts build it from `data`, which data.js gives
/// them as DATA. So `title` and `data` may hold any bytes. The browser is told to fetch nothing.
[[nodiscard]] std::string make_page(std::string_view title,
                                    std::initializer_list<std::string_view> assets,
                                    const io::Json& data);

/// The same, but DATA also has the members `entries` and `left_out`. `data` is an object.
[[nodiscard]] ResultsPage make_results_page(std::string_view title,
                                            std::initializer_list<std::string_view> assets,
                                            io::Json data, const PageEntries& entries);

/// Whether a file that starts with these bytes is a page that loyd wrote.
[[nodiscard]] bool is_own_page(std::string_view start);

}  // namespace loyd::html
