#include "tools/html/page.hpp"

#include <fmt/core.h>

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

}  // namespace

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
  for (const std::string_view name : assets) add(name);
  return fmt::format(kPageFrame, fmt::arg("title", without_markup(title, "&lt;", "&amp;")),
                     fmt::arg("styles", styles), fmt::arg("scripts", scripts),
                     fmt::arg("data", without_markup(io::json_line(data), "\\u003c", "\\u0026")));
}

bool is_own_page(std::string_view start) {
  return start.starts_with(kPageFrame.substr(0, kPageFrame.find("<title>")));
}

}  // namespace loyd::html
