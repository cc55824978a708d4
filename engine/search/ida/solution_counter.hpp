// Internal. Counts and collects the solutions that one iteration of IDA* finds.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <mutex>
#include <set>
#include <utility>
#include <vector>

#include "engine/search/ida/kernel.hpp"

namespace loyd::ida {

/// Threads may share a counter.
class SolutionCounter {
 public:
  /// Stores the `keep` lexicographically smallest paths. Unless `counts_all` is set, the first
  /// solution ends the search.
  explicit SolutionCounter(std::size_t keep, bool counts_all = true)
      : keep_(keep), counts_all_(counts_all) {}

  [[nodiscard]] std::size_t keep() const { return keep_; }
  [[nodiscard]] bool counts_all() const { return counts_all_; }

  /// Records a solution, and returns whether the search should continue. `make_path()` may give
  /// only the first moves of the solution.
  template <class MakePath>
  bool add(MakePath make_path) {
    count_.fetch_add(1, std::memory_order_relaxed);
    if (keep_ > 0) store(make_path());
    return counts_all_;
  }

  /// Adds what was found in another part of the same tree.
  void merge(std::uint64_t count, const std::vector<MovePath>& paths) {
    count_ += count;
    for (const MovePath& path : paths) store(path);
  }

  // Call these two functions only while no search is running.
  [[nodiscard]] std::uint64_t count() const { return count_; }
  [[nodiscard]] const std::set<MovePath>& paths() const { return paths_; }

 private:
  void store(MovePath path) {
    const std::scoped_lock lock(mutex_);
    paths_.emplace(std::move(path));
    if (paths_.size() > keep_) paths_.erase(std::prev(paths_.end()));
  }

  std::size_t keep_;
  bool counts_all_;
  std::atomic<std::uint64_t> count_ = 0;
  std::mutex mutex_;
  std::set<MovePath> paths_;
};

}  // namespace loyd::ida
