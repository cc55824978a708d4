// Internal. Chooses between vector code and its portable equivalent.
#pragma once

#include <cstdint>
#include <cstdlib>

// A function marked LOYD_AVX2 may run only when best_isa() is Isa::avx2. LOYD_AVX2_ENTRY also
// inlines all that the function calls, so shared templates are compiled again for that target.
// Nothing uses pext or pdep, which are very slow on Zen 1 and 2.
#if defined(__x86_64__)
#define LOYD_HAS_AVX2 1
#define LOYD_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define LOYD_AVX2_ENTRY LOYD_AVX2 __attribute__((flatten))
#else
#define LOYD_HAS_AVX2 0
#endif

namespace loyd {

enum class Isa : std::uint8_t { portable, avx2 };

/// The fastest code that this processor runs, or the portable code if LOYD_PORTABLE is set in the
/// environment.
[[nodiscard]] inline Isa best_isa() {
#if LOYD_HAS_AVX2
  static const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt") &&
                           std::getenv("LOYD_PORTABLE") == nullptr;
  if (avx2) return Isa::avx2;
#endif
  return Isa::portable;
}

}  // namespace loyd
