// Internal. Compiles one piece of plain code for each instruction set.
#pragma once

#include "engine/base/cpu.hpp"

namespace loyd {

#if LOYD_HAS_AVX2
LOYD_AVX2_ENTRY auto call_with_avx2(const auto& body) { return body(); }
#endif

/// Returns `body()`. The compiler may use `isa` for the body's loops, vectors and bit counts.
auto call_with([[maybe_unused]] Isa isa, const auto& body) {
#if LOYD_HAS_AVX2
  if (isa == Isa::avx2) return call_with_avx2(body);
#endif
  return body();
}

}  // namespace loyd
