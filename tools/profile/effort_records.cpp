// The records that do not depend on the clock: nodes, and the values of heuristics.
#include <nlohmann/json.hpp>

#include <cassert>
#include <map>
#include <utility>

#include "tools/profile/records.hpp"
#include "tools/profile/statistics.hpp"

namespace loyd::profile {
namespace {

io::Json distance_or_null(const std::optional<int>& distance) {
  return distance ? io::Json(*distance) : io::Json();
}

}  // namespace

Records depth_records(const ConfigurationName& name, std::span<const ProfileBoard> boards,
                      std::span<const Solution> solutions) {
  struct Depth {
    std::size_t limited = 0;
    Mean expanded, generated, length, branching;
    std::vector<double> expansions;
  };
  std::map<std::pair<bool, std::optional<int>>, Depth> depths;  // An unknown distance sorts last.
  for (std::size_t i = 0; i < boards.size(); ++i) {
    const Solution& solution = solutions[i];
    Depth& depth = depths[{!boards[i].distance, boards[i].distance}];
    if (hit_a_limit(solution)) {
      ++depth.limited;
      continue;
    }
    depth.expanded.add(solution.counters.expanded);
    depth.generated.add(solution.counters.generated);
    depth.length.add(solution.length);
    depth.branching.add(effective_branching_factor(solution.counters.generated, solution.length));
    depth.expansions.push_back(solution.counters.expanded);
  }
  Records records;
  for (const auto& [key, depth] : depths) {
    io::Json& record = records.emplace_back(name.start_record("depth"));
    record["depth"] = distance_or_null(key.second);
    record["solved"] = depth.expanded.count;
    record["limited"] = depth.limited;
    record["mean_expanded"] = figure(depth.expanded.value());
    record["median_expanded"] = figure(median(depth.expansions));
    record["mean_generated"] = figure(depth.generated.value());
    record["mean_length"] = figure(depth.length.value());
    record["branching_factor"] = figure(depth.branching.value());
  }
  return records;
}

Records iteration_records(const ConfigurationName& name, std::span<const Solution> solutions) {
  struct Level {
    Mean bound, expanded, generated, unfinished;
    double before = 0;  // Expansions by the same boards in the iteration before.
  };
  std::vector<Level> levels;
  for (const Solution& solution : solutions) {
    const auto& iterations = solution.iterations;
    if (levels.size() < iterations.size()) levels.resize(iterations.size());
    for (std::size_t i = 0; i < iterations.size(); ++i) {
      const Counters& counters = iterations[i].counters;
      levels[i].bound.add(iterations[i].bound);
      if (i + 1 == iterations.size()) {
        levels[i].unfinished.add(counters.expanded);
        continue;
      }
      levels[i].expanded.add(counters.expanded);
      levels[i].generated.add(counters.generated);
      if (i > 0) levels[i].before += static_cast<double>(iterations[i - 1].counters.expanded);
    }
  }
  Records records;
  for (const Level& level : levels) {
    io::Json& record = records.emplace_back(name.start_record("iteration"));
    record["iteration"] = records.size();
    record["mean_bound"] = level.bound.value();
    record["completed"] = level.expanded.count;
    record["mean_expanded"] = figure(level.expanded.value());
    record["mean_generated"] = figure(level.generated.value());
    record["growth"] = figure(quotient(level.expanded.sum, level.before));
    record["unfinished"] = level.unfinished.count;
    record["mean_unfinished_expanded"] = figure(level.unfinished.value());
  }
  return records;
}

Records board_records(const ConfigurationName& name, std::span<const ProfileBoard> boards,
                      std::span<const Solution> solutions) {
  Records records;
  for (std::size_t i = 0; i < boards.size(); ++i) {
    const Solution& solution = solutions[i];
    io::Json& record = records.emplace_back(name.start_record("board"));
    record["id"] = boards[i].id;
    record["board"] = boards[i].board.to_string();
    record["distance"] = distance_or_null(boards[i].distance);
    record["status"] = hit_a_limit(solution) ? "limit" : status_name(solution.status);
    record["length"] = solution.solved() ? io::Json(solution.length) : io::Json();
    record["expanded"] = solution.counters.expanded;
    record["generated"] = solution.counters.generated;
    record["seconds"] = solution.seconds;
  }
  return records;
}

Records heuristic_records(const std::string& heuristic, std::span<const ProfileBoard> boards,
                          std::span<const int> estimates) {
  std::map<int, std::size_t> values;
  std::map<int, std::size_t> errors;
  assert(!boards.empty() && estimates.size() == boards.size());
  Mean value;
  Mean error;
  Mean distance;
  std::size_t exact = 0;
  std::size_t over = 0;
  for (std::size_t i = 0; i < boards.size(); ++i) {
    ++values[estimates[i]];
    value.add(estimates[i]);
    if (!boards[i].distance) continue;
    const int short_by = *boards[i].distance - estimates[i];
    ++errors[short_by];
    error.add(short_by);
    distance.add(*boards[i].distance);
    exact += short_by == 0 ? 1 : 0;
    over += short_by < 0 ? 1 : 0;
  }
  Records records(1);
  records[0] = {{"record", "heuristic"},
                {"heuristic", heuristic},
                {"boards", boards.size()},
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
