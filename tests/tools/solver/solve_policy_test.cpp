#include "tools/solver/optimal/solve_policy.hpp"

#include <gmock/gmock.h>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <utility>
#include <vector>

namespace loyd::test {
namespace {

using namespace solver;

using testing::ElementsAre;

/// Plays back a list of states, one for each iteration, and logs the policy's steps.
class ScriptedSearch final : public UpperBoundSource {
 public:
  std::vector<std::string> steps;
  int known_length = std::numeric_limits<int>::max();
  int beam_length = std::numeric_limits<int>::max();  // What any beam finds.

  explicit ScriptedSearch(std::vector<SearchProgress> script) : script_(std::move(script)) {}

  [[nodiscard]] bool finished() const { return next_ == script_.size(); }
  [[nodiscard]] SearchProgress state() const { return script_.at(next_); }
  void upgrade_pdbs() {
    steps.emplace_back("upgrade");
    script_[next_].needs_heuristic = false;
  }
  void select_instance_pdbs() { steps.emplace_back("select"); }
  void run_iteration() { steps.push_back("bound " + std::to_string(script_[next_++].lower_bound)); }

  [[nodiscard]] int upper_bound() const override { return known_length; }
  void run_beam(std::uint64_t nodes) override {
    steps.push_back("beam " + std::to_string(nodes));
    known_length = beam_length;
  }

 private:
  std::vector<SearchProgress> script_;
  std::size_t next_ = 0;
};

SearchProgress with_pdbs(int bound, std::uint64_t expanded, bool can_select = false) {
  return {.uses_pdbs = true,
          .can_select_pdbs = can_select,
          .lower_bound = bound,
          .stage_expanded = expanded,
          .total_expanded = expanded};
}

TEST(SolvePolicy, UpgradesOnlyWhenAStageHasEnded) {
  ScriptedSearch search({{.needs_heuristic = true, .lower_bound = 40},
                         {.lower_bound = 42},
                         {.needs_heuristic = true, .lower_bound = 42},
                         {.lower_bound = 44}});
  SolvePolicy(search, &search).run();
  EXPECT_THAT(search.steps,
              ElementsAre("upgrade", "bound 40", "bound 42", "upgrade", "bound 42", "bound 44"));
}

TEST(SolvePolicy, TheBeamGetsAFallingShareOfTheWork) {
  ScriptedSearch search({with_pdbs(80, 249'999), with_pdbs(82, 250'000), with_pdbs(84, 900'000'000),
                         with_pdbs(86, 8'000'000'000)});
  SolvePolicy(search, &search).run();
  EXPECT_THAT(search.steps, ElementsAre("bound 80", "beam 50000", "bound 82", "beam 10000000",
                                        "bound 84", "beam 40000000", "bound 86"));
}

TEST(SolvePolicy, ASolutionAtTheLowerBoundSavesTheSelectionAndTheIteration) {
  ScriptedSearch search({with_pdbs(80, 1'000'000, true), with_pdbs(82, 9'000'000, true)});
  search.beam_length = 82;
  SolvePolicy(search, &search).run();
  EXPECT_THAT(search.steps, ElementsAre("beam 200000", "select", "bound 80"));
  EXPECT_FALSE(search.finished());
}

TEST(SolvePolicy, RunsNoBeamWithoutPdbsOrWithoutASource) {
  ScriptedSearch plain({{.lower_bound = 80, .stage_expanded = 9'000'000}});
  SolvePolicy(plain, &plain).run();
  EXPECT_THAT(plain.steps, ElementsAre("bound 80"));

  ScriptedSearch alone({with_pdbs(80, 9'000'000)});
  alone.known_length = 80;
  SolvePolicy(alone).run();
  EXPECT_THAT(alone.steps, ElementsAre("bound 80"));
}

TEST(SolvePolicy, SelectsInstancePdbsOnlyForAHardBoardThatAllowsIt) {
  SearchProgress after_upgrade = with_pdbs(82, 150'000, true);
  after_upgrade.stage_expanded = 0;
  ScriptedSearch search({with_pdbs(80, 149'999, true), after_upgrade, with_pdbs(84, 9'000'000)});
  SolvePolicy(search).run();
  EXPECT_THAT(search.steps, ElementsAre("bound 80", "select", "bound 82", "bound 84"));
}

}  // namespace
}  // namespace loyd::test
