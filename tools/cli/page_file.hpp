// Internal. The file that --html names, and the results that go into it.
#pragma once

#include <fmt/core.h>

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "engine/base/error.hpp"
#include "engine/base/output_file.hpp"
#include "tools/cli/console.hpp"
#include "tools/html/page.hpp"

namespace loyd::cli {

/// A command makes its PageFile before the work, so that a bad path wastes no work.
class PageFile {
 public:
  /// Changes nothing. Throws as OutputFile does, and if `name` is standard input or one of `inputs`
  /// (which need not be files).
  PageFile(const std::string& name, const std::vector<std::string>& inputs)
      : path_(checked_path(name, inputs)),
        file_(path_, {.noun = "page", .has_signature = html::is_own_page, .streamable = true}) {}

  /// Adds the result that `describe()` gives. The note that the page is full starts with `prefix`.
  void add(auto describe, bool valid, const std::string& prefix, Console& console) {
    entries_.add(describe);
    has_valid_entry_ = has_valid_entry_ || valid;
    if (entries_.left_out() != 1 || entries_.memory_failure()) return;
    console.note(fmt::format("{}the page is full from here on; it holds {}", prefix,
                             html::PageEntries::kLimits));
  }
  [[nodiscard]] const html::PageEntries& entries() const { return entries_; }

  void write(std::string_view page) { file_.commit(page); }
  /// A page without a valid result does not replace an existing file. If results did not fit in
  /// memory, this writes the others, and then throws Fault::limit.
  void write_results(const html::ResultsPage& page) {
    if (std::error_code unknown; has_valid_entry_ || !is_regular_file(path_, unknown)) {
      std::vector<std::span<const std::byte>> parts;
      for (const std::string_view piece : page.pieces()) {
        parts.push_back(std::as_bytes(std::span(piece)));
      }
      file_.commit(parts);
    }
    if (!entries_.memory_failure()) return;
    throw Error(Fault::limit, fmt::format("{} leaves out {} of the results: {}", path_.string(),
                                          entries_.left_out(), *entries_.memory_failure()));
  }

 private:
  static std::filesystem::path checked_path(const std::string& name,
                                            const std::vector<std::string>& inputs) {
    namespace fs = std::filesystem;
    std::error_code unknown;
    if (fs::is_other(name, unknown)) return name;
    // A checkpoint that does not exist yet can only be recognised by its path.
    const auto resolve = [&](const fs::path& path) {
      return weakly_canonical(absolute(path, unknown), unknown);
    };
    const fs::path page = resolve(name);
    if (page.empty()) return name;
    bool is_input = equivalent(page, "/dev/stdin", unknown);
    for (const std::string& input : inputs) {
      is_input = is_input || equivalent(page, input, unknown) || resolve(input) == page;
    }
    if (is_input)
      throw Error(Fault::input, fmt::format("--html {} would overwrite an input", name));
    if (!is_directory(page.parent_path(), unknown)) {
      throw Error(Fault::input, fmt::format("cannot write {}: there is no folder {}", name,
                                            page.parent_path().string()));
    }
    return name;
  }

  std::filesystem::path path_;
  OutputFile file_;
  html::PageEntries entries_;
  bool has_valid_entry_ = false;
};

}  // namespace loyd::cli
