#include "tools/python/keywords.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/base/memory.hpp"
#include "tools/io/positions/puzzle_text.hpp"
#include "tools/python/boards.hpp"
#include "tools/python/call.hpp"

namespace loyd::python {

Size size_of(py::handle value) {
  if (py::isinstance<py::str>(value)) return Size::parse(value.cast<std::string>());
  try {
    const auto [width, height] = value.cast<std::pair<int, int>>();
    const Size size{width, height};
    size.check();
    return size;
  } catch (const py::cast_error&) {
    throw py::type_error(fmt::format("size takes '4x3' or (4, 3), not {}", short_repr(value)));
  }
}

void Keywords::refuse(const char* name, py::handle value, bool of_right_type) {
  const std::string message = fmt::format("{} cannot be {}", name, short_repr(value));
  if (of_right_type) throw py::value_error(message);
  throw py::type_error(message);
}

py::object Keywords::number(const char* name, const py::object& value, bool whole) {
  if (PyNumber_Check(value.ptr()) == 0) refuse(name, value, false);
  const double amount = py::float_(value);
  if (!(amount >= 0) || (whole && std::fmod(amount, 1) != 0)) refuse(name, value, true);
  return whole ? py::int_(value) : value;
}

int Keywords::choice(const char* name, std::initializer_list<std::string_view> names) {
  const std::optional given = take<std::string>(name);
  const auto* const found = given ? std::ranges::find(names, *given) : names.begin();
  if (found != names.end()) return static_cast<int>(found - names.begin());
  throw py::value_error(
      fmt::format("{} is one of {}, not '{}'", name, fmt::join(names, ", "), *given));
}

std::optional<std::string> Keywords::path(const char* name) {
  const py::object value = object(name);
  if (value.is_none()) return std::nullopt;
  return py::module_::import("os").attr("fsencode")(value).cast<std::string>();
}

py::object Keywords::callback(const char* name) {
  py::object value = object(name);
  if (!value.is_none() && PyCallable_Check(value.ptr()) == 0) refuse(name, value, false);
  return value;
}

solver::AnyPuzzle Keywords::defined_puzzle(const std::string& name) {
  for (const char* const keyword : {"size", "goal", "moves", "run_length", "known_tiles", "analyze",
                                    "partition", "catalogue", "lock", "phases"}) {
    if (const py::object value = object(keyword); value.is_none() || value.is(py::bool_(false))) {
      continue;
    }
    throw py::value_error(
        fmt::format("{} is for sliding-tile boards, and cannot go with puzzle", keyword));
  }
  const bool has_metric = !remaining_.attr("get")("metric").is_none();
  TwistyRules rules{.metric = static_cast<TurnMetric>(choice("metric", {"htm", "qtm"}))};
  if (remaining_.contains("generators") && py::isinstance<py::str>(remaining_["generators"])) {
    rules.generators = io::split_generators(*take<std::string>("generators"));
  } else if (const std::optional list = take<std::vector<std::string>>("generators")) {
    rules.generators = io::split_generators(fmt::format("{}", fmt::join(*list, ",")));
  }
  solver::AnyPuzzle puzzle = io::load_puzzle(name, rules);
  if (has_metric && puzzle.rule_set() != nullptr) io::refuse_turn_option("--metric");
  return puzzle;
}

io::ReadOptions Keywords::puzzle() {
  io::ReadOptions options;
  if (const std::optional name = path("puzzle")) {
    options.puzzle = defined_puzzle(*name);
    options.on_note = [](const std::string& note) { log_message("warning", note); };
    return options;
  }
  if (!object("generators").is_none()) throw py::value_error("generators needs a puzzle");
  if (const py::object size = object("size"); !size.is_none()) options.size = size_of(size);
  if (const py::object goal = object("goal"); !goal.is_none())
    options.goal = goal_of(goal, options.size);
  if (const std::optional name = take<std::string>("metric")) {
    options.metric = io::metric_named(*name);
    if (!options.metric) {
      throw py::value_error(
          fmt::format("metric is one of stm, mtm, not '{}'{}", *name,
                      io::turn_metric_named(*name) ? ", which needs a puzzle" : ""));
    }
  }
  if (!options.size && options.goal) options.size = options.goal->size();
  return options;
}

io::ReadOptions Keywords::puzzle_with_lock() {
  io::ReadOptions options = puzzle();
  const py::object lock = object("lock");
  if (lock.is_none()) return options;
  if (!py::isinstance<py::iterable>(lock)) refuse("lock", lock, false);
  std::string list;
  if (py::isinstance<py::str>(lock)) {
    list = lock.cast<std::string>();
  } else {
    for (const py::handle tile : lock) list += std::to_string(tile_of(tile)) + ' ';
  }
  options.lock = io::parse_lock(list);
  return options;
}

std::vector<std::string> Keywords::texts(const char* name) {
  if (remaining_.contains(name) && py::isinstance<py::str>(remaining_[name])) {
    return {*take<std::string>(name)};
  }
  return take<std::vector<std::string>>(name).value_or(std::vector<std::string>());
}

std::optional<CustomHeuristic> Keywords::custom_heuristic() {
  const py::object value = remaining_.attr("get")("heuristic");
  if (PyCallable_Check(value.ptr()) == 0) return std::nullopt;
  return CustomHeuristic(object("heuristic"));
}

void Keywords::take_method(SolveOptions& options) {
  take("algorithm", options.algorithm);
  take("weight", options.weight);
  take("max_nodes", options.max_nodes);
  take("width", options.width);
  options.best_first.queue = static_cast<Queue>(choice("queue", {"auto", "heap", "buckets"}));
  take("tree", options.best_first.tree);
  take("reopen", options.best_first.reopen);
  take("pathmax", options.best_first.pathmax);
}

void Keywords::take_techniques(SolveOptions& options) {
  options.direction =
      static_cast<SearchDirection>(choice("direction", {"auto", "forward", "backward"}));
  options.move_pruning =
      static_cast<MovePruning>(choice("move_pruning", {"auto", "none", "inverse", "automaton"}));
  take("reflections", options.reflections);
  take("ordering", options.ordering);
}

void Keywords::take_limits(SolveOptions& options) {
  take("time_limit", options.time_limit);
  take("node_limit", options.node_limit);
}

std::size_t Keywords::memory_limit(std::size_t otherwise) {
  const py::object value = object("memory_limit");
  return value.is_none() ? otherwise : parse_bytes(py::str(value));
}

Resources Keywords::resources() {
  constexpr int kMaxThreads = 1024;
  Resources resources;
  take("threads", resources.threads);
  if (resources.threads > kMaxThreads) refuse("threads", py::int_(resources.threads), true);
  resources.table_dir = path("table_dir");
  if (const std::size_t bytes = memory_limit(0)) resources.memory_limit = bytes;
  return resources;
}

void Keywords::finish(const char* function) const {
  if (remaining_.empty()) return;
  throw py::type_error(fmt::format("{}() got an unexpected keyword argument {}", function,
                                   short_repr(remaining_.begin()->first)));
}

}  // namespace loyd::python
