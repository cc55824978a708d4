// Allocations draw on an allowance, which is half of what was free when the process was last
// measured. When the allowance is spent, the process is measured again. Freeing a small block
// therefore costs nothing, and the allocator's own overhead needs no model.
#include "engine/base/process_memory.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <limits>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/memory.hpp"
#include "engine/base/resident_size.hpp"

namespace loyd::process_memory {
namespace {

constexpr std::size_t kMebibyte = std::size_t{1} << 20;
constexpr std::size_t kNoLimit = std::numeric_limits<std::size_t>::max();
/// A limit must leave the work at least this much.
constexpr std::size_t kLeastUsable = kMebibyte;
/// After a small block is refused, the process may grow by this much while it handles the error.
constexpr std::size_t kGraceBytes = kMebibyte / 8;
/// The memory that huge pages can add to the partly used stack and heap of one thread.
constexpr std::size_t kHugePageSlack = 8 * kMebibyte;

/// The top of the limit, which no plan and no large block may use. Small blocks may use half of it,
/// so the allocation that fails is nearly always a large one. The other half is for reporting a
/// failure, and for code and stacks, which become resident without an allocation.
constexpr std::size_t reserve_of(std::size_t limit) {
  return (3 * kMebibyte) + std::min(limit / 128, 64 * kMebibyte);
}

constexpr std::size_t minus(std::size_t from, std::size_t bytes) {
  return from - std::min(from, bytes);
}

constinit Allocator installed_allocator;
constinit std::atomic<double> mapped_file_share = 1;
constinit thread_local int no_refusal_depth = 0;
thread_local std::optional<LimitReached> last_refusal;

struct Reclaimers {
  std::mutex mutex;
  std::list<std::function<bool()>> all;

  /// The object is never destroyed, because threads may allocate while the process exits.
  static Reclaimers& instance() {
    static auto* const reclaimers = new Reclaimers;
    return *reclaimers;
  }

  bool evict_one() {
    const std::scoped_lock lock(mutex);
    return std::ranges::any_of(all, [](const auto& evict) { return evict(); });
  }
};

/// Set while this thread holds the mutex of the Enforcer, whose own small allocations are ignored.
constinit thread_local bool in_enforcer = false;

class Enforcer {
 public:
  void set_limit(std::size_t bytes) {
    const Lock lock(mutex_);
    measure();
    if (limit_ == kNoLimit) program_ = used_;
    const std::size_t least = program_ + reserve_of(bytes) + kLeastUsable;
    if (bytes < least) {
      throw Error(Fault::limit,
                  fmt::format("loyd needs {} of memory to start, and the limit is {}; give "
                              "--memory-limit {}M or more",
                              format_bytes(least), format_bytes(bytes), (least / kMebibyte) + 2));
    }
    limit_ = bytes;
    measure();
  }

  std::size_t usable() {
    const Lock lock(mutex_);
    return minus(ceiling(), program_);
  }

  std::size_t available() {
    const Lock lock(mutex_);
    const std::size_t change = granted_ - allowance_ + released_;
    if (scarce_ || change > limit_ / 64) measure();
    return minus(ceiling(), used_ + granted_ - allowance_);
  }

  void charge(std::size_t bytes) {
    thread_local bool has_batch = false;
    if (!std::exchange(has_batch, true)) ++threads_;
    if (!draw(bytes)) admit([&] { return try_small(bytes); });
  }

  void track(void* start, std::size_t bytes, Backing backing) {
    admit([&]() -> std::size_t {
      const bool covered = draw(bytes);
      size_.add(start, bytes, backing);
      if (covered) return 0;
      measure();
      if (used_ <= ceiling() || !may_refuse_) return 0;
      size_.remove(start);
      const std::size_t needed = used_ + reserve_of(used_);
      measure();
      return needed;
    });
  }

  void count_file_in_memory(std::size_t bytes) {
    admit([&]() -> std::size_t {
      measure();
      if (used_ + bytes > ceiling() && may_refuse_) return used_ + bytes + reserve_of(limit_);
      files_in_memory_ += bytes;
      measure();
      return 0;
    });
  }

  void untrack(void* start) {
    std::optional<Lock> lock(std::in_place, mutex_);
    const ResidentSize::Block block = size_.remove(start);
    released_ += block.bytes;
    // The allocator would keep these pages for the thread that allocated them, which may be idle.
    const bool discard = block.backing == Backing::heap && (scarce_ || block.bytes > limit_ / 64);
    lock.reset();
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    if (discard) madvise(start, block.bytes / page * page, MADV_DONTNEED);
  }

 private:
  class Lock {
   public:
    explicit Lock(std::mutex& mutex) : lock_(mutex) { in_enforcer = true; }
    ~Lock() { in_enforcer = false; }
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;

   private:
    std::scoped_lock<std::mutex> lock_;
  };

  [[nodiscard]] std::size_t ceiling() const { return minus(limit_, reserve_of(limit_)); }

  bool draw(std::size_t bytes) {
    std::size_t left = allowance_.load(std::memory_order_relaxed);
    while (left >= bytes) {
      if (allowance_.compare_exchange_weak(left, left - bytes)) return true;
    }
    return false;
  }

