// Internal. The processor's event counters, through Linux's perf_event_open.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace loyd::profile {

struct CountedEvent {
  std::string_view name;
  std::uint32_t type;    ///< As in perf_event_attr.
  std::uint64_t config;  ///< Likewise.
};

/// Cycles, instructions, and misses of the last cache, the data TLB and the branch predictor.
[[nodiscard]] std::span<const CountedEvent> hardware_events();

using EventCounts = std::map<std::string_view, double>;

/// Counts user-mode events on the calling thread, and on every thread that is started from it
/// later. So make it before any thread pool: oneTBB keeps its threads from one pool to the next.
class EventCounters {
 public:
  explicit EventCounters(std::span<const CountedEvent> events);
  ~EventCounters();
  EventCounters(const EventCounters&) = delete;
  EventCounters& operator=(const EventCounters&) = delete;

  /// Why the kernel gave none of the events; empty if it gave some.
  [[nodiscard]] const std::string& refusal() const { return refusal_; }

  /// The counts since the last lap. When events must take turns on the processor's counters, each
  /// is scaled up to the whole time; an event that had no turn is left out.
  EventCounts lap();

 private:
  struct Totals {  // As the kernel writes them.
    std::uint64_t count = 0;
    std::uint64_t enabled = 0;
    std::uint64_t running = 0;
  };
  struct Open {
    std::string_view name;
    int descriptor;
    Totals last = {};
  };

  std::vector<Open> open_;
  std::string refusal_;
};

}  // namespace loyd::profile
