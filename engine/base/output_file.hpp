// Internal. The only code that writes or removes a file. It replaces only an empty file, or a
// file that a FileType recognises as loyd's own. A file appears whole or not at all.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace loyd {

/// If descriptor 0, 1 or 2 is closed, the next file to be opened gets its number, and then receives
/// whatever the process prints. This fills each such gap with a descriptor on which reads and
/// writes still fail, as SQLite does.
void occupy_standard_descriptors();

/// Throws Fault::system with the text of `errno`: "cannot ACTION PATH: ...".
[[noreturn]] void throw_file_error(std::string_view action, const std::filesystem::path& path);

/// An open file that never takes the place of standard input, output or error.
class Descriptor {
 public:
  Descriptor() = default;
  /// Takes the flags of open(2). After a failure the descriptor is false, and `errno` says why.
  Descriptor(const std::filesystem::path& path, int flags);
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  explicit operator bool() const { return number_ >= 0; }
  [[nodiscard]] int get() const { return number_; }

 private:
  int number_ = -1;
};

/// Recognises the files of one type that loyd wrote.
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

/// A file that is about to be written. Construct it before the work, so that a bad path fails
/// early. The data goes to a temporary file in the same folder, which is renamed once it is on
/// disk.
class OutputFile {
 public:
  static constexpr std::string_view kTempSuffix = ".partial";

  /// Throws Fault::input if `path` is no file's name, or holds data that `type` does not own, and
  /// Fault::system if it cannot be written. A symbolic link is followed.
  ///
  /// Passing `on_wait` keeps other loyd processes from writing the file: the temporary file is
  /// PATH.partial, and is locked from now on. While another process has the lock, `on_wait` is
  /// called every few milliseconds, and may throw. The next writer takes over a killed writer's
  /// temporary file. Without `on_wait` or locks, each temporary file has a unique name and the last
  /// writer wins.
  OutputFile(std::filesystem::path path, FileType type, const std::function<void()>& on_wait = {});
  ~OutputFile() { discard_temp(); }
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  /// Throws Fault::system if the disk has no room for so many bytes. A file that the user did not
  /// ask for must `leave_room` for others: 5% of the disk, or 2 GB if that is less.
  void check_free_space(std::uint64_t bytes, bool leave_room = false) const;

  /// Replaces the file with these parts, and gives up the lock. Throws as the constructor does.
  void commit(std::span<const std::span<const std::byte>> parts);
  void commit(std::initializer_list<std::span<const std::byte>> parts) { commit(std::span(parts)); }
  void commit(std::string_view text) { commit({std::as_bytes(std::span(text))}); }

 private:
  void check_replaceable() const;
  [[nodiscard]] bool lock_temp(const std::function<void()>& on_wait);
  void create_unique_temp();
  void discard_temp();

  std::filesystem::path name_;    // As it was given, for messages.
  std::filesystem::path target_;  // With links followed.
  FileType type_;
  bool is_stream_ = false;
  std::filesystem::path temp_path_;
  Descriptor temp_;
};

/// Whether a file has the name of a temporary file that was made without a lock.
[[nodiscard]] bool is_unique_temp_file(const std::filesystem::path& path);

enum class Removal : std::uint8_t { removed, not_own, being_written };

/// Removes a file, if `type` owns it and no writer has locked it. A process that is reading the
/// file is not disturbed. Throws Fault::system.
Removal remove_own_file(const std::filesystem::path& path, const FileType& type);

}  // namespace loyd
