#include "engine/base/parallel/once.hpp"

#include <mutex>

namespace loyd {

struct CollaborativeOnce::Flag : std::once_flag {};

CollaborativeOnce::CollaborativeOnce() : flag_(std::make_unique<Flag>()) {}

CollaborativeOnce::~CollaborativeOnce() = default;

void CollaborativeOnce::call(const std::function<void()>& work) { std::call_once(*flag_, work); }

}  // namespace loyd
