// loyd route. The main thread reads queries. The pool answers and prints them in order.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <atomic>
#include <functional>
#include <utility>
#include <vector>

#include "engine/base/limit_reason.hpp"
#include "engine/base/memory.hpp"
#include "engine/base/parallel/ordered_jobs.hpp"
#include "engine/base/parallel/thread_pool.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/graph_options.hpp"
#include "tools/cli/page_file.hpp"
#include "tools/html/route_page.hpp"
#include "tools/solver/option_rules.hpp"

namespace loyd::cli {
namespace {

class RouteCommand : public Command {
 public:
  using Command::Command;
  static constexpr CommandHelp kHelp{
      "route", "Find cheapest routes through a graph or across a grid map",
      R"(printf 'A,B,2\nB,C,3\nA,C,9\n' | loyd route - --from A --to C)"};

  void add_options(CLI::App& command) {
    CLI::Option* const file =
        add_option(command, "file", "FILE", files_.map,
                   "A CSV of from,to,cost, a DIMACS .gr or a Moving AI .map; - for standard input");
    add_option(command, "--from", "PLACE", from_, "A name, a vertex's number, or a cell as x,y");
    add_option(command, "--to", "PLACE", to_, "The goal");
    add_option(command, "--scenarios", "FILE", scenarios_,
               "Many queries: a Moving AI .scen, or a CSV of from,to")
        ->excludes("--from", "--to");
    add_route_map_options(command, file->required(), files_);
    add_option(command, "--heuristic", "NAME", heuristic_,
               "auto, zero, estimates, coordinates or octile");
    add_method_options(command);
    add_work_options(command, "Most time to take; with --scenarios, for each query");
    add_json_option(command);
    add_option(command, "--html", "FILE", html_, "Write a page that replays the search on the map");
    add_list_option(command, "--compare", "ALGORITHM", compare_,
                    "Also run this algorithm, and draw it beside the other; it may be repeated")
        ->delimiter(',')
        ->needs("--html");
  }

  void run() {
    if (!scenarios_ && !(from_ && to_)) {
      throw Error(Fault::input, "give --from and --to, or --scenarios FILE");
    }
    const std::vector inputs{files_.map, files_.estimates.value_or(""),
                             files_.coordinates.value_or(""), scenarios_.value_or("")};
    if (std::ranges::count(inputs, "-") > 1) {
      throw Error(Fault::input, "only one file can be standard input");
    }
    for (const std::string& name : compare_) {
      compared_methods_.push_back(choose_method(name, Algorithm::astar, {}, {}, {}));
    }
    if (html_) page_file_.emplace(*html_, inputs);
    const Clock::time_point start = Clock::now();
    method_ = choose_method(options_.algorithm, Algorithm::astar, options_.weight,
                            options_.max_nodes, options_.best_first, options_.width);
    pool_.emplace(trace_ ? 1 : resources_.threads);

    // The time limit of a single query includes the map. That of a scenario's queries does not.
    Limits file_limits{.memory = memory_limit(), .stop = session_.stop};
    if (!scenarios_) file_limits.deadline = make_control(*pool_).limits.deadline;
    deadline_ = file_limits.deadline;
    map_.emplace(files_, file_limits, resources_.on_note);
    if (method_.algorithm == Algorithm::bae ||
        std::ranges::count(compared_methods_, Algorithm::bae, &Method::algorithm) > 0) {
      map_->prepare_backward_search(file_limits);
    }
    load_seconds_ = seconds_since(start);
    map_->check_heuristic_name(heuristic_);
    note_missing_estimates();
    if (html_) drawing_.emplace(*map_, file_limits);

    // Queries that run side by side share the memory that the map leaves.
    query_memory_ = memory_left(map_->bytes()) / (scenarios_ ? pool_->size() : 1);
    answer_queries(file_limits);
    if (done_ > 1 && !json_) {
      console_.note(
          fmt::format("found {} of {} routes in {:.2f} s", found_, done_, seconds_since(start)));
    }
    if (!html_) return;
    const std::string map_name =
        files_.map == "-" ? "standard input" : std::filesystem::path(files_.map).filename();
    page_file_->write_results(html::route_page(map_name, *drawing_, page_file_->entries()));
  }

