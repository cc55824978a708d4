// Random reads from memory like a table's: the limit on the time of a look-up.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "loyd/engine/system/pages.hpp"

namespace loyd {
namespace {

/// The arguments are the megabytes, and how many reads are prefetched together. Each batch waits
/// for the one before it, so a batch of one shows the latency.
void read_memory(benchmark::State& state) {
  Pages pages = Pages::allocate(state.range(0) * 1'000'000);
  const std::span<std::uint8_t> bytes = pages.bytes();
  std::ranges::fill(bytes, 1);
  std::array<const std::uint8_t*, 128> room{};
  const auto batch = std::span(room).first(state.range(1));
  std::uint64_t random = 1;
  while (state.KeepRunningBatch(std::ssize(batch))) {
    for (const std::uint8_t*& place : batch) {
      random = (random * 6364136223846793005U) + 1442695040888963407U;
      place = &bytes[((random >> 32) * bytes.size()) >> 32];
      __builtin_prefetch(place);
    }
    for (const std::uint8_t* place : batch) random += *place;
  }
  benchmark::DoNotOptimize(random);
}

BENCHMARK(read_memory)->ArgNames({"MB", "batch"})->ArgsProduct({{200, 700, 1700, 2600}, {1, 128}});

}  // namespace
}  // namespace loyd
