// loyd profile
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <sys/stat.h>
#include <unistd.h>

#include <map>
#include <utility>

#include "engine/domains/tiles/partial/solvability.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/inputs.hpp"
#include "tools/cli/page_file.hpp"
#include "tools/profile/baseline.hpp"
#include "tools/profile/profiler.hpp"
#include "tools/profile/report.hpp"

namespace loyd::cli {
namespace {

bool has_piped_input() {
  struct stat input{};
  return fstat(STDIN_FILENO, &input) == 0 &&
         (S_ISFIFO(input.st_mode) || (S_ISREG(input.st_mode) && input.st_size > 0));
}

class ProfileCommand : public Command {
 public:
  using Command::Command;
  static constexpr CommandHelp kHelp{
      "profile", "Compare algorithms and heuristics by their nodes and time, and measure scaling",
      "loyd profile --size 3x3 --distance 4..24:4 --algorithm astar,idastar "
      "--heuristic misplaced,manhattan"};

  void add_options(CLI::App& command) {
    add_option(command, "boards", "BOARD|FILE", inputs_,
               "Boards, files of them, or - for standard input; with none, a seeded set (4x4)");
    puzzle_.add_to(command);
    puzzle_.add_definition_to(command);
    size_option_ = command.get_option("--size");
    add_integer_option(command, "--count", count_, 1, profile::kMaxProfileBoards,
                       "Boards of the seeded set, at each distance (100)")
        ->excludes("boards");
    add_list_option(command, "--distance,--distances", "LIST", distances_,
                    "Their optimal lengths: 12,14 or 2..24, or 2..24:2 for every other")
        ->delimiter(',')
        ->excludes("boards");
    seed_ = 1;
    add_seed_option(command);
    puzzle_.add_metric_to(command, options_.metric);
    add_method_options(command);
    add_technique_options(command);
    for (const char* name : {"--algorithm", "--weight", "--move-pruning", "--trace"}) {
      command.remove_option(command.get_option(name));
    }
    add_lists(command);
    add_list_option(command, "--threads", "LIST", request_.threads,
                    "Thread counts, separated by commas (1, 2, 4 and so on, and all cores)")
        ->delimiter(',')
        ->transform(whole_number(1, kMaxThreads));
    add_integer_option(command, "--repeats,--repeat", request_.repeats, 1, 10'000,
                       "Passes over the boards for each run (3)");
    command.add_flag("--one-at-a-time", request_.one_at_a_time,
                     "Put all threads on each board in turn, not boards side by side");
    add_negative_flag(
        command, "--no-counters", request_.counters,
        "Switch off hardware counters, idle time, huge pages and the timing of reads");
    add_limit_options(command, "Most time for one board");
    add_memory_limit_option(command);
    add_table_dir_option(command);
    add_option(command, "--baseline", "FILE", baseline_path_,
               "Compare with an earlier --json output");
    command.add_flag("--details", details_,
                     "Also print throughput, scaling, memory, nodes by depth and the estimates");
    command.add_flag("--per-board", request_.per_board, "Also report each board");
    add_json_option(command);
    add_option(command, "--html", "FILE", html_, "Write a page of charts");
    command
        .add_flag(
            "--csv{run}", csv_,
            "The runs as CSV; or --csv=depth, iteration, heuristic, value, error, board, setup")
        ->check(CLI::IsMember(
                    {"run", "depth", "iteration", "heuristic", "value", "error", "board", "setup"})
                    .description(""))
        ->excludes("--json");
  }