 private:
  void answer_queries(const Limits& file_limits) {
    constexpr std::size_t kQueriesPerThread = 64;
    OrderedJobs jobs([&](std::function<void()> job) { pool_->enqueue(std::move(job)); },
                     kQueriesPerThread * pool_->size());
    std::size_t id = 0;
    const auto submit = [&](io::QueryRow row) {
      jobs.submit(
          [this, record = routes::RouteRecord{++id, std::move(row)}] { return answer(record); });
      return !session_.stop.stop_requested();
    };
    if (scenarios_) {
      try {
        text::TextFile file(*scenarios_, file_limits);
        io::for_each_query(file, map_->grid(), submit);
      } catch (const Error& error) {
        if (error.fault() != Fault::stopped) throw;  // Ctrl-C still writes the page.
      }
    } else {
      submit({.from = *from_, .to = *to_});
    }
    jobs.finish();
  }

  /// A* stays optimal with an estimate of 0, but these algorithms have nothing else to go by.
  void note_missing_estimates() const {
    if (map_->grid() != nullptr || files_.estimates || files_.coordinates) return;
    std::vector<std::string> names = compare_;
    names.emplace_back(algorithm_name(method_.algorithm));
    for (const std::string_view name : {"greedy", "wastar", "beam"}) {
      if (std::ranges::count(names, name) == 0) continue;
      console_.note(
          fmt::format("{} is guided by estimates, but this graph has none, so each "
                      "is 0; give --estimates FILE or --coordinates FILE",
                      name));
    }
  }

  OrderedJobs::Delivery answer(routes::RouteRecord record) {
    if (session_.stop.stop_requested()) return [] {};
    io::Json::array_t searches;
    if (auto query = look_up(record.query)) {
      if (trace_) {
        query->trace = trace_printer([this](routes::Location at) { return map_->name(at); });
      }
      searches = search_and_compare(*query, record);
    }
    std::string line = json_ ? io::json_line(record.json(*map_)) : record.text(*map_);
    return
        [this, record = std::move(record), line = std::move(line), searches = std::move(searches)] {
          deliver(record, line);
          add_to_page(record, searches);
        };
  }

  /// If the row names a place that is not on the map, stores an error in the row instead.
  std::optional<routes::RouteQuery> look_up(io::QueryRow& row) const {
    if (!row.error.empty()) return std::nullopt;
    try {
      routes::RouteQuery query{
          .from = map_->find(row.from), .to = map_->find(row.to), .method = method_};
      row.from = map_->name(query.from);
      row.to = map_->name(query.to);
      return query;
    } catch (const Error& error) {
      row.error = row.prefix + error.what();
      return std::nullopt;
    }
  }

  /// Answers the query. For a page, it also runs the algorithms of --compare, and returns the
  /// expansions of every search.
  io::Json::array_t search_and_compare(const routes::RouteQuery& query,
                                       routes::RouteRecord& record) {
    io::Json::array_t searches;
    if (!drawing_ || page_full_) {
      search(query, record);
      return searches;
    }
    const auto log_search = [&](routes::RouteQuery logged, routes::RouteRecord& result) {
      html::ExpansionLog log(*drawing_);
      log.attach(logged);
      search(std::move(logged), result);
      searches.push_back(log.json(result));
    };
    log_search(query, record);
    for (const Method& method : compared_methods_) {
      routes::RouteRecord other{record.id, record.query};
      log_search({.from = query.from, .to = query.to, .method = method}, other);
    }
    return searches;
  }

  void add_to_page(const routes::RouteRecord& record, const io::Json::array_t& searches) {
    if (!page_file_) return;
    const auto describe = [&] { return html::route_entry(record, searches); };
    page_file_->add(describe, !searches.empty(), record.query.prefix, console_);
    page_full_ = page_file_->entries().full();
  }

