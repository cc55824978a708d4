#include "loyd/tools/cli/solve_run.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>
#include <memory>
#include <utility>

#include "loyd/engine/system/memory.hpp"
#include "loyd/tools/cli/inputs.hpp"

namespace loyd {
namespace {

/// What a page must not replace.
std::vector<std::string> files_in_use(const SolveArguments& arguments) {
  std::vector<std::string> files = arguments.inputs;
  if (arguments.checkpoint) files.push_back(*arguments.checkpoint);
  return files;
}

}  // namespace

struct SolveRun::Case {
  BoardEntry entry;
  std::optional<double> share;
  std::size_t number = 0;                     // In the checkpoint.
  std::optional<Commission> commission = {};  // None if the entry is no board.
  bool recalled = false;                      // Its solution is the checkpoint's.
};

SolveRun::SolveRun(const SolveArguments& arguments, Session& session, Agency& agency)
    : arguments_(arguments),
      session_(session),
      agency_(agency),
      views_(arguments.views, files_in_use(arguments), arguments.json, session) {}

void SolveRun::run() {
  constexpr std::size_t kBoardsAThread = 256;
  const Clock::time_point start = Clock::now();
  // Under --fast, each board has all the threads for its time.
  OrderedJobs jobs([&](std::function<void()> job) { agency_.launch(std::move(job)); },
                   arguments_.options.fast ? 1 : kBoardsAThread * agency_.threads());
  if (arguments_.checkpoint) {
    std::vector<BoardEntry> entries = read_all();
    if (session_.stop.stop_requested()) return;
    open_checkpoint(entries);
    for (double read = 0; BoardEntry& entry : entries) {
      if (!submit(jobs, std::move(entry), ++read / static_cast<double>(entries.size()))) break;
    }
  } else {
    for_each_board(arguments_.inputs, arguments_.puzzle,
                   std::bind_front(&SolveRun::submit, this, std::ref(jobs)));
  }
  jobs.finish();
  if (done_ > 1 && !arguments_.json) {
    session_.console.note(fmt::format("solved {} of {} boards, {} moves in all, in {:.2f} s",
                                      solved_, done_, moves_, seconds_since(start)));
  }
  if (checkpoint_) checkpoint_->close();
  views_.finish();
}

/// A checkpoint is of all the input, so that other input can be refused before anything is done.
std::vector<BoardEntry> SolveRun::read_all() const {
  const std::size_t room = arguments_.resources.memory_limit.value_or(default_memory_limit()) / 2;
  std::vector<BoardEntry> entries;
  std::size_t bytes = 0;
  for_each_board(arguments_.inputs, arguments_.puzzle, [&](BoardEntry entry, auto /*share*/) {
    bytes += 1024 + (entry.board ? 4 * entry.board->tiles().size() : 0);
    if (bytes > room) {
      throw Error(Fault::limit,
                  fmt::format("{}: with --checkpoint all the input is held in memory, and no more "
                              "fits; split the input, or raise --memory-limit",
                              entry.place));
    }
    entries.push_back(std::move(entry));
    return !session_.stop.stop_requested();
  });
  return entries;
}

void SolveRun::open_checkpoint(const std::vector<BoardEntry>& entries) {
  BatchDigest digest;
  for (const BoardEntry& entry : entries) {
    if (entry.board)
      digest.add(*entry.board, entry.goal, entry.metric != arguments_.options.metric);
  }
  if (digest.boards() == 0) return;
  const std::string& name = *arguments_.checkpoint;
  checkpoint_.emplace(name, arguments_.checkpoint_interval.value_or(10), digest, arguments_.options,
                      arguments_.resources.on_note);
  if (checkpoint_->answered_before + checkpoint_->begun_before > 0) {
    session_.console.note(fmt::format("resuming from {}: {} answered and {} begun, of {}", name,
                                      checkpoint_->answered_before, checkpoint_->begun_before,
                                      digest.boards()));
  }
  if (!is_divisible(arguments_.options)) {
    session_.console.note(name + " will hold finished boards only: this search cannot be saved");
  }
}

bool SolveRun::submit(OrderedJobs& jobs, BoardEntry entry, std::optional<double> share) {
  if (session_.stop.stop_requested()) return false;
  const std::size_t number = entry.board ? boards_++ : 0;
  jobs.submit(std::bind_front(&SolveRun::begin, this,
                              std::make_shared<Case>(Case{std::move(entry), share, number})));
  return true;
}

void SolveRun::begin(const std::shared_ptr<Case>& one, const OrderedJobs::Finish& finish) {
  const auto done = [this, one, finish] { finish([&] { return conclude(*one); }); };
  if (!one->entry.board) return done();
  Commission& commission =
      one->commission.emplace(Commission{*one->entry.board, arguments_.options});
  SolveOptions& options = commission.options;
  options.goal = one->entry.goal;
  options.metric = one->entry.metric;
  options.on_warning = [this, &place = one->entry.place](const std::string& warning) {
    session_.console.note(place + ": " + warning);
  };
  if (arguments_.method.trace) {
    options.on_expansion = trace_printer(arguments_.json, std::mem_fn(&Board::to_string));
  } else {
    options.on_progress = [this, &id = one->entry.id](Progress progress) {
      progress.task = fmt::format("board {:.20}: {}", id, progress.task);
      session_.console.progress(progress);
    };
  }
  if (checkpoint_) {
    commission.solution = checkpoint_->answer(one->number);
    one->recalled = commission.solution.has_value();
    if (one->recalled) return done();
    checkpoint_->entrust(one->number, commission.custody.emplace());
  }
  agency_.solve(commission, done);
}

OrderedJobs::Delivery SolveRun::conclude(Case& one) {
  Record record{.entry = one.entry,
                .goal = one.entry.goal,
                .notation = arguments_.notation,
                .run_length = arguments_.run_length,
                .solution = {},
                .metric = one.entry.metric};
  if (one.commission) {
    auto& [board, options, custody, solution, failure] = *one.commission;
    if (!solution && !failure) return [] {};
    try {
      if (failure) std::rethrow_exception(failure);
      if (checkpoint_ && !one.recalled)
        checkpoint_->record(one.number, *solution, custody->bookmark);
      record.solution = std::move(solution);
    } catch (const Error& error) {
      if (error.fault() != Fault::input) throw;
      record.entry.error = error.what();
    }
  }
  std::string line = arguments_.json ? record.line() : record.text();
  return [this, record = std::move(record), line = std::move(line), share = one.share] {
    deliver(record, line, share);
  };
}

void SolveRun::deliver(const Record& record, const std::string& line, std::optional<double> share) {
  Console& console = session_.console;
  if (!arguments_.json) {
    std::string heading = record.heading();
    if (!heading.empty() && heading != heading_) console.print(heading_ = std::move(heading));
  }
  console.print(line);
  const std::optional<Solution>& solution = record.solution;
  if (solution && solution->solved()) {
    ++solved_;
    moves_ += solution->length;
  }
  const Exit exit = exit_of(record);
  if (exit != Exit::ok) {
    console.note(fmt::format("{}: {}{}", record.entry.place,
                             solution && solution->cut_short ? "not fully answered: " : "",
                             solution ? solution->reason : record.entry.error));
  }
  session_.met(exit);
  views_.add(record);
  console.tally(++done_, share);
}

Exit SolveRun::exit_of(const Record& record) const {
  if (!record.solution) return Exit::bad_input;
  const Solution& solution = *record.solution;
  if (!solution.stopped()) return exit_for(solution.status);
  const std::optional<int>& asked = arguments_.options.prove_at_least;
  return asked && solution.lower_bound >= *asked && !solution.cut_short ? Exit::ok : Exit::limit;
}

}  // namespace loyd
