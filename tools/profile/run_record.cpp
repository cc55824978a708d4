#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <functional>

#include "tools/profile/records.hpp"
#include "tools/profile/statistics.hpp"

namespace loyd::profile {
namespace {

double median_over(const Run& run, const std::function<double(const Trial&)>& of) {
  std::vector<double> values;
  values.reserve(run.trials.size());
  for (const Trial& trial : run.trials) values.push_back(of(trial));
  return median(std::move(values));
}

double expansion_rate(const Trial& trial) {
  return quotient(trial.counters.expanded, trial.search_seconds);
}

const Trial& most_limited(const Run& run) {
  return *std::ranges::max_element(run.trials, {}, &Trial::limited);
}

void add_outcome(io::Json& record, const Run& run) {
  const Trial& worst = most_limited(run);
  record["status"] = worst.limited > 0 ? "limit" : "complete";
  record["reason"] = worst.limited > 0 ? io::Json(worst.reason) : io::Json();
  record["repeats"] = run.trials.size();
  record["boards"] = worst.length.count + worst.limited;
  record["solved"] = worst.length.count;
  record["optimal"] = worst.optimal;
  record["limited"] = worst.limited;
  record["mean_length"] = figure(worst.length.value());
  record["branching_factor"] = figure(worst.branching.value());
}

void add_throughput(io::Json& record, const Run& run) {
  const auto count = [&](std::uint64_t Counters::* member) {
    return std::llround(median_over(run, [&](const Trial& t) { return t.counters.*member; }));
  };
  record["expanded"] = count(&Counters::expanded);
  record["generated"] = count(&Counters::generated);
  record["expanded_per_second"] = figure(median_over(run, expansion_rate));
  record["generated_per_second"] = figure(median_over(
      run, [](const Trial& t) { return quotient(t.counters.generated, t.search_seconds); }));
  const auto lookups = count(&Counters::lookups);
  record["lookups"] = lookups > 0 ? io::Json(lookups) : io::Json();
  record["lookups_per_node"] =
      lookups > 0 ? figure(quotient(lookups, count(&Counters::expanded))) : io::Json();
}

void add_times(io::Json& record, const Run& run, double built) {
  const auto [quickest, slowest] =
      std::ranges::minmax_element(run.trials, {}, &Trial::search_seconds);
  const double seconds = median_over(run, &Trial::search_seconds);
  record["search_seconds"] = seconds;
  record["search_seconds_min"] = quickest->search_seconds;
  record["search_seconds_max"] = slowest->search_seconds;
  record["spread"] =
      run.trials.size() > 1
          ? figure(quotient(slowest->search_seconds - quickest->search_seconds, seconds))
          : io::Json();
  record["load_seconds"] = median_over(run, &Trial::load_seconds);
  record["build_seconds"] = built > 0 ? built : median_over(run, &Trial::build_seconds);
}

/// Where a limit set the time, a ratio of times says nothing of the threads.
void add_scaling(io::Json& record, const Run& run, const Run& base) {
  const bool comparable = most_limited(run).limited == 0 && most_limited(base).limited == 0;
  const double speedup = comparable ? quotient(median_over(base, &Trial::search_seconds),
                                               median_over(run, &Trial::search_seconds))
                                    : kNoFigure;
  record["base_threads"] = base.threads;
  record["speedup"] = figure(speedup);
  record["efficiency"] = figure(speedup * base.threads / run.threads);
  record["throughput_gain"] =
      figure(quotient(median_over(run, expansion_rate), median_over(base, expansion_rate)));
  const auto idle = [&](const Trial& t) {
    return t.busy_seconds ? std::max(0.0, (run.threads * t.search_seconds) - *t.busy_seconds)
                          : kNoFigure;
  };
  record["idle_seconds"] = figure(median_over(run, idle));
  record["idle_share"] = figure(median_over(
      run, [&](const Trial& t) { return quotient(idle(t), run.threads * t.search_seconds); }));
}

void add_memory(io::Json& record, const Run& run, const std::optional<ReadCost>& reads) {
  const auto peak = std::ranges::max_element(run.trials, {}, &Trial::peak_bytes)->peak_bytes;
  record["table_bytes"] = run.trials.front().table_bytes;
  record["peak_bytes"] = peak ? io::Json(*peak) : io::Json();
  record["huge_page_share"] = figure(
      median_over(run, [](const Trial& t) { return t.huge_page_share.value_or(kNoFigure); }));
  const double lookup = median_over(run, [&](const Trial& t) {
    return quotient(1e9 * t.busy_seconds.value_or(run.threads * t.search_seconds),
                    t.counters.lookups);
  });
  const ReadCost cost = reads.value_or(ReadCost{kNoFigure, kNoFigure});
  record["lookup_ns"] = figure(lookup);
  record["dependent_read_ns"] = figure(cost.dependent);
  record["prefetched_read_ns"] = figure(cost.prefetched);
  record["share_of_read_limit"] = figure(quotient(cost.prefetched, lookup));
}

void add_events(io::Json& record, const Run& run) {
  for (const CountedEvent& event : hardware_events()) {
    record[std::string(event.name) + "_per_node"] = figure(median_over(run, [&](const Trial& t) {
      const auto found = t.events.find(event.name);
      return found == t.events.end() ? kNoFigure : quotient(found->second, t.counters.expanded);
    }));
  }
}

}  // namespace

io::Json figure(double value) { return std::isfinite(value) ? io::Json(value) : io::Json(); }

io::Json ConfigurationName::start_record(const char* kind) const {
  return {
      {"record", kind}, {"algorithm", algorithm}, {"heuristic", heuristic}, {"settings", settings}};
}

io::Json Run::record(const ConfigurationName& name, const Run& base, double built,
                     const std::optional<ReadCost>& reads) const {
  io::Json json = name.start_record("run");
  json["threads"] = threads;
  add_outcome(json, *this);
  add_throughput(json, *this);
  add_times(json, *this, built);
  add_scaling(json, *this, base);
  add_memory(json, *this, reads);
  add_events(json, *this);
  return json;
}

}  // namespace loyd::profile
