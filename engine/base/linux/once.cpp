#include "engine/base/parallel/once.hpp"

#include <oneapi/tbb/collaborative_call_once.h>

namespace loyd {

struct CollaborativeOnce::Flag : tbb::collaborative_once_flag {};

CollaborativeOnce::CollaborativeOnce() : flag_(std::make_unique<Flag>()) {}

CollaborativeOnce::~CollaborativeOnce() = default;

void CollaborativeOnce::call(const std::function<void()>& work) {
  tbb::collaborative_call_once(*flag_, work);
}

}  // namespace loyd
