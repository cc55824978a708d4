#include "engine/base/parse_double.hpp"

#include <cerrno>
#include <cstdlib>
#include <string>

namespace loyd {

/// strtod also accepts leading space, a plus sign and hexadecimal. The locale is always "C" here.
std::optional<double> parse_double(std::string_view text) {
  if (text.empty() || text.starts_with('+')) return std::nullopt;
  if (text.find_first_of(" \t\n\v\f\rxX") != std::string_view::npos) return std::nullopt;
  const std::string terminated(text);
  char* end = nullptr;
  errno = 0;
  const double number = std::strtod(terminated.c_str(), &end);
  if (errno != 0 || end != terminated.data() + terminated.size()) return std::nullopt;
  return number;
}

}  // namespace loyd
