// Internal. The only code that writes or removes a file. It touches only files that are loyd's own,
// and a file appears whole or not at all.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

#include "engine/base/descriptor.hpp"

namespace loyd {

/// How to tell that a file is one of loyd's own, of one type.
struct FileType {
  std::string noun;  ///< For messages: "page", "model".
  /// Whether a file that starts with these bytes, at most 1,024, is of this type.
  std::function<bool(std::string_view start)> has_signature;
  /// A path that loyd itself makes, in the table folder. A file there is loyd's even if it is
  /// damaged beyond recognition.
  std::filesystem::path own_path = {};
  bool streamable = false;  ///< Whether it may also be written to a pipe or a terminal.

  /// Whether `path` is a regular file of this type.
  [[nodiscard]] bool owns(const std::filesystem::path& path) const;
};

/// A file that is about to be written. Make one before the work, so that a bad path wastes none.
/// The data goes to a *draft* in the same folder, which takes the file's name once it is on disk.
class OutputFile {
 public:
  static constexpr std::string_view kTempSuffix = ".partial";

  /// Throws Fault::input if `path` is no file's name, or holds data that `type` does not own, and
  /// Fault::system if it cannot be written. A symbolic link is followed.
  ///
  /// With `on_wait`, other processes are kept from writing the file: the draft is PATH.partial, and
  /// is locked from now on. While another process has the lock, `on_wait` is called every few
  /// milliseconds, and may throw. A killed writer's draft is taken over by the next writer. Without
  /// `on_wait`, or where no lock can be had, each draft has a unique name and the last writer wins.
  OutputFile(std::filesystem::path path, FileType type, const std::function<void()>& on_wait = {});
  ~OutputFile() { discard_draft(); }
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  /// Throws Fault::system if the disk has no room for so many bytes.
  void check_free_space(std::uint64_t bytes) const;

  /// Replaces the file with these parts, and gives up the lock. Throws as the constructor does.
  void commit(std::initializer_list<std::span<const std::byte>> parts);
  void commit(std::string_view text) { commit({std::as_bytes(std::span(text))}); }

 private:
  void check_replaceable() const;
  [[nodiscard]] bool lock_draft(const std::function<void()>& on_wait);
  void create_unique_draft();
  void discard_draft();

  std::filesystem::path name_;    // As it was given, for messages.
  std::filesystem::path target_;  // With links followed.
  FileType type_;
  bool is_stream_ = false;
  std::filesystem::path draft_path_;
  Descriptor draft_;
};

/// Whether a file has the name of a draft that was made without a lock.
[[nodiscard]] bool is_unique_temp_file(const std::filesystem::path& path);

enum class Removal : std::uint8_t { removed, not_own, being_written };

/// Removes a file or a draft, if `type` owns it and no writer has it locked. A process that is
/// reading the file goes on undisturbed. Throws Fault::system.
Removal remove_own_file(const std::filesystem::path& path, const FileType& type);

}  // namespace loyd