  void run() {
    complete_request();
    if (baseline_path_) baseline_.emplace(*baseline_path_);
    std::optional<PageFile> page;
    if (html_) {
      std::vector<std::string> inputs = inputs_;
      if (baseline_path_) inputs.push_back(*baseline_path_);
      page.emplace(*html_, inputs);
    }
    const bool named = !inputs_.empty();
    const bool piped = !named && baseline_path_ != "-" && has_piped_input();
    const bool describes_set = count_ || !distances_.empty();
    const bool has_size = size_option_->count() > 0;
    // A script's pipe may never end, so it is not read if an option asks for a seeded set.
    if (piped && has_size && !describes_set) {
      console_.note("--size makes a seeded set; add - to profile standard input instead");
    }
    const bool reads_boards = named || (piped && !has_size && !describes_set);
    profile::BoardSet set = reads_boards ? read_boards(request_.common.metric) : generate_boards();
    if (set.size() == 0) return;
    profile::run_profile(request_, std::move(set));
    if (session_.stop.stop_requested())
      console_.note("interrupted; unfinished passes are left out");
    print_report();
    if (page) page->write(profile::profile_page(records_));
  }

 private:
  void add_lists(CLI::App& command) {
    add_list_option(command, "--algorithm,--algorithms", "LIST", lists_.algorithms,
                    "Those to compare, separated by commas: " + algorithm_choices())
        ->delimiter(',');
    add_list_option(
        command, "--heuristic,--heuristics", "LIST", lists_.heuristics,
        "Those to compare, as in solve, separated by commas; A+B is their maximum (auto)");
    add_list_option(command, "--weight,--weights", "LIST", lists_.weights,
                    "For wastar: the weights to compare, separated by commas (2)")
        ->delimiter(',')
        ->check(real_number());
    const auto store = [this](const std::vector<std::string>& names) {
      lists_.move_prunings.clear();
      for (const std::string& name : names) lists_.move_prunings.push_back(prunings_.at(name));
    };
    command
        .add_option_function<std::vector<std::string>>(
            "--move-pruning", store,
            "Those to compare, separated by commas: auto, none, inverse, automaton")
        ->type_name("LIST")
        ->allow_extra_args(false)
        ->delimiter(',')
        ->check(CLI::IsMember(prunings_).description(""));
  }

  void print_report() {
    if (!csv_.empty()) {
      if (csv_rows_ == 0) console_.note("no " + csv_ + " records to write");
    } else if (!json_) {
      console_.print(profile::profile_text(records_, details_));
    }
  }

  void complete_request() {
    request_.common = options_;
    request_.resources = resources_;
    request_.configurations = profile::list_configurations(lists_, options_, puzzle_.defined());
    request_.puzzle = puzzle_.defined();
    request_.per_board = request_.per_board || csv_ == "board";
    // What no output shows is not measured.
    const bool shows_all = details_ || json_ || html_ || !csv_.empty();
    request_.counters = request_.counters && shows_all;
    request_.effort_records = shows_all || request_.per_board;
    request_.on_progress = [this](const Progress& now) { console_.progress(now); };
    request_.on_refusal = [this](const std::string& why) { session_.fail(why, Exit::bad_input); };
    request_.on_record = [this](io::Json record) { add_record(std::move(record)); };
  }

  /// The first board sets `metric`, because a profile has only one.
  profile::BoardSet read_boards(Metric& metric) {
    profile::BoardSet set;
    set.name = fmt::format("{}", fmt::join(inputs_, ", "));
    if (inputs_.empty() || set.name == "-") set.name = "standard input";
    io::IgnoredFieldNotes ignored_fields = ignored_field_notes();
    std::optional<Solver> checker;
    for_each_board(inputs_, puzzle_, [&](const io::BoardEntry& entry, std::optional<double>) {
      ignored_fields.check(entry.request, entry.place);
      if (!entry.has_problem()) {
        session_.fail(entry.place + ": " + entry.error, Exit::bad_input);
      } else if (!entry.lock.empty()) {
        session_.fail(entry.place + ": a profile takes no locked tiles", Exit::bad_input);
      } else if (const std::optional reason = why_unsolvable(entry, checker)) {
        session_.fail(entry.place + ": left out: " + *reason, Exit::no_solution);
      } else if (set.size() > 0 && entry.metric != metric) {
        session_.fail(entry.place + ": its metric differs from the first board's", Exit::bad_input);
      } else if (entry.puzzle && entry.puzzle->digest() != puzzle_.defined()->digest()) {
        session_.fail(entry.place + ": its goal or metric differs from the puzzle's",
                      Exit::bad_input);
      } else if (set.size() == profile::kMaxProfileBoards) {
        throw Error(Fault::input, fmt::format("{}: a profile takes at most {} boards", entry.place,
                                              profile::kMaxProfileBoards));
      } else {
        metric = entry.metric;
        set.add(entry.id, entry.problem(), entry.goal);
      }
      return !session_.stop.stop_requested();
    });
    return set;
  }

