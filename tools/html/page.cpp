#include "tools/html/page.hpp"

#include <fmt/core.h>

#include <utility>

#include "engine/base/memory.hpp"
#include "engine/base/within_memory.hpp"

namespace loyd::html {
namespace {

// The lines before the title identify the pages of every release, so they must not change.
constexpr std::string_view kPageFrame = R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>{title}</title>
{styles}</head>
<body>
<header><h1>{title}</h1></header>
<main><noscript>This page needs JavaScript.</noscript></main>
<script id="data" type="application/json">{data}</script>
{scripts}</body>
</html>
)";

/// Only '<' can end an element, and only '&' can start an entity.
std::string without_markup(std::string_view text, std::string_view less,
                           std::string_view ampersand) {
  std::string safe;
  safe.reserve(text.size());
  for (const char letter : text) {
    if (letter == '<' || letter == '&') {
      safe += letter == '<' ? less : ampersand;
    } else {
      safe += letter;
    }
  }
  return safe;
}

std::string script_text(const io::Json& data) {
  return without_markup(io::json_line(data), "\\u003c", "\\u0026");
}

}  // namespace

std::size_t PageEntries::memory_share() { return process_memory::usable() / 3; }

void PageEntries::add(const std::function<io::Json()>& describe) {
  const std::size_t before = kept_.size();
  if (!full()) {
    memory_failure_ = memory_failure_of([&] {
      std::string text = script_text(describe());
      if (before > 0) text = ',' + std::as_const(text);
      if (bytes_ + text.size() > memory_share()) {
        throw Error(
            Fault::limit,
            fmt::format(
                "the page needs more than the {} of memory that it may take; raise --memory-limit",
                format_bytes(memory_share())));
      }
      bytes_ += kept_.emplace_back(std::move(text)).size();
    });
  }
  if (kept_.size() == before) ++left_out_;
}

std::vector<std::string_view> ResultsPage::pieces() const {
  const std::string_view text = frame;
  std::vector all{text.substr(0, entries_at)};
  all.insert(all.end(), entries.texts().begin(), entries.texts().end());
  all.push_back(text.substr(entries_at));
  return all;
}

std::string make_page(std::string_view title, std::initializer_list<std::string_view> assets,
                      const io::Json& data) {
  std::string styles;
  std::string scripts;
  const auto add = [&](std::string_view name) {
    const bool style = name.ends_with(".css");
    (style ? styles : scripts) +=
        fmt::format("<{0}>\n{1}</{0}>\n", style ? "style" : "script", page_asset(name));
  };
  add("common.css");
  add("common.js");
  add("data.js");
  for (const std::string_view name : assets) add(name);
  return fmt::format(kPageFrame, fmt::arg("title", without_markup(title, "&lt;", "&amp;")),
                     fmt::arg("styles", styles), fmt::arg("scripts", scripts),
                     fmt::arg("data", script_text(data)));
}

ResultsPage make_results_page(std::string_view title,
                              std::initializer_list<std::string_view> assets, io::Json data,
                              const PageEntries& entries) {
  // Quotes are escaped inside strings, so the data has this key nowhere else.
  constexpr std::string_view kKey = R"("entries":[)";
  data["entries"] = io::Json::array();
  data["left_out"] = entries.left_out();
  std::string frame = make_page(title, assets, data);
  const std::size_t at = frame.find(kKey, frame.find(R"(<script id="data")")) + kKey.size();
  return {.frame = std::move(frame), .entries_at = at, .entries = entries};
}

bool is_own_page(std::string_view start) {
  return start.starts_with(kPageFrame.substr(0, kPageFrame.find("<title>")));
}

}  // namespace loyd::html
