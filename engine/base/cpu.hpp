// Internal. The choice between vector code and its portable twin.
#pragma once

#include <cstdint>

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
[[nodiscard]] Isa best_isa();

}  // namespace loyd
