#include "engine/base/output_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <fnmatch.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <random>
#include <system_error>
#include <thread>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/memory.hpp"

namespace loyd {
namespace {

namespace fs = std::filesystem;

/// A rename would replace a link instead of its target. The target need not exist yet.
fs::path follow_links(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code no_link;
  for (int links = 0; links < kMostLinks; ++links) {
    const fs::path target = fs::read_symlink(path, no_link);
    if (no_link) break;
    path = path.parent_path() / target;
  }
  return path;
}

bool still_has_path(const Descriptor& file, const fs::path& path) {
  struct stat held{};
  struct stat named{};
  return fstat(file.get(), &held) == 0 && stat(path.c_str(), &named) == 0 &&
         held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

bool is_empty_file(const fs::path& path) {
  std::error_code not_regular;
  return fs::file_size(path, not_regular) == 0;
}

/// Large writes let the kernel cache the file in huge pages, which later mappings then get.
bool write_parts(const Descriptor& file, std::span<const std::span<const std::byte>> parts) {
  for (std::span<const std::byte> bytes : parts) {
    while (!bytes.empty()) {
      const ssize_t written = write(file.get(), bytes.data(), bytes.size());
      if (written < 0 && errno != EINTR) return false;
      bytes = bytes.subspan(std::max<ssize_t>(written, 0));
    }
  }
  return true;
}

}  // namespace

void occupy_standard_descriptors() {
  int lowest_free = 0;
  while (lowest_free >= 0 && lowest_free <= STDERR_FILENO) {
    lowest_free = open("/", O_PATH | O_CLOEXEC);
  }
  if (lowest_free >= 0) close(lowest_free);
}

void throw_file_error(std::string_view action, const std::filesystem::path& path) {
  const std::string cause = std::generic_category().message(errno);
  throw Error(Fault::system, fmt::format("cannot {} {}: {}", action, path.string(), cause));
}

Descriptor::Descriptor(const std::filesystem::path& path, int flags) {
  occupy_standard_descriptors();
  number_ = open(path.c_str(), flags | O_CLOEXEC, 0666);
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

bool FileType::owns(const fs::path& path) const {
  std::error_code unknown;
  if (!fs::is_regular_file(path, unknown)) return false;
  if (path == own_path) return true;
  std::array<char, 1024> start{};
  const ssize_t size = read(Descriptor(path, O_RDONLY).get(), start.data(), start.size());
  return size > 0 && has_signature({start.data(), static_cast<std::size_t>(size)});
}

OutputFile::OutputFile(fs::path path, FileType type, const std::function<void()>& on_wait)
    : name_(std::move(path)), target_(follow_links(name_)), type_(std::move(type)) {
  std::error_code unknown;
  const fs::file_status status = fs::status(name_, unknown);
  is_stream_ = type_.streamable && (is_fifo(status) || is_character_file(status));
  if (!name_.has_filename() || name_ == "-" ||
      (exists(status) && !is_regular_file(status) && !is_stream_)) {
    throw Error(Fault::input,
                fmt::format("a {} needs the name of a file, not '{}'", type_.noun, name_.string()));
  }
  // `access` also reports a name that cannot be examined, such as a name that is too long.
  const bool must_be_writable = status.type() != fs::file_type::not_found;
  if (must_be_writable && target_ != type_.own_path && access(name_.c_str(), W_OK) != 0) {
    throw_file_error("write", name_);
  }
  if (is_stream_) return;
  check_replaceable();
  check_free_space(1);
  if (on_wait && lock_temp(on_wait)) return;
  // This tests that the folder is writable, and leaves no file behind if the run is killed.
  create_unique_temp();
  discard_temp();
}

void OutputFile::check_replaceable() const {
  std::error_code unknown;
  if (!fs::exists(target_, unknown) || is_empty_file(target_) || type_.owns(target_)) return;
  throw Error(Fault::input,
              fmt::format("{} is not a {} that loyd wrote, and is left as it is; give another name",
                          name_.string(), type_.noun));
}

void OutputFile::check_free_space(std::uint64_t bytes, bool leave_room) const {
  constexpr std::uint64_t kMostRoomToLeave = 2'000'000'000;
  std::error_code unknown;
  const fs::space_info disk = fs::space(target_.parent_path() / ".", unknown);
  if (unknown || disk.capacity == 0) return;
  if (disk.available >= bytes) {
    const std::uint64_t left = disk.available - bytes;
    if (!leave_room || left >= std::min<std::uint64_t>(disk.capacity / 20, kMostRoomToLeave))
      return;
    throw Error(Fault::system, fmt::format("{} would leave only {} free on the disk",
                                           name_.string(), format_bytes(left)));
  }
  throw Error(Fault::system,
              fmt::format("cannot write {}: it needs {}, and the disk has {} free", name_.string(),
                          bytes > 1 ? format_bytes(bytes) : "room", format_bytes(disk.available)));
}

/// Returns false if the file system has no locks, or a user's file has the temporary name.
bool OutputFile::lock_temp(const std::function<void()>& on_wait) {
  const fs::path path = fs::path(target_) += kTempSuffix;
  for (;;) {
    Descriptor file(path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_NONBLOCK);
    if (!file) return false;
    while (flock(file.get(), LOCK_EX | LOCK_NB) != 0) {
      if (errno != EWOULDBLOCK) {
        if (is_empty_file(path)) unlink(path.c_str());
        return false;
      }
      on_wait();
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    // The writer before may have renamed or removed the file that was locked.
    if (!still_has_path(file, path)) continue;
    const bool own = target_ == type_.own_path || is_empty_file(path) || type_.owns(path);
    if (!own || ftruncate(file.get(), 0) != 0) return false;
    temp_path_ = path;
    temp_ = std::move(file);
    return true;
  }
}

void OutputFile::create_unique_temp() {
  do {
    const std::string name = fmt::format(".loyd-{:08x}{}", std::random_device{}(), kTempSuffix);
    temp_path_ = target_.parent_path() / name;
    temp_ = Descriptor(temp_path_, O_WRONLY | O_CREAT | O_EXCL);
  } while (!temp_ && errno == EEXIST);
  if (!temp_) throw_file_error("write", name_);
  flock(temp_.get(), LOCK_EX | LOCK_NB);  // A lock keeps `remove_own_file` away.
}

void OutputFile::discard_temp() {
  if (temp_) unlink(temp_path_.c_str());
  temp_ = {};
}

void OutputFile::commit(std::span<const std::span<const std::byte>> parts) {
  if (is_stream_) {
    const Descriptor stream(name_, O_WRONLY);
    if (!stream || !write_parts(stream, parts)) throw_file_error("write", name_);
    return;
  }
  if (!temp_) create_unique_temp();
  // A user's file keeps its permissions. A rebuilt table gets the default ones.
  if (struct stat old{}; stat(target_.c_str(), &old) == 0 && target_ != type_.own_path) {
    fchmod(temp_.get(), old.st_mode & 0777);
  }
  if (!write_parts(temp_, parts) || fsync(temp_.get()) != 0) throw_file_error("write", name_);
  // Another file may have taken the name during the work. If the user sent standard output
  // to the same file, as with --html /dev/stdout, its content is what loyd printed.
  if (std::error_code unknown; !fs::equivalent(target_, "/dev/stdout", unknown)) {
    check_replaceable();
  }
  if (rename(temp_path_.c_str(), target_.c_str()) != 0) throw_file_error("write", name_);
  temp_ = {};
}

bool is_unique_temp_file(const fs::path& path) {
  std::string pattern = ".loyd-";
  for (int digit = 0; digit < 8; ++digit) pattern += "[0-9a-f]";
  pattern += OutputFile::kTempSuffix;
  return fnmatch(pattern.c_str(), path.filename().c_str(), 0) == 0;
}

Removal remove_own_file(const fs::path& path, const FileType& type) {
  if (!type.owns(path)) return Removal::not_own;
  Descriptor temp;
  if (path.extension() == OutputFile::kTempSuffix) {
    temp = Descriptor(path, O_WRONLY | O_NONBLOCK);
    const bool busy = flock(temp.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (temp && (busy || !still_has_path(temp, path))) return Removal::being_written;
  }
  if (unlink(path.c_str()) != 0 && errno != ENOENT) throw_file_error("remove", path);
  return Removal::removed;
}

}  // namespace loyd
