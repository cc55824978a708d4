#include "engine/base/descriptor.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "engine/base/error.hpp"

namespace loyd {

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

}  // namespace loyd
