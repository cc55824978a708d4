// Internal. The pictures of `solve`: --html and --show.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "tools/cli/page_file.hpp"
#include "tools/cli/session.hpp"
#include "tools/html/entries.hpp"

namespace loyd::cli {

struct ViewOptions {
  std::optional<std::string> html;
  bool show = false;

  void add_to(CLI::App& command) {
    add_html_option(command, html, "Write a page that plays the solutions");
    command.add_flag("--show", show, "Step through the boards in the terminal");
  }
};

class SolveViews {
 public:
  /// Throws as PageFile does. With `json`, standard output is left to the records.
  SolveViews(const ViewOptions& options, const std::vector<std::string>& inputs, bool json,
             Session& session);

  /// Call it for each result, in order, after the result is printed.
  void add(const io::Record& record);
  /// Writes the page, even after Ctrl-C, and then plays the solutions on the terminal.
  void finish();

 private:
  void print(const std::string& text);

  Session& session_;
  std::optional<PageFile> file_;
  html::PageEntries page_;
  bool only_refusals_ = true;
  int output_;
  bool on_screen_;
  bool as_text_;
  std::vector<io::Record> kept_;  // For the screen, within the limits of a page.
  std::size_t kept_bytes_ = 0;
  std::size_t not_kept_ = 0;
};

}  // namespace loyd::cli
