// Internal. --html FILE.
#pragma once

#include <CLI/CLI.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/output_file.hpp"

namespace loyd::cli {

inline void add_html_option(CLI::App& command, std::optional<std::string>& file,
                            const std::string& help) {
  command.add_option("--html", file, help)->type_name("FILE");
}

/// Where a page will go. Make one before the work, so that a bad path wastes none.
class PageFile {
 public:
  /// Changes nothing. Throws as OutputFile does, and if `name` is standard input or one of `inputs`
  /// (which need not be files).
  PageFile(const std::string& name, const std::vector<std::string>& inputs);

  /// A page that has only refusals replaces no file.
  void write(std::string_view page, bool only_refusals = false);

 private:
  std::filesystem::path path_;
  OutputFile file_;
};

}  // namespace loyd::cli
