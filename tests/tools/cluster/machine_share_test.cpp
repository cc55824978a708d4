#include "tools/cluster/machine_share.hpp"

#include <gmock/gmock.h>

#include <numeric>
#include <vector>

namespace loyd::test {
namespace {

using cluster::RankLimits;
using cluster::share_of_machine;
using testing::ElementsAre;

RankLimits rank_on_cores(int first, int count) {
  RankLimits rank{std::vector<int>(count), {}, {{0, 64'000}}};
  std::iota(rank.cores.begin(), rank.cores.end(), first);
  return rank;
}

std::vector<int> threads_of_each(const std::vector<RankLimits>& ranks) {
  std::vector<int> threads(ranks.size());
  for (std::size_t i = 0; i < ranks.size(); ++i) threads[i] = share_of_machine(ranks, i).threads;
  return threads;
}

TEST(MachineShare, UnboundRanksDivideTheirCpusetWithNoCoreLeftOver) {
  EXPECT_THAT(threads_of_each(std::vector(3, rank_on_cores(16, 8))), ElementsAre(3, 3, 2));
  EXPECT_THAT(threads_of_each(std::vector(3, rank_on_cores(0, 2))), ElementsAre(1, 1, 1));
}

TEST(MachineShare, BoundRanksDivideOnlyTheCoresThatTheyHaveInCommon) {
  EXPECT_THAT(threads_of_each({rank_on_cores(0, 4), rank_on_cores(4, 4)}), ElementsAre(4, 4));
  EXPECT_THAT(threads_of_each({rank_on_cores(0, 8), rank_on_cores(8, 8), rank_on_cores(0, 8)}),
              ElementsAre(4, 8, 4));
  EXPECT_THAT(threads_of_each({rank_on_cores(0, 4), rank_on_cores(0, 2)}), ElementsAre(2, 2));
}

TEST(MachineShare, AQuotaIsDividedAmongTheRanksOfItsGroup) {
  std::vector ranks(3, rank_on_cores(0, 64));
  ranks[0].cpu_quotas = ranks[1].cpu_quotas = {{7, 5000}};
  ranks[2].cpu_quotas = {{8, 4000}};
  EXPECT_THAT(threads_of_each(ranks), ElementsAre(3, 2, 4));
}

TEST(MachineShare, MemoryIsDividedAmongTheRanksUnderEachLimit) {
  std::vector ranks(4, rank_on_cores(0, 4));
  ranks[0].free_memory.push_back({7, 10'000});
  ranks[1].free_memory.push_back({7, 10'010});
  ranks[3].free_address_space = 1000;
  using testing::FieldsAre;
  EXPECT_THAT(share_of_machine(ranks, 1), FieldsAre(1, 4000, 2));
  EXPECT_THAT(share_of_machine(ranks, 2), FieldsAre(1, 12'800, 4));
  EXPECT_THAT(share_of_machine(ranks, 3), FieldsAre(1, 800, 1));
}

}  // namespace
}  // namespace loyd::test
