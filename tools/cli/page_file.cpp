#include "loyd/tools/cli/page_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

#include "loyd/engine/error.hpp"

namespace loyd {

PageFile::PageFile(std::string name, const std::vector<std::string>& inputs)
    : name_(std::move(name)), target_(name_), draft_(name_) {
  if (name_.empty() || name_ == "-") throw Error(Fault::input, "--html needs the name of a file");
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(target_, error);
  if (is_directory(status)) fail(EISDIR);
  if (!is_other(status)) protect(inputs);
  if (exists(status) && access(name_.c_str(), W_OK) != 0) fail(errno);
  if (is_other(status)) return;

  target_ = weakly_canonical(absolute(target_), error);
  if (error) fail(error.value());
  draft_ = target_.parent_path() / fmt::format(".loyd-{}.partial", getpid());
  if (!std::ofstream(draft_)) fail(errno);
  std::filesystem::remove(draft_, error);
}

void PageFile::protect(const std::vector<std::string>& inputs) const {
  std::error_code unknown;
  bool read = equivalent(target_, "/dev/stdin", unknown);
  // A checkpoint that is not there yet can only be known by its path.
  const auto path_of = [&](const std::filesystem::path& name) {
    return weakly_canonical(absolute(name, unknown), unknown);
  };
  const std::filesystem::path own = path_of(target_);
  for (const std::string& input : inputs) {
    read = read || equivalent(target_, input, unknown) || (!own.empty() && path_of(input) == own);
  }
  if (read) throw Error(Fault::input, fmt::format("--html {} would overwrite an input", name_));

  // In `solve --html boards.txt`, the page's name was forgotten.
  constexpr std::string_view kStart = "<!doctype html";
  std::string start(kStart.size(), ' ');
  const auto bytes = std::ifstream(target_).read(start.data(), std::ssize(start)).gcount();
  const bool named = CLI::detail::to_lower(target_.extension()).starts_with(".htm");
  if (bytes > 0 && !named && CLI::detail::to_lower(start) != kStart) {
    throw Error(Fault::input,
                fmt::format("--html {} would overwrite a file that is not a page; give the page "
                            "a name such as page.html",
                            name_));
  }
}

void PageFile::write(std::string_view page, bool only_refusals) const {
  std::error_code unknown;
  if (only_refusals && is_regular_file(target_, unknown)) return;
  std::ofstream out(draft_, std::ios::binary);
  out << page;
  out.close();
  if (out && (draft_ == target_ || std::rename(draft_.c_str(), target_.c_str()) == 0)) return;
  const int code = errno;
  if (draft_ != target_) unlink(draft_.c_str());
  fail(code);
}

void PageFile::fail(int code) const {
  const bool misnamed = code == ENOENT || code == EISDIR || code == ENOTDIR || code == ENAMETOOLONG;
  throw Error(misnamed ? Fault::input : Fault::system,
              fmt::format("cannot write {}: {}", name_, std::generic_category().message(code)));
}

}  // namespace loyd
