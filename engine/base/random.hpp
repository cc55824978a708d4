// Internal, exported. Random numbers that are the same with every compiler and standard library.
#pragma once

#include <cstdint>

namespace loyd {

/// SplitMix64 (Steele, Lea and Flood, 2014). It also serves as a standard random bit generator.
class Random {
 public:
  using result_type = std::uint64_t;

  /// Each `stream` of a seed is an independent sequence.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0)
      : state_(mix(mix(seed + kGolden) + stream)) {}

  static constexpr result_type min() { return 0; }
  static constexpr result_type max() { return UINT64_MAX; }
  result_type operator()() { return mix(state_ += kGolden); }

  /// A uniform integer in [0, count).
  std::uint32_t below(std::uint32_t count) {
    __extension__ using Wide = unsigned __int128;
    return static_cast<std::uint32_t>((Wide{(*this)()} * count) >> 64);
  }
  /// Like `below`, but returns `other` only if there is no other value.
  std::uint32_t below_except(std::uint32_t count, std::uint32_t other) {
    if (count < 2) return other;
    const std::uint32_t drawn = below(count - 1);
    return drawn + (drawn >= other ? 1 : 0);
  }
  /// A uniform real number in [0, 1).
  double fraction() { return static_cast<double>((*this)() >> 11) * 0x1p-53; }

 private:
  static constexpr std::uint64_t kGolden = 0x9E3779B97F4A7C15;

  static constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
  }

  std::uint64_t state_;
};

}  // namespace loyd
