#include <gtest/gtest.h>

#include "engine/domains/tiles/stm/tile_domain.hpp"
#include "engine/search/layers.hpp"
#include "tests/support/faults.hpp"
#include "tests/support/thread_executor.hpp"

namespace loyd::test {
namespace {

using namespace tiles;

std::uint64_t states_in_layers(Size size, std::size_t memory) {
  ThreadExecutor executor(4);
  Control control = executor.control();
  control.limits.memory = memory;
  control.on_progress = [last = Progress{}](const Progress& progress) mutable { last = progress; };
  const TileDomain<16> domain({.size = size});
  std::uint64_t total = 0;
  for (Layers layers(domain, domain.goal(), control); layers.size() > 0; layers.advance()) {
    total += layers.size();
  }
  return total;
}

TEST(Race, Layers) {
  EXPECT_EQ(states_in_layers({4, 2}, 1 << 24), 20'160);
  EXPECT_THAT([] { states_in_layers({4, 4}, 1 << 20); }, Fails(Fault::limit));
}

}  // namespace
}  // namespace loyd::test
