// Internal. Work that several threads need, and that is done only once.
#pragma once

#include <functional>
#include <memory>

namespace loyd {

/// Like std::once_flag, but the threads that wait for the work join its parallel regions.
class CollaborativeOnce {
 public:
  CollaborativeOnce();
  ~CollaborativeOnce();
  CollaborativeOnce(const CollaborativeOnce&) = delete;
  CollaborativeOnce& operator=(const CollaborativeOnce&) = delete;

  /// Returns once the work of one call has returned. If the work throws, the next call tries again.
  void call(const std::function<void()>& work);

 private:
  struct Flag;
  std::unique_ptr<Flag> flag_;
};

}  // namespace loyd
