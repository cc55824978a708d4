#include "tools/solver/optimal/pdb_upgrade_policy.hpp"

#include <gmock/gmock.h>

#include <array>
#include <memory>
#include <vector>

namespace loyd::test {
namespace {

using pdb::Preset;
using solver::PdbUpgradePolicy;

/// A 4x4 node costs 30 ns without PDBs, and 50 ns with them.
class Upgrades : public testing::Test {
 protected:
  PdbUpgradePolicy::Decision choose(const PdbUpgradePolicy::Demand& demand = {}) {
    return policy.choose([this](Preset preset) { return costs[static_cast<int>(preset)]; }, demand);
  }
  void search_plainly(double seconds) { policy.record_work({}, seconds / 30e-9); }

  PdbUpgradePolicy policy{{4, 4}};
  std::shared_ptr<const void> tables = std::make_shared<int>();
  std::array<PdbUpgradePolicy::Cost, 3> costs{
      {{.price = 0.3, .seconds = 0.3, .longest_build = 0.1},
       {.price = 5, .seconds = 5},
       {.price = 100, .seconds = 25, .for_one_board = true}}};
};

TEST_F(Upgrades, OneHardBoardEarnsEachPresetWhenItsWorkEqualsThePrice) {
  std::vector<int> tenths_of_seconds;
  double seconds = 0;
  std::uint64_t expanded = 0;
  for (auto decision = choose(); decision.ready.preset != Preset::large;
       decision = choose({.expanded = expanded})) {
    if (decision.upgrade) {
      policy.set_current(*decision.upgrade, tables);
      tenths_of_seconds.push_back(static_cast<int>(10 * seconds));
      continue;
    }
    policy.record_work(decision.ready, decision.ready.nodes);
    expanded += decision.ready.nodes;
    seconds += static_cast<double>(decision.ready.nodes) * (decision.ready.preset ? 50e-9 : 30e-9);
  }
  EXPECT_THAT(tenths_of_seconds, testing::ElementsAre(3, 50, testing::Ge(997)));
}

TEST_F(Upgrades, EasyBoardsNeverAddUpToALargeBuildButTheyLoadItsFiles) {
  policy.set_current(Preset::standard, tables);
  search_plainly(1e6);
  EXPECT_EQ(choose({.expanded = 1000}).upgrade, std::nullopt);
  EXPECT_EQ(choose({.expanded = 3'000'000'000, .seconds_left = 30}).upgrade, std::nullopt);
  EXPECT_EQ(choose({.expanded = 3'000'000'000, .seconds_left = 60}).upgrade, Preset::large);
  costs[2] = {.price = 0.1, .seconds = 0.25};
  search_plainly(2e6);
  EXPECT_EQ(choose({.expanded = 1000}).upgrade, Preset::large);
}

TEST_F(Upgrades, ShortRequestsEarnABuildForLaterOnesWithoutBreakingAStageForIt) {
  search_plainly(0.2);
  EXPECT_EQ(choose({.seconds_left = 0.05}).ready.nodes, PdbUpgradePolicy::kUnlimitedNodes);
  search_plainly(0.2);
  EXPECT_EQ(choose({.seconds_left = 0.05}).upgrade, Preset::small);
  EXPECT_EQ(choose({.seconds_left = 0.05, .for_later_boards = false}).upgrade, std::nullopt);
}

TEST_F(Upgrades, AShortProcessBeginsEarlyOnlyIfItCanFinishATable) {
  search_plainly(0.02);
  EXPECT_EQ(choose({.seconds_left = 0.05}).upgrade, std::nullopt);
  EXPECT_EQ(choose({.seconds_left = 0.2}).upgrade, Preset::small);
  EXPECT_EQ(choose().upgrade, std::nullopt);
}

TEST_F(Upgrades, AShortRequestLoadsTheBestFilesThatItCanWaitFor) {
  costs = {{{.price = 0, .seconds = 0.001}, {.price = 0, .seconds = 0.03}, {}}};
  search_plainly(0.001);
  EXPECT_EQ(choose({.seconds_left = 0.016}).upgrade, Preset::small);
  EXPECT_EQ(choose({.seconds_left = 1}).upgrade, Preset::standard);
}

TEST_F(Upgrades, AnEvictedOrRefusedPresetMustBeEarnedAgain) {
  costs = {{{}, {.price = 0, .seconds = 0.03}, {}}};
  policy.set_current(Preset::standard, tables);
  EXPECT_EQ(choose().ready.preset, Preset::standard);
  tables.reset();
  EXPECT_EQ(choose().ready.preset, std::nullopt);
  search_plainly(0.02);
  EXPECT_EQ(choose().upgrade, std::nullopt);
  search_plainly(0.02);
  EXPECT_EQ(choose().upgrade, Preset::standard);
  policy.refuse(Preset::standard);
  EXPECT_EQ(choose().upgrade, std::nullopt);
  search_plainly(0.05);
  EXPECT_EQ(choose().upgrade, Preset::standard);
}

}  // namespace
}  // namespace loyd::test