  void search(routes::RouteQuery query, routes::RouteRecord& record) {
    const Clock::time_point begun = Clock::now();
    Control control = make_control(*pool_);
    control.limits.memory = query_memory_;
    // Each query of a scenario has the whole time limit, whenever it starts.
    control.limits.deadline = std::min(solver::limits_from_now(options_).deadline, deadline_);
    if (trace_) control.on_progress = {};
    const Algorithm algorithm = query.method.algorithm;
    pool_->isolate([&] {
      if (algorithm == Algorithm::bae) {
        map_->set_both_heuristics(heuristic_, query);
      } else if (uses_heuristic(algorithm)) {
        query.heuristic = map_->checked_heuristic(heuristic_, query.to, control);
      }
      record.setup_seconds = seconds_since(begun);
      record.route = map_->route(query, control);
    });
    record.seconds = seconds_since(begun) - record.setup_seconds;
    if (record.id == 1) record.setup_seconds += load_seconds_;
    record.algorithm = algorithm_name(algorithm);
    record.heuristic = query.heuristic.name;
    if (!query.trace && algorithm_info(algorithm).is_parallel()) record.threads = pool_->size();
    record.cut_short = algorithm == Algorithm::bae && record.route->status == Status::feasible &&
                       query.heuristic.why_unproved.empty();
    record.reason = explain_status(record, query, control.limits);
  }

  static std::string explain_status(const routes::RouteRecord& record,
                                    const routes::RouteQuery& query, const Limits& limits) {
    const routes::Route& route = *record.route;
    if (route.status == Status::unsolvable) {
      return fmt::format("there is no route from {} to {}", record.query.from, record.query.to);
    }
    if (route.status == Status::optimal) return {};
    if (route.solved() && !record.cut_short) return query.heuristic.why_unproved;
    if (route.too_narrow) return std::string(too_narrow_reason(query.method));
    if (is_memory_bounded(query.method.algorithm) && !limits.reached(route.counters.expanded)) {
      return "no route fits in --max-nodes and the memory limit";
    }
    const StopReason reason = stop_reason(limits, route.counters.expanded);
    if (reason != StopReason::memory_limit) return std::string(describe(reason));
    return fmt::format("{}: the search needs more than the {} that the map leaves it",
                       describe(reason), format_bytes(limits.memory));
  }

  void deliver(const routes::RouteRecord& record, const std::string& line) {
    const io::QueryRow& query = record.query;
    console_.print(line);
    if (!record.route) console_.error(query.error);
    if (record.reason == describe(StopReason::memory_limit)) {
      console_.error(query.prefix + record.reason);
    } else if (!record.reason.empty()) {
      console_.note(query.prefix + record.reason);
    }
    if (record.unexpected()) {
      console_.error(fmt::format("{}the least cost is not {}, as the file expects", query.prefix,
                                 *query.expected));
    }
    session_.raise_exit(record.route ? exit_for(record.route->status) : Exit::bad_input);
    if (record.cut_short) session_.raise_exit(Exit::limit);
    found_ += record.route && record.route->solved() ? 1 : 0;
    console_.batch_progress(++done_, {});
  }

  routes::RouteMapFiles files_;
  std::optional<std::string> from_;
  std::optional<std::string> to_;
  std::optional<std::string> scenarios_;
  std::optional<std::string> html_;
  std::string heuristic_ = "auto";
  std::vector<std::string> compare_;

  Method method_;
  std::vector<Method> compared_methods_;
  std::optional<ThreadPool> pool_;
  std::optional<routes::RouteMap> map_;
  double load_seconds_ = 0;
  Clock::time_point deadline_;    // No search may pass it.
  std::size_t query_memory_ = 0;  // For each search.
  std::size_t done_ = 0;
  std::size_t found_ = 0;

  std::optional<PageFile> page_file_;
  std::optional<html::MapDrawing> drawing_;
  std::atomic<bool> page_full_ = false;  // Searching threads read this flag, and not the entries.
};

const CommandEntry kRouteCommand(90, add_command<RouteCommand>);

}  // namespace
}  // namespace loyd::cli
