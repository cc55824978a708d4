// loyd route
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "engine/base/limit_reason.hpp"
#include "engine/base/parallel/ordered_jobs.hpp"
#include "engine/base/parallel/thread_pool.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/graph_options.hpp"
#include "tools/cli/method_options.hpp"
#include "tools/cli/route_views.hpp"
#include "tools/cli/work_options.hpp"
#include "tools/routes/route_record.hpp"

namespace loyd::cli {
namespace {

struct RouteArguments {
  routes::RouteMapFiles files;
  std::optional<std::string> from;
  std::optional<std::string> to;
  std::optional<std::string> scenarios;
  std::string heuristic = "auto";
  MethodOptions method;
  WorkOptions work;
  RouteViewOptions views;
  bool json = false;

  void check() const {
    if (!scenarios && !(from && to)) {
      throw Error(Fault::input, "give --from and --to, or --scenarios FILE");
    }
    const std::array<std::optional<std::string>, 4> named{files.map, files.estimates,
                                                          files.coordinates, scenarios};
    if (std::ranges::count(named, "-") > 1) {
      throw Error(Fault::input, "only one file can be standard input");
    }
  }
};

/// The main thread reads queries; the pool's threads answer them and print the results in order.
class RouteRun {
 public:
  RouteRun(const RouteArguments& arguments, Session& session)
      : arguments_(arguments),
        session_(session),
        views_(arguments.views, arguments.files, arguments.scenarios, session),
        method_(arguments.method.method(Algorithm::astar)),
        pool_(arguments.method.trace ? 1 : arguments.work.resources.threads),
        file_limits_{.memory = arguments.work.control(pool_, session).limits.memory,
                     .stop = session.stop},
        map_(arguments.files, file_limits_, [&](const auto& text) { session.console.note(text); }),
        load_seconds_(seconds_since(start_)),
        work_(arguments.work) {
    map_.check_heuristic_name(arguments.heuristic);
    note_missing_estimates();
    views_.draw(map_);
    const std::size_t spare = file_limits_.memory - std::min(file_limits_.memory, map_.bytes());
    work_.resources.memory_limit = spare / (arguments.scenarios ? pool_.size() : 1);
  }

  void run() {
    constexpr std::size_t kQueriesPerThread = 64;
    OrderedJobs jobs([&](std::function<void()> job) { pool_.enqueue(std::move(job)); },
                     kQueriesPerThread * pool_.size());
    std::size_t id = 0;
    const auto submit = [&](io::QueryRow row) {
      jobs.submit(
          [this, record = routes::RouteRecord{++id, std::move(row)}] { return answer(record); });
      return !session_.stop.stop_requested();
    };
    if (arguments_.scenarios) {
      try {
        text::TextFile file(*arguments_.scenarios, file_limits_);
        io::for_each_query(file, map_.grid(), submit);
      } catch (const Error& error) {
        if (error.fault() != Fault::stopped) throw;  // Ctrl-C still leaves the page.
      }
    } else {
      submit({.from = *arguments_.from, .to = *arguments_.to});
    }
    jobs.finish();
    if (done_ > 1 && !arguments_.json) {
      session_.console.note(
          fmt::format("found {} of {} routes in {:.2f} s", found_, done_, seconds_since(start_)));
    }
    views_.finish();
  }

 private:
  /// A* stays optimal with an estimate of 0, but these algorithms have nothing else to go by.
  void note_missing_estimates() const {
    const routes::RouteMapFiles& files = arguments_.files;
    if (map_.grid() != nullptr || files.estimates || files.coordinates) return;
    std::vector<std::string> names = arguments_.views.compared;
    names.emplace_back(algorithm_name(method_.algorithm));
    for (const std::string_view name : {"greedy", "wastar", "beam"}) {
      if (std::ranges::count(names, name) == 0) continue;
      session_.console.note(
          fmt::format("{} is guided by estimates, but this graph has none, so each "
                      "is 0; give --estimates FILE or --coordinates FILE",
                      name));
    }
  }

  OrderedJobs::Delivery answer(routes::RouteRecord record) {
    if (session_.stop.stop_requested()) return [] {};
    io::Json::array_t searches;
    if (auto query = look_up(record.query)) {
      if (arguments_.method.trace) {
        query->trace =
            trace_printer(arguments_.json, [this](routes::Location at) { return map_.name(at); });
      }
      searches = views_.watch(*query, record, std::bind_front(&RouteRun::search, this));
    }
    std::string line = arguments_.json ? io::json_line(record.json(map_)) : record.text(map_);
    return
        [this, record = std::move(record), line = std::move(line), searches = std::move(searches)] {
          deliver(record, line);
          views_.add(record, searches);
        };
  }

