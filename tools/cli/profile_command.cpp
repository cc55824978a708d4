// loyd profile
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <sys/stat.h>
#include <unistd.h>

#include <memory>
#include <utility>

#include "tools/cli/commands.hpp"
#include "tools/cli/inputs.hpp"
#include "tools/cli/method_options.hpp"
#include "tools/cli/options.hpp"
#include "tools/cli/page_file.hpp"
#include "tools/profile/baseline.hpp"
#include "tools/profile/configuration.hpp"
#include "tools/profile/profiler.hpp"
#include "tools/profile/report.hpp"

namespace loyd::cli {
namespace {

struct ProfileArguments {
  std::vector<std::string> inputs;
  PuzzleOptions puzzle;
  std::optional<std::size_t> count;
  std::vector<std::string> distances;
  std::uint64_t seed = 1;
  std::vector<std::string> algorithms{"auto"};
  std::vector<std::string> heuristics{"auto"};
  MethodOptions method;
  profile::ProfileRequest request;
  std::optional<std::string> baseline;
  std::optional<std::string> html;
  std::string csv;  // The kind of record.
  bool json = false;
};

bool has_piped_input() {
  struct stat input{};
  return fstat(STDIN_FILENO, &input) == 0 &&
         (S_ISFIFO(input.st_mode) || (S_ISREG(input.st_mode) && input.st_size > 0));
}

class ProfileRun {
 public:
  ProfileRun(const ProfileArguments& arguments, Session& session)
      : arguments_(arguments), session_(session) {}

  /// `asks_for_a_set` is whether an option describes a seeded one.
  void run(bool asks_for_a_set) {
    profile::ProfileRequest request = make_request();
    if (arguments_.baseline) baseline_.emplace(*arguments_.baseline);
    std::optional<PageFile> page;
    if (arguments_.html) {
      std::vector<std::string> inputs = arguments_.inputs;
      if (arguments_.baseline) inputs.push_back(*arguments_.baseline);
      page.emplace(*arguments_.html, inputs);
    }
    const bool named = !arguments_.inputs.empty();
    const bool piped = !named && arguments_.baseline != "-" && has_piped_input();
    // A script's pipe may never end, so one that was not asked for is left alone.
    if (piped && asks_for_a_set && !arguments_.count && arguments_.distances.empty()) {
      session_.console.note("--size makes a seeded set; add - to profile standard input instead");
    }
    profile::BoardSet set = named || (piped && !asks_for_a_set) ? read_boards(request.common.metric)
                                                                : draw_boards(request);
    if (set.boards.empty()) return;
    profile::Profiler(request).run(std::move(set));
    if (session_.stop.stop_requested())
      session_.console.note("interrupted; unfinished passes are left out");
    print();
    if (page) page->write(profile::profile_page(records_));
  }

 private:
  void print() {
    if (!arguments_.csv.empty()) {
      const std::string table = profile::profile_csv(records_, arguments_.csv);
      if (table.empty()) return session_.console.note("no " + arguments_.csv + " records to write");
      session_.console.print(table);
    } else if (!arguments_.json) {
      session_.console.print(profile::profile_text(records_));
    }
  }

  profile::ProfileRequest make_request() {
    profile::ProfileRequest request = arguments_.request;
    SolveOptions& common = request.common;
    common.stop = session_.stop;
    common.weight = arguments_.method.weight;
    common.max_nodes = arguments_.method.max_nodes;
    common.best_first = arguments_.method.best_first;
    request.configurations =
        profile::list_configurations(arguments_.algorithms, arguments_.heuristics, common);
    request.per_board = request.per_board || arguments_.csv == "board";
    request.resources.on_note = [this](const std::string& text) { session_.console.note(text); };
    request.on_progress = [this](const Progress& now) { session_.console.progress(now); };
    request.on_refusal = [this](const std::string& why) { complain(why, Exit::bad_input); };
    request.on_record = [this](io::Json record) { take(std::move(record)); };
    return request;
  }

  void complain(const std::string& text, Exit code) {
    session_.console.note(text);
    session_.met(code);
  }

  /// The first board sets `metric`, because a profile has only one.
  profile::BoardSet read_boards(Metric& metric) {
    const auto& inputs = arguments_.inputs;
    profile::BoardSet set{.name = fmt::format("{}", fmt::join(inputs, ", ")), .boards = {}};
    if (inputs.empty() || set.name == "-") set.name = "standard input";
    for_each_board(inputs, arguments_.puzzle, [&](io::BoardEntry entry, std::optional<double>) {
      if (!entry.board) {
        complain(entry.place + ": " + entry.error, Exit::bad_input);
      } else if (!entry.board->can_reach(entry.goal.board(entry.board->size()))) {
        const Solution none =
            Solver({.threads = 1, .table_dir = "", .memory_limit = 0, .on_note = {}})
                .solve(*entry.board, options_for(entry.goal));
        complain(entry.place + ": left out: " + none.reason, Exit::no_solution);
      } else if (!set.boards.empty() && entry.metric != metric) {
        complain(entry.place + ": its metric differs from the first board's", Exit::bad_input);
      } else if (set.boards.size() == profile::kMaxProfileBoards) {
        throw Error(Fault::input, fmt::format("{}: a profile takes at most {} boards", entry.place,
                                              profile::kMaxProfileBoards));
      } else {
        metric = entry.metric;
        set.boards.push_back({std::move(entry.id), std::move(*entry.board), entry.goal, {}});
      }
      return !session_.stop.stop_requested();
    });
    return set;
  }

