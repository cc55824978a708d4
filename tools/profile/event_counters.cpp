#include "tools/profile/event_counters.hpp"

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

namespace loyd::profile {
namespace {

std::string why_no_events(int code) {
  if (code == EACCES || code == EPERM) {
    return "the kernel does not allow them; see kernel.perf_event_paranoid, or the container's "
           "rules";
  }
  if (code == ENOENT || code == ENODEV || code == EOPNOTSUPP || code == ENOSYS) {
    return "the kernel offers none, as is usual in a virtual machine";
  }
  return "the kernel says: " + std::generic_category().message(code);
}

}  // namespace

std::span<const CountedEvent> hardware_events() {
  constexpr std::uint64_t kTlbReadMisses = PERF_COUNT_HW_CACHE_DTLB |
                                           (PERF_COUNT_HW_CACHE_OP_READ << 8) |
                                           (PERF_COUNT_HW_CACHE_RESULT_MISS << 16);
  static constexpr std::array<CountedEvent, 5> kEvents{
      {{"cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES},
       {"instructions", PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS},
       {"cache_misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES},
       {"tlb_misses", PERF_TYPE_HW_CACHE, kTlbReadMisses},
       {"branch_misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES}}};
  return kEvents;
}

EventCounters::EventCounters(std::span<const CountedEvent> events) {
  for (const CountedEvent& event : events) {
    perf_event_attr wanted{};
    wanted.size = sizeof wanted;
    wanted.type = event.type;
    wanted.config = event.config;
    wanted.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
    wanted.inherit = 1;
    wanted.exclude_kernel = 1;
    wanted.exclude_hv = 1;
    const long descriptor = syscall(SYS_perf_event_open, &wanted, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
    if (descriptor >= 0) {
      open_.push_back({event.name, static_cast<int>(descriptor)});
    } else if (refusal_.empty()) {
      refusal_ = why_no_events(errno);
    }
  }
  if (!open_.empty()) refusal_.clear();
}

EventCounters::~EventCounters() {
  for (const Open& event : open_) close(event.descriptor);
}

EventCounts EventCounters::lap() {
  EventCounts counts;
  for (Open& event : open_) {
    Totals now;
    if (read(event.descriptor, &now, sizeof now) != sizeof now) continue;
    const Totals before = std::exchange(event.last, now);
    if (now.running == before.running) continue;
    counts[event.name] = static_cast<double>(now.count - before.count) *
                         static_cast<double>(now.enabled - before.enabled) /
                         static_cast<double>(now.running - before.running);
  }
  return counts;
}

}  // namespace loyd::profile
