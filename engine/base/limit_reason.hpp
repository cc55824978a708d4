// Internal, exported. Which limit stopped a search.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/base/control.hpp"
#include "engine/base/error.hpp"
#include "engine/base/stop_reason.hpp"

namespace loyd {

/// Says in words which limit has just stopped work after this many expansions.
[[nodiscard]] inline std::string_view limit_reason(const Limits& limits, std::uint64_t expanded) {
  return describe(stop_reason(limits, expanded));
}

/// For work that has no partial result to give. Throws Fault::stopped.
inline void throw_if_reached(const Limits& limits, std::uint64_t expanded = 0) {
  if (limits.reached(expanded)) {
    throw Error(Fault::stopped, std::string(limit_reason(limits, expanded)));
  }
}

}  // namespace loyd
