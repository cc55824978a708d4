// Internal, exported. Why work ended before it had its full answer.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/base/control.hpp"
#include "engine/base/error.hpp"

namespace loyd {

enum class StopReason : std::uint8_t {
  none,  ///< The work was not stopped.
  interrupted,
  node_limit,
  time_limit,
  memory_limit,
  bound_proved,     ///< The lower bound that the caller asked for is proved.
  beam_too_narrow,  ///< A beam search dropped every path to the goal.
  out_of_reach,     ///< A proof was predicted to take far too long, and was not begun.
};

[[nodiscard]] constexpr std::string_view describe(StopReason reason) {
  switch (reason) {
    case StopReason::none:
      break;
    case StopReason::interrupted:
      return "the search was interrupted";
    case StopReason::node_limit:
      return "the node limit was reached";
    case StopReason::time_limit:
      return "the time limit was reached";
    case StopReason::memory_limit:
      return "the memory limit was reached";
    case StopReason::bound_proved:
      return "the bound that was asked for is proved";
    case StopReason::beam_too_narrow:
      return "the beam dropped every way to the goal";
    case StopReason::out_of_reach:
      return "a proof looks far out of reach; --fast gives the best solution that its time allows";
  }
  return {};
}

/// The limit that has just stopped work after this many expansions. If no other limit has been
/// reached, the memory limit was the cause.
[[nodiscard]] inline StopReason stop_reason(const Limits& limits, std::uint64_t expanded) {
  if (limits.stop.stop_requested()) return StopReason::interrupted;
  if (expanded >= limits.nodes) return StopReason::node_limit;
  return limits.reached() ? StopReason::time_limit : StopReason::memory_limit;
}

/// Says in words which limit has just stopped work after this many expansions.
[[nodiscard]] inline std::string_view limit_reason(const Limits& limits, std::uint64_t expanded) {
  return describe(stop_reason(limits, expanded));
}

/// Throws Fault::stopped at a limit. This is for work that has no partial result to return.
inline void throw_if_reached(const Limits& limits, std::uint64_t expanded = 0) {
  if (limits.reached(expanded)) {
    throw Error(Fault::stopped, std::string(limit_reason(limits, expanded)));
  }
}

}  // namespace loyd
