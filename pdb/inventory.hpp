// Internal. Lists, checks and removes the files of a table folder.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/control.hpp"
#include "engine/base/output_file.hpp"
#include "engine/domains/tiles/board.hpp"

namespace loyd::pdb {

/// What a file's header says.
struct StoredFile {
  std::filesystem::path path;
  std::uint64_t bytes = 0;
  /// "table", "mtm-table", "automaton", "twisty-table", "twisty-plan", or "unfinished" for a build
  /// that is running or was killed.
  std::string kind;
  std::optional<Size> size;
  std::string description;
  std::string fault;  ///< Why the header cannot be read, if it cannot.
};

/// Lists the files that have one of loyd's extensions, sorted by name. The folder may be missing.
[[nodiscard]] std::vector<std::filesystem::path> stored_files(const std::filesystem::path& folder);

[[nodiscard]] StoredFile describe_file(const std::filesystem::path& path);

/// Checks the checksums, and that the file holds what its name says. With `deep`, also checks that
/// the contents are right, if the file says enough for that. Returns whether it has checked the
/// contents. Throws Fault::damaged, Fault::newer or Fault::system.
bool check_file(const std::filesystem::path& path, bool deep, const Control& control);

/// Removes a table, an automaton or a temporary file. The file must be loyd's by its content, or be
/// in `folder` under a name that loyd makes. Throws Fault::system.
Removal remove_table_file(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace loyd::pdb
