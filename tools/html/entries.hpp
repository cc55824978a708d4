// Internal. The results that a page lists.
#pragma once

#include <nlohmann/json.hpp>

#include <cstddef>
#include <string_view>
#include <utility>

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

}  // namespace loyd::html