  void measure() {
    allowance_ = 0;
    used_ = size_.measure(mapped_file_share) + files_in_memory_ + (threads_ * kBatch);
    allowance_ = granted_ = minus(ceiling(), used_) / 2;
    released_ = 0;
    if (used_ < ceiling()) refused_at_ = 0;
    const bool near = minus(ceiling(), used_) < (threads_ + 4) * kHugePageSlack;
    if (std::exchange(near_limit_, near) != near) allow_unrequested_huge_pages(!near);
    const bool scarce = used_ > limit_ / 2;
    if (std::exchange(scarce_, scarce) != scarce) installed_allocator.set_scarce(scarce);
  }

  /// Small blocks are refused only while the process grows, since they may reuse freed memory.
  std::size_t try_small(std::size_t bytes) {
    measure();
    const std::size_t reserve = reserve_of(limit_);
    const std::size_t most =
        std::clamp(refused_at_ + kGraceBytes, ceiling() + (reserve / 2), limit_ - (reserve / 4));
    return used_ + bytes <= most || !may_refuse_ ? 0 : used_ + bytes + reserve;
  }

  /// `attempt` returns 0 if the allocation fits, and otherwise the limit that it needs.
  void admit(const auto& attempt) {
    const bool may_refuse = no_refusal_depth == 0 && std::uncaught_exceptions() == 0;
    const auto needed = [&] {
      const Lock lock(mutex_);
      may_refuse_ = may_refuse;
      return attempt();
    };
    std::size_t bytes = needed();
    if (bytes == 0) return;
    const NoRefusal reclaiming;
    do {
      installed_allocator.collect();
      bytes = needed();
      if (bytes == 0) return;
    } while (Reclaimers::instance().evict_one());
    const Lock lock(mutex_);
    refused_at_ = used_;
    throw LimitReached(last_refusal.emplace(bytes, limit_));
  }

  std::atomic<std::size_t> allowance_ = 0;
  std::atomic<std::size_t> threads_ = 0;  // Each may have charged kBatch bytes in advance.
  std::mutex mutex_;                      // It guards the members below.
  ResidentSize size_;
  std::size_t limit_ = kNoLimit;
  std::size_t program_ = 0;     // The size of the process before its work.
  std::size_t used_ = 0;        // The size at the last measurement.
  std::size_t granted_ = 0;     // The allowance at the last measurement.
  std::size_t released_ = 0;    // The large blocks that have been freed since.
  std::size_t refused_at_ = 0;  // The size at the last refusal, until memory is free again.
  std::size_t files_in_memory_ = 0;
  bool scarce_ = false;
  bool near_limit_ = false;
  bool may_refuse_ = true;  // Whether the attempt that holds the mutex may fail.
};

/// It is null until a limit is set, and is never destroyed.
constinit std::atomic<Enforcer*> enforcer = nullptr;

}  // namespace

LimitReached::LimitReached(std::size_t needed, std::size_t limit) {
  const NoRefusal formatting;
  const std::string least = format_bytes(needed);
  const std::string most = format_bytes(limit);
  fmt::format_to_n(message_.data(), message_.size() - 1,
                   "the work needs {} {} of memory, and the limit is {}; raise --memory-limit",
                   least == most ? "more than" : "at least", least, most);
}

void install(Allocator allocator) { installed_allocator = allocator; }

void set_limit(std::size_t bytes) {
  if (installed_allocator.collect == nullptr) return;
  static auto* const only = new Enforcer;
  only->set_limit(bytes);
  enforcer = only;
}

bool is_enforced() { return enforcer != nullptr; }

std::size_t usable() { return enforcer == nullptr ? kNoLimit : enforcer.load()->usable(); }

std::size_t available() { return enforcer == nullptr ? kNoLimit : enforcer.load()->available(); }

void set_file_share(double share) { mapped_file_share = share; }

double file_share() { return mapped_file_share; }

void count_file_in_memory(std::size_t bytes) {
  if (enforcer != nullptr) enforcer.load()->count_file_in_memory(bytes);
}

void charge(std::size_t bytes) {
  if (enforcer != nullptr && !in_enforcer) enforcer.load()->charge(bytes);
}

void track(void* start, std::size_t bytes, Backing backing) {
  if (enforcer != nullptr) enforcer.load()->track(start, bytes, backing);
}

void untrack(void* start) noexcept {
  if (enforcer != nullptr) enforcer.load()->untrack(start);
}

const LimitReached* refusal_in_flight() noexcept {
  if (!last_refusal) return nullptr;
  if (std::uncaught_exceptions() > 0) return &*last_refusal;
  try {
    if (std::current_exception()) throw;
  } catch (const LimitReached&) {
    return &*last_refusal;
  } catch (...) {
    return nullptr;
  }
  return nullptr;
}

NoRefusal::NoRefusal() { ++no_refusal_depth; }

NoRefusal::~NoRefusal() { --no_refusal_depth; }

Reclaimer::Reclaimer(std::function<bool()> evict) {
  const NoRefusal locked;
  Reclaimers& reclaimers = Reclaimers::instance();
  const std::scoped_lock lock(reclaimers.mutex);
  entry_ = reclaimers.all.insert(reclaimers.all.end(), std::move(evict));
}

Reclaimer::~Reclaimer() {
  Reclaimers& reclaimers = Reclaimers::instance();
  const std::scoped_lock lock(reclaimers.mutex);
  reclaimers.all.erase(entry_);
}

}  // namespace loyd::process_memory
