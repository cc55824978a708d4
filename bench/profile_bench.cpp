// What a profile's instruments cost the search: none of them, switched off, and switched on.
#include <benchmark/benchmark.h>

#include <cstdint>
#include <vector>

#include "tools/profile/trial.hpp"

namespace loyd {
namespace {

enum class Instruments : std::uint8_t { absent, off, on };

/// Solves 300 random 15-puzzles on one thread, and times the search alone.
void profile_overhead(benchmark::State& state, Instruments instruments) {
  const profile::BoardSet set =
      profile::SeededSet{.size = {4, 4}, .count = 300, .distances = {}, .seed = 1}.generate({}, {});
  SolveOptions options;
  options.heuristic = {"pdb:standard"};
  const profile::OptionsByKind by_kind{options};
  profile::TrialOptions setting;
  setting.resources.threads = 1;
  std::optional<profile::EventCounters> counters;
  if (instruments == Instruments::on)
    setting.counters = &counters.emplace(profile::hardware_events());
  while (state.KeepRunning()) {
    if (instruments != Instruments::absent) {
      state.SetIterationTime(profile::run_trial(set, by_kind, setting).search_seconds);
      continue;
    }
    Solver solver(setting.resources);
    profile::load_tables(solver, set, by_kind);
    std::vector<Board> boards;
    for (profile::BoardSet::Reader reader(set); const auto entry = reader.next();) {
      boards.push_back(std::get<Board>(entry->problem));
    }
    const Clock::time_point start = Clock::now();
    for (const Board& board : boards) solver.solve(board, options);
    state.SetIterationTime(seconds_since(start));
  }
}

void timed_by_hand(benchmark::internal::Benchmark* suite) {
  suite->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(profile_overhead, absent, Instruments::absent)->Apply(timed_by_hand);
BENCHMARK_CAPTURE(profile_overhead, off, Instruments::off)->Apply(timed_by_hand);
BENCHMARK_CAPTURE(profile_overhead, on, Instruments::on)->Apply(timed_by_hand);

}  // namespace
}  // namespace loyd
