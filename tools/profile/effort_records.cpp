// The records that do not depend on the clock: nodes, and the values of heuristics.
#include <nlohmann/json.hpp>

#include <cassert>
#include <map>
#include <utility>

#include "tools/io/positions/puzzle_text.hpp"
#include "tools/profile/records.hpp"
#include "tools/profile/statistics.hpp"

namespace loyd::profile {
namespace {

io::Json distance_or_null(const std::optional<int>& distance) {
  return distance ? io::Json(*distance) : io::Json();
}

/// Counts each value, so that a million boards take little memory: easy boards repeat their counts.
class MedianCounter {
 public:
  void add(std::uint64_t value) {
    ++counts_[value];
    ++total_;
  }
  [[nodiscard]] double value() const {
    return total_ == 0 ? kNoFigure : (at_rank((total_ - 1) / 2) + at_rank(total_ / 2)) / 2;
  }

 private:
  [[nodiscard]] double at_rank(std::size_t rank) const {
    auto entry = counts_.begin();
    for (; rank >= entry->second; ++entry) rank -= entry->second;
    return static_cast<double>(entry->first);
  }

  std::map<std::uint64_t, std::size_t> counts_;
  std::size_t total_ = 0;
};

}  // namespace

Records depth_records(const ConfigurationName& name, const BoardSet& set,
                      const BoardResults& results) {
  struct Depth {
    std::size_t limited = 0;
    Mean expanded, generated, length, branching;
    MedianCounter expansions;
    TechniqueTally techniques;
  };
  std::map<std::pair<bool, std::optional<int>>, Depth> depths;  // An unknown distance sorts last.
  results.for_each(set, [&](const ProfileBoard& entry, const Solution& solution) {
    Depth& depth = depths[{!entry.distance, entry.distance}];
    depth.techniques.add(solution);
    if (hit_a_limit(solution)) {
      ++depth.limited;
      return;
    }
    depth.expanded.add(solution.counters.expanded);
    depth.generated.add(solution.counters.generated);
    depth.length.add(solution.length);
    depth.branching.add(effective_branching_factor(solution.counters.generated, solution.length));
    depth.expansions.add(solution.counters.expanded);
  });
  Records records;
  for (const auto& [key, depth] : depths) {
    io::Json& record = records.emplace_back(name.start_record("depth"));
    record["depth"] = distance_or_null(key.second);
    record["solved"] = depth.expanded.count;
    record["limited"] = depth.limited;
    record["mean_expanded"] = figure(depth.expanded.value());
    record["median_expanded"] = figure(depth.expansions.value());
    record["mean_generated"] = figure(depth.generated.value());
    record["mean_length"] = figure(depth.length.value());
    record["branching_factor"] = figure(depth.branching.value());
    depth.techniques.add_to(record);
  }
  return records;
}

Records iteration_records(const ConfigurationName& name, const BoardResults& results) {
  Records records;
  for (const IterationTotals& level : results.iterations()) {
    io::Json& record = records.emplace_back(name.start_record("iteration"));
    record["iteration"] = records.size();
    record["mean_bound"] = level.bound.value();
    record["completed"] = level.expanded.count;
    record["mean_expanded"] = figure(level.expanded.value());
    record["mean_generated"] = figure(level.generated.value());
    record["growth"] = figure(quotient(level.expanded.sum, level.before));
    record["unfinished"] = level.unfinished.count;
    record["mean_unfinished_expanded"] = figure(level.unfinished.value());
    results.techniques().add_to(record);
  }
  return records;
}

io::Json board_record(const ConfigurationName& name, const ProfileBoard& entry,
                      const Solution& solution) {
  io::Json record = name.start_record("board");
  record["id"] = entry.id;
  record["board"] = io::start_text(entry.problem);
  record["distance"] = distance_or_null(entry.distance);
  record["status"] = hit_a_limit(solution) ? "limit" : status_name(solution.status);
  record["length"] = solution.solved() ? io::Json(solution.length) : io::Json();
  record["expanded"] = solution.counters.expanded;
  record["generated"] = solution.counters.generated;
  record["seconds"] = solution.seconds;
  TechniqueTally techniques;
  techniques.add(solution);
  techniques.add_to(record);
  return record;
}

Records heuristic_records(const std::string& heuristic, const BoardSet& set,
                          const std::function<int(const ProfileBoard&)>& estimate) {
  std::map<int, std::size_t> values;
  std::map<int, std::size_t> errors;
  assert(set.size() > 0);
  Mean value;
  Mean error;
  Mean distance;
  std::size_t exact = 0;
  std::size_t over = 0;
  for (BoardSet::Reader boards(set); const auto entry = boards.next();) {
    const int estimated = estimate(*entry);
    ++values[estimated];
    value.add(estimated);
    if (!entry->distance) continue;
    const int short_by = *entry->distance - estimated;
    ++errors[short_by];
    error.add(short_by);
    distance.add(*entry->distance);
    exact += short_by == 0 ? 1 : 0;
    over += short_by < 0 ? 1 : 0;
  }
  Records records(1);
  records[0] = {{"record", "heuristic"},
                {"heuristic", heuristic},
                {"boards", set.size()},
                {"mean_value", value.value()},
                {"min_value", values.begin()->first},
                {"max_value", values.rbegin()->first},
                {"known", error.count},
                {"mean_distance", figure(distance.value())},
                {"mean_error", figure(error.value())},
                {"max_error", errors.empty() ? io::Json() : io::Json(errors.rbegin()->first)},
                {"share_of_distance", figure(1 - quotient(error.sum, distance.sum))},
                {"exact", exact},
                {"overestimates", over}};
  const auto list = [&](const char* kind, const std::map<int, std::size_t>& histogram) {
    for (const auto& [key, count] : histogram) {
      records.push_back(
          {{"record", kind}, {"heuristic", heuristic}, {kind, key}, {"boards", count}});
    }
  };
  list("value", values);
  list("error", errors);
  return records;
}

}  // namespace loyd::profile
