#include "tools/profile/machine.hpp"

#include <sys/utsname.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <fstream>
#include <map>
#include <mutex>

#include "tools/text/text_file.hpp"

namespace loyd::profile {
namespace {

/// The "name: value" lines of a file under /proc.
class ProcFields {
 public:
  explicit ProcFields(const char* path) {
    std::ifstream file(path);
    for (std::string name; std::getline(file, name);) {
      const std::size_t colon = name.find(':');
      if (colon == std::string::npos) continue;
      fields_.emplace(text::trimmed(name.substr(0, colon)), text::trimmed(name.substr(colon + 1)));
    }
  }

  /// Empty if there is no such line.
  const std::string& text(const char* name) { return fields_[name]; }
  /// Of a value such as "2048 kB".
  std::uint64_t bytes(const char* name) {
    return 1024 * std::strtoull(text(name).c_str(), nullptr, 10);
  }

 private:
  std::map<std::string, std::string> fields_;
};

}  // namespace

std::string processor_name() {
  ProcFields info("/proc/cpuinfo");
  if (info.text("cpu family").empty()) {  // Only x86 names its processors there.
    utsname system{};
    uname(&system);
    return system.machine;
  }
  return info.text("model name") + " (family " + info.text("cpu family") + ", model " +
         info.text("model") + ")";
}

bool reset_peak_memory() {
  return static_cast<bool>(std::ofstream("/proc/self/clear_refs") << "5" << std::flush);
}

std::optional<std::uint64_t> peak_memory() {
  const std::uint64_t bytes = ProcFields("/proc/self/status").bytes("VmHWM");
  return bytes > 0 ? std::optional(bytes) : std::nullopt;
}

HugePageMonitor::HugePageMonitor()
    : sampler_([this](const std::stop_token& stop) {
        using std::chrono::milliseconds;
        std::mutex mutex;
        std::condition_variable_any woken;
        std::unique_lock lock(mutex);
        for (milliseconds pause(20);
             !woken.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); });
             pause = std::min(2 * pause, milliseconds(1000))) {
          sample();
        }
      }) {}

std::optional<double> HugePageMonitor::finish() {
  sampler_ = {};
  sample();
  return share_;
}

void HugePageMonitor::sample() {
  ProcFields pages("/proc/self/smaps_rollup");
  const std::uint64_t resident = pages.bytes("Rss");
  if (resident <= most_resident_) return;
  most_resident_ = resident;
  const std::uint64_t huge =
      pages.bytes("AnonHugePages") + pages.bytes("FilePmdMapped") + pages.bytes("ShmemPmdMapped");
  share_ = static_cast<double>(huge) / static_cast<double>(resident);
}

}  // namespace loyd::profile
