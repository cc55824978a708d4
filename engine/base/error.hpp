// Internal, exported. The one exception type that loyd throws.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace loyd {

/// The kind of an error, which decides what the caller can do about it.
enum class Fault : std::uint8_t {
  input,    ///< A malformed board, option or file.
  limit,    ///< The work would pass a memory limit.
  stopped,  ///< The deadline passed, or the caller cancelled, before a table was ready.
  damaged,  ///< A stored file fails its checks.
  newer,    ///< A stored file is intact, but a later release wrote it.
  system,   ///< The system failed: a full disk, no permission.
};

class Error : public std::runtime_error {
 public:
  Error(Fault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}
  [[nodiscard]] Fault fault() const { return fault_; }

 private:
  Fault fault_;
};

}  // namespace loyd
