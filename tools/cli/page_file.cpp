#include "tools/cli/page_file.hpp"

#include <fmt/core.h>

#include <system_error>

#include "engine/base/error.hpp"
#include "tools/html/page.hpp"

namespace loyd::cli {
namespace {

namespace fs = std::filesystem;

fs::path checked_page_path(const std::string& name, const std::vector<std::string>& inputs) {
  std::error_code unknown;
  if (fs::is_other(name, unknown)) return name;
  // A checkpoint that is not there yet can only be known by its path.
  const auto resolve = [&](const fs::path& path) {
    return weakly_canonical(absolute(path, unknown), unknown);
  };
  const fs::path page = resolve(name);
  if (page.empty()) return name;
  bool is_input = equivalent(page, "/dev/stdin", unknown);
  for (const std::string& input : inputs) {
    is_input = is_input || equivalent(page, input, unknown) || resolve(input) == page;
  }
  if (is_input) throw Error(Fault::input, fmt::format("--html {} would overwrite an input", name));
  if (!is_directory(page.parent_path(), unknown)) {
    throw Error(Fault::input, fmt::format("cannot write {}: there is no folder {}", name,
                                          page.parent_path().string()));
  }
  return name;
}

}  // namespace

PageFile::PageFile(const std::string& name, const std::vector<std::string>& inputs)
    : path_(checked_page_path(name, inputs)),
      file_(path_, {.noun = "page", .has_signature = html::is_own_page, .streamable = true}) {}

void PageFile::write(std::string_view page, bool only_refusals) {
  std::error_code unknown;
  if (!only_refusals || !is_regular_file(path_, unknown)) file_.commit(page);
}

}  // namespace loyd::cli