  /// If the row names a place that is not on the map, stores an error in the row instead.
  std::optional<routes::RouteQuery> look_up(io::QueryRow& row) const {
    if (!row.error.empty()) return std::nullopt;
    try {
      routes::RouteQuery query{
          .from = map_.find(row.from), .to = map_.find(row.to), .method = method_};
      row.from = map_.name(query.from);
      row.to = map_.name(query.to);
      return query;
    } catch (const Error& error) {
      row.error = row.prefix + error.what();
      return std::nullopt;
    }
  }

  void search(routes::RouteQuery query, routes::RouteRecord& record) {
    const Clock::time_point begun = Clock::now();
    Control control = work_.control(pool_, session_);
    if (arguments_.method.trace) control.on_progress = {};
    const Algorithm algorithm = query.method.algorithm;
    pool_.isolate([&] {
      if (uses_heuristic(algorithm))
        query.heuristic = map_.checked_heuristic(arguments_.heuristic, query.to, control);
      record.setup_seconds = seconds_since(begun);
      record.route = map_.route(query, control);
    });
    record.seconds = seconds_since(begun) - record.setup_seconds;
    if (record.id == 1) record.setup_seconds += load_seconds_;
    record.algorithm = algorithm_name(algorithm);
    record.heuristic = query.heuristic.name;
    if (!query.trace && algorithm_info(algorithm).is_parallel()) {
      record.threads = pool_.size();
    }
    record.reason = explain_status(record, query, control.limits);
  }

  static std::string explain_status(const routes::RouteRecord& record,
                                    const routes::RouteQuery& query, const Limits& limits) {
    const routes::Route& route = *record.route;
    if (route.status == Status::unsolvable) {
      return fmt::format("there is no route from {} to {}", record.query.from, record.query.to);
    }
    if (route.status == Status::feasible) return query.heuristic.why_unproved;
    if (route.solved()) return {};
    if (route.too_narrow) return std::string(too_narrow_reason(query.method));
    if (is_memory_bounded(query.method.algorithm) && !limits.reached(route.counters.expanded)) {
      return "no route fits in --max-nodes and the memory limit";
    }
    return std::string(limit_reason(limits, route.counters.expanded));
  }

  void deliver(const routes::RouteRecord& record, const std::string& line) {
    Console& console = session_.console;
    const io::QueryRow& query = record.query;
    console.print(line);
    if (!record.route) console.note(query.error);
    if (!record.reason.empty()) console.note(query.prefix + record.reason);
    if (record.unexpected()) {
      console.note(fmt::format("{}the least cost is not {}, as the file expects", query.prefix,
                               *query.expected));
    }
    session_.met(record.route ? exit_for(record.route->status) : Exit::bad_input);
    found_ += record.route && record.route->solved() ? 1 : 0;
    console.tally(++done_, {});
  }

  const RouteArguments& arguments_;
  Session& session_;
  RouteViews views_;
  Clock::time_point start_ = Clock::now();
  Method method_;
  ThreadPool pool_;
  Limits file_limits_;  // The time and node limits count for each query, and not for the files.
  routes::RouteMap map_;
  double load_seconds_;
  WorkOptions work_;  // Its memory limit is the share of one query.
  std::size_t done_ = 0;
  std::size_t found_ = 0;
};

void add_route_command(CLI::App& app, Session& session) {
  CLI::App& command =
      add_command(app, "route", "Find cheapest routes through a graph or across a grid map",
                  R"(printf 'A,B,2\nB,C,3\nA,C,9\n' | loyd route - --from A --to C)");
  auto arguments = std::make_shared<RouteArguments>();
  CLI::Option* const file =
      command
          .add_option(
              "file", arguments->files.map,
              "A CSV of from,to,cost, a DIMACS .gr or a Moving AI .map; - for standard input")
          ->type_name("FILE")
          ->required();
  CLI::Option* const from =
      command.add_option("--from", arguments->from, "A name, a vertex's number, or a cell as x,y")
          ->type_name("PLACE");
  CLI::Option* const to = command.add_option("--to", arguments->to, "The goal")->type_name("PLACE");
  command
      .add_option("--scenarios", arguments->scenarios,
                  "Many queries: a Moving AI .scen, or a CSV of from,to")
      ->type_name("FILE")
      ->excludes(from, to);
  add_route_map_options(command, file, arguments->files);
  command
      .add_option("--heuristic", arguments->heuristic,
                  "auto, zero, estimates, coordinates or octile")
      ->type_name("NAME");
  arguments->method.add_to(command);
  arguments->work.add_to(command);
  add_json_option(command, arguments->json);
  arguments->views.add_to(command);
  command.callback([arguments, &session] {
    arguments->check();
    RouteRun(*arguments, session).run();
  });
}

const CommandEntry kRouteCommand(90, add_route_command);

}  // namespace
}  // namespace loyd::cli