  [[nodiscard]] SolveOptions options_for(const Goal& goal) const {
    SolveOptions options;
    options.goal = goal;
    options.stop = session_.stop;
    return options;
  }

  [[nodiscard]] profile::BoardSet draw_boards(const profile::ProfileRequest& request) const {
    constexpr double kSecondsToFindOne = 60;
    SolveOptions options = options_for(arguments_.puzzle.goal());
    options.metric = request.common.metric;
    options.time_limit = kSecondsToFindOne;
    const profile::SeededSet set{.size = arguments_.puzzle.size().value_or(Size{4, 4}),
                                 .count = arguments_.count.value_or(100),
                                 .distances = profile::parse_distances(arguments_.distances),
                                 .seed = arguments_.seed};
    return set.draw(options, request.resources);
  }

  void take(io::Json record) {
    if (baseline_) baseline_->compare(record);
    if (arguments_.json) session_.console.print(io::json_line(record));
    if (record["record"] == "run" && record["limited"] != 0) {
      complain(fmt::format("{} with {}, threads: {}: {} of {} boards stopped: {}",
                           record.value("algorithm", ""), record.value("heuristic", ""),
                           record["threads"].dump(), record["limited"].dump(),
                           record["boards"].dump(), record.value("reason", "")),
               Exit::limit);
    }
    records_.push_back(std::move(record));
  }

  const ProfileArguments& arguments_;
  Session& session_;
  std::optional<profile::Baseline> baseline_;
  profile::Records records_;
};

template <class Item>
CLI::Option* add_list_option(CLI::App& command, const std::string& names, std::vector<Item>& list,
                             const std::string& help) {
  return command.add_option(names, list, help)->type_name("LIST")->allow_extra_args(false);
}

void add_profile_configurations(CLI::App& command, ProfileArguments& arguments) {
  arguments.method.add_to(command);
  CLI::Option* const one_algorithm = command.get_option("--algorithm");
  const std::string algorithms = one_algorithm->get_description();
  command.remove_option(one_algorithm);
  command.remove_option(command.get_option("--trace"));
  add_list_option(command, "--algorithm,--algorithms", arguments.algorithms,
                  "Those to compare, parted by commas: " + algorithms)
      ->delimiter(',');
  add_list_option(command, "--heuristic,--heuristics", arguments.heuristics,
                  "Those to compare, as in solve, parted by commas; A+B is their maximum (auto)");
  add_list_option(command, "--threads", arguments.request.threads,
                  "Thread counts, parted by commas (1, 2, 4 and so on, and all cores)")
      ->delimiter(',')
      ->transform(whole_number(1, 1024));
}

void add_profile_command(CLI::App& app, Session& session) {
  CLI::App& command = add_command(
      app, "profile", "Measure throughput and scaling, and compare algorithms and heuristics",
      "loyd profile --size 3x3 --distance 4..24:4 --algorithm astar,idastar "
      "--heuristic misplaced,manhattan");
  auto arguments = std::make_shared<ProfileArguments>();
  profile::ProfileRequest& request = arguments->request;
  auto* const inputs = command
                           .add_option("boards", arguments->inputs,
                                       "Boards, files of them, or - for standard input; with none, "
                                       "a seeded set (4x4)")
                           ->type_name("BOARD|FILE");
  arguments->puzzle.add_to(command);
  command
      .add_option("--count", arguments->count, "Boards of the seeded set, at each distance (100)")
      ->type_name("N")
      ->transform(whole_number(1, profile::kMaxProfileBoards))
      ->excludes(inputs);
  add_list_option(command, "--distance,--distances", arguments->distances,
                  "Their optimal lengths: 12,14 or 2..24, or 2..24:2 for every other")
      ->delimiter(',')
      ->excludes(inputs);
  add_seed_option(command, arguments->seed);
  arguments->puzzle.add_metric_to(command, request.common.metric);
  add_profile_configurations(command, *arguments);
  command
      .add_option("--repeats,--repeat", request.repeats, "Passes over the boards for each run (3)")
      ->type_name("N")
      ->transform(whole_number(1, 10'000));
  command.add_flag("--one-at-a-time", request.one_at_a_time,
                   "Put all threads on each board in turn, not boards side by side");
  command.add_flag_callback(
      "--no-counters", [&request] { request.counters = false; },
      "Switch off hardware counters, idle time, huge pages and the timing of reads");
  add_time_limit_option(command, request.common.time_limit, "Most time for one board");
  add_node_limit_option(command, request.common.node_limit);
  add_memory_limit_option(command, request.resources.memory_limit);
  add_table_dir_option(command, request.resources.table_dir);
  command.add_option("--baseline", arguments->baseline, "Compare with an earlier --json output")
      ->type_name("FILE");
  command.add_flag("--per-board", request.per_board, "Also report each board");
  add_json_option(command, arguments->json);
  add_html_option(command, arguments->html, "Write a page of charts");
  command
      .add_flag("--csv{run}", arguments->csv,
                "The runs as CSV; or --csv=depth, iteration, heuristic, value, error, board, setup")
      ->check(CLI::IsMember(
                  {"run", "depth", "iteration", "heuristic", "value", "error", "board", "setup"})
                  .description(""))
      ->excludes("--json");
  command.callback([arguments, &command, &session] {
    const auto given = [&](const char* name) { return command.count(name) > 0; };
    ProfileRun(*arguments, session).run(given("--size") || given("--count") || given("--distance"));
  });
}

const CommandEntry kProfileCommand(55, add_profile_command);

}  // namespace
}  // namespace loyd::cli
