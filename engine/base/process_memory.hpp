// Internal. The limit on the resident size of the whole process.
//
// Only a program that owns its allocator has this limit: its operator new calls `charge`, and
// every MappedBuffer calls `track`. In any other process these functions do nothing and refuse
// nothing.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <new>

namespace loyd::process_memory {

/// An allocation would have passed the limit. The message says how much memory was needed.
class LimitReached final : public std::bad_alloc {
 public:
  LimitReached(std::size_t needed, std::size_t limit);
  [[nodiscard]] const char* what() const noexcept override { return message_.data(); }

 private:
  std::array<char, 128> message_{};
};

/// Starts to enforce `bytes`, or changes the limit. Throws Fault::limit if the process needs more
/// than that to start its work.
void set_limit(std::size_t bytes);

[[nodiscard]] bool is_enforced();
/// What the limit leaves for the work: all but the program itself and a reserve for reporting.
[[nodiscard]] std::size_t usable();
/// What is left of `usable` now.
[[nodiscard]] std::size_t available();

/// Sets the part of each mapped file that counts against the limit, which is 1 at first. Use 1/n if
/// n processes divide the memory and map the same files, and 0 if the files are on a tmpfs.
void set_file_share(double share);
[[nodiscard]] double file_share();
/// Counts a file that is about to be written to a tmpfs, for the rest of the process's life. Throws
/// LimitReached.
void count_file_in_memory(std::size_t bytes);

/// While this object lives, its thread's allocations are counted but never refused, and run no
/// Reclaimer. It is for short steps that must not fail, and that allocate far less than a megabyte.
class NoRefusal {
 public:
  NoRefusal();
  ~NoRefusal();
  NoRefusal(const NoRefusal&) = delete;
  NoRefusal& operator=(const NoRefusal&) = delete;
};

/// While this object lives, `evict` is called before an allocation is refused. The function frees
/// something and returns true, or else returns false. Any thread may call it from operator new, so
/// a thread must hold a NoRefusal while it holds a lock that `evict` takes.
class Reclaimer {
 public:
  explicit Reclaimer(std::function<bool()> evict);
  ~Reclaimer();
  Reclaimer(const Reclaimer&) = delete;
  Reclaimer& operator=(const Reclaimer&) = delete;

 private:
  std::list<std::function<bool()>>::iterator entry_;
};

// The rest is for the allocator and for MappedBuffer.

struct Allocator {
  /// Says whether freed memory should go back to the system at once.
  void (*set_scarce)(bool scarce) = nullptr;
  /// Returns the calling thread's free memory to the system.
  void (*collect)() = nullptr;
};
/// Call this before any thread starts. Without an allocator, `set_limit` does nothing.
void install(Allocator allocator);

/// A block of this size may stay untouched for long, so it must be tracked.
inline constexpr std::size_t kLargeBlock = std::size_t{128} << 10;
/// A thread may charge this much ahead, and spend it on small blocks.
inline constexpr std::size_t kBatch = std::size_t{32} << 10;

/// Counts small blocks that are about to be allocated. Throws LimitReached.
void charge(std::size_t bytes);

enum class Backing : std::uint8_t { heap, anonymous, file };

/// Counts a block in full from now on, however little of it is resident. Call this before the block
/// is touched. `start` is aligned to a page. Throws LimitReached.
void track(void* start, std::size_t bytes, Backing backing);
/// Call this before the block is freed. It ignores an address that is not tracked.
void untrack(void* start) noexcept;

/// The calling thread's refusal, if it is being thrown or handled. Otherwise null.
[[nodiscard]] const LimitReached* refusal_in_flight() noexcept;

}  // namespace loyd::process_memory
