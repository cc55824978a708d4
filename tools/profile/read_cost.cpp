// Measures what a random read of memory costs.
#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/base/limit_reason.hpp"
#include "engine/base/mapped_buffer.hpp"
#include "tools/profile/machine.hpp"
#include "tools/profile/statistics.hpp"

namespace loyd::profile {
namespace {

constexpr std::size_t kCacheLine = 64;

/// Picks cache lines by Knuth's MMIX generator, which takes a few cycles. Each way of reading
/// leaves the sum of its bytes in the generator's state, so the compiler cannot drop a read.
class RandomReader {
 public:
  explicit RandomReader(std::span<const std::uint8_t> block)
      : block_(block.data()), lines_(block.size() / kCacheLine) {}

  void dependent(int reads) {
    std::uint64_t state = state_;
    for (int i = 0; i < reads; ++i) {
      const std::uint8_t value = *next(state);
      state += value;
    }
    state_ = state;
  }

  void prefetched(int reads) {
    constexpr unsigned kAhead = 64;
    std::array<const std::uint8_t*, kAhead> waiting;
    waiting.fill(block_);
    std::uint64_t state = state_;
    std::uint64_t sum = 0;
    for (int i = 0; i < reads; ++i) {
      const std::uint8_t*& place = waiting[i % kAhead];
      sum += *place;
      place = next(state);
      __builtin_prefetch(place);
    }
    state_ = state + sum;
  }

 private:
  [[gnu::always_inline]] const std::uint8_t* next(std::uint64_t& state) const {
    state = (state * 6364136223846793005U) + 1442695040888963407U;
    return block_ + (kCacheLine * (((state >> 32) * lines_) >> 32));
  }

  const std::uint8_t* block_;
  std::uint64_t lines_;
  volatile std::uint64_t state_ = 1;
};

}  // namespace

ReadCost measure_read_cost(std::size_t bytes, const Limits& limits) {
  constexpr std::size_t kPage = 4096;
  constexpr int kSamples = 5;
  MappedBuffer pages = MappedBuffer::allocate(std::max(bytes, kPage));
  // A page that was never written is the system's one page of zeros.
  for (std::size_t at = 0; at < pages.bytes().size(); at += kPage) {
    if (at % (1024 * kPage) == 0) throw_if_reached(limits);
    pages.bytes()[at] = 1;
  }
  RandomReader reader(pages.bytes());
  const auto nanoseconds = [&](void (RandomReader::*read)(int), int reads) {
    std::vector<double> samples;
    for (int i = 0; i < kSamples; ++i) {
      throw_if_reached(limits);
      const Clock::time_point start = Clock::now();
      (reader.*read)(reads);
      samples.push_back(seconds_since(start) * 1e9 / reads);
    }
    return median(samples);
  };
  ReadCost cost;
  cost.prefetched = nanoseconds(&RandomReader::prefetched, 1'000'000);  // It warms the caches too.
  cost.dependent = nanoseconds(&RandomReader::dependent, 50'000);
  return cost;
}

}  // namespace loyd::profile
