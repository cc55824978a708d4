#include "engine/base/cpu.hpp"

#include <cstdlib>

namespace loyd {

Isa best_isa() {
#if LOYD_HAS_AVX2
  static const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt") &&
                           std::getenv("LOYD_PORTABLE") == nullptr;
  if (avx2) return Isa::avx2;
#endif
  return Isa::portable;
}

}  // namespace loyd
