// Internal. An open file that never takes the place of standard input, output or error.
#pragma once

#include <filesystem>
#include <string_view>
#include <utility>

namespace loyd {

/// If descriptor 0, 1 or 2 is closed, the next file to be opened gets its number, and then receives
/// whatever the process prints. This fills each such gap with a descriptor on which reads and
/// writes still fail, as SQLite does.
void occupy_standard_descriptors();

/// Throws Fault::system with the text of `errno`: "cannot ACTION PATH: ...".
[[noreturn]] void throw_file_error(std::string_view action, const std::filesystem::path& path);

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

}  // namespace loyd