  /// `checker` is made when it is first needed. It reads no tables, and searches no node.
  [[nodiscard]] std::optional<std::string> why_unsolvable(const io::BoardEntry& entry,
                                                          std::optional<Solver>& checker) const {
    const auto* const twisty =
        entry.position ? std::get_if<TwistyPosition>(&*entry.position) : nullptr;
    if (entry.board ? partial::is_solvable(*entry.board, entry.goal, {})
                    : twisty != nullptr && twisty->scramble) {
      return std::nullopt;
    }
    if (!checker) {
      checker.emplace(Resources{.threads = 1, .table_dir = "", .memory_limit = {}, .on_note = {}});
    }
    SolveOptions options = options_for(entry.goal);
    options.algorithm = "idastar";
    options.node_limit = 0;
    Solution solution = solver::solve_problem(*checker, entry.problem(), options);
    if (solution.status != Status::unsolvable) return std::nullopt;
    return std::move(solution.reason);
  }

  [[nodiscard]] SolveOptions options_for(const Goal& goal) const {
    SolveOptions options;
    options.goal = goal;
    options.stop = session_.stop;
    return options;
  }

  [[nodiscard]] profile::BoardSet generate_boards() const {
    constexpr double kSecondsToFindOne = 60;
    SolveOptions options = options_for(puzzle_.goal());
    options.metric = request_.common.metric;
    options.time_limit = kSecondsToFindOne;
    const profile::SeededSet set{.size = puzzle_.size().value_or(Size{4, 4}),
                                 .count = count_.value_or(100),
                                 .distances = profile::parse_distances(distances_),
                                 .seed = seed_,
                                 .puzzle = puzzle_.defined()};
    return set.generate(options, request_.resources);
  }

  void add_record(io::Json record) {
    if (baseline_) baseline_->compare(record);
    if (json_) console_.print(io::json_line(record));
    if (record["record"] == "run" && record["limited"] != 0) {
      session_.fail(fmt::format("{} with {}, threads: {}: {} of {} boards stopped: {}",
                                record.value("algorithm", ""), record.value("heuristic", ""),
                                record["threads"].dump(), record["limited"].dump(),
                                record["boards"].dump(), record.value("reason", "")),
                    Exit::limit);
    }
    if (record["record"] == csv_) print_csv_row(record);
    // Only the text and the page need the records of single boards again.
    if (record["record"] == "board" && !html_ && (json_ || !csv_.empty())) return;
    records_.push_back(std::move(record));
  }

  void print_csv_row(const io::Json& record) {
    const profile::CsvLines lines =
        profile::profile_csv(records_.empty() ? record : records_[0], record);
    if (csv_rows_++ == 0) console_.print(lines.header);
    console_.print(lines.row);
  }

  std::vector<std::string> inputs_;
  const CLI::Option* size_option_ = nullptr;
  std::optional<std::size_t> count_;
  std::vector<std::string> distances_;
  profile::ConfigurationLists lists_;
  const std::map<std::string, MovePruning> prunings_{{"auto", MovePruning::automatic},
                                                     {"none", MovePruning::none},
                                                     {"inverse", MovePruning::inverse},
                                                     {"automaton", MovePruning::automaton}};
  bool details_ = false;
  std::optional<std::string> baseline_path_;
  std::optional<std::string> html_;
  std::string csv_;  // The kind of record that --csv prints.
  std::size_t csv_rows_ = 0;

  profile::ProfileRequest request_;
  std::optional<profile::Baseline> baseline_;
  profile::Records records_;
};

const CommandEntry kProfileCommand(55, add_command<ProfileCommand>);

}  // namespace
}  // namespace loyd::cli
