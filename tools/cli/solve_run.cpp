#include "tools/cli/solve_run.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>
#include <memory>
#include <utility>

#include "engine/base/memory.hpp"
#include "tools/cli/inputs.hpp"
#include "tools/solver/option_rules.hpp"

namespace loyd::cli {
namespace {

/// The files that a page must not replace.
std::vector<std::string> files_in_use(const SolveArguments& arguments) {
  std::vector<std::string> files = arguments.inputs;
  if (arguments.checkpoint) files.push_back(*arguments.checkpoint);
  return files;
}

}  // namespace

SolveRun::SolveRun(const SolveArguments& arguments, Session& session, Solver& solver)
    : arguments_(arguments),
      session_(session),
      solver_(solver),
      views_(arguments.views, files_in_use(arguments), arguments.json, session) {}

void SolveRun::run() {
  const Clock::time_point start = Clock::now();
  std::vector<io::BoardEntry> entries;
  if (arguments_.checkpoint) {
    entries = read_all();
    if (session_.stop.stop_requested()) return;
    open_checkpoint(entries);
  }
  solver::SolveBatch batch(solver_, solver::SolveBatch::Source::stream,
                           checkpoint_ ? &*checkpoint_ : nullptr);
  if (arguments_.checkpoint) {
    for (double read = 0; io::BoardEntry& entry : entries) {
      if (!submit(batch, std::move(entry), ++read / static_cast<double>(entries.size()))) break;
    }
  } else {
    for_each_board(arguments_.inputs, arguments_.puzzle,
                   std::bind_front(&SolveRun::submit, this, std::ref(batch)));
  }
  batch.finish();
  if (done_ > 1 && !arguments_.json) {
    session_.console.note(fmt::format("solved {} of {} boards, {} moves in all, in {:.2f} s",
                                      solved_, done_, moves_, seconds_since(start)));
  }
  if (checkpoint_) checkpoint_->close();
  views_.finish();
}

/// A checkpoint identifies all the input, so that other input can be refused before any work is
/// done.
std::vector<io::BoardEntry> SolveRun::read_all() const {
  const std::size_t room = arguments_.resources.memory_limit.value_or(default_memory_limit()) / 2;
  std::vector<io::BoardEntry> entries;
  std::size_t bytes = 0;
  for_each_board(arguments_.inputs, arguments_.puzzle, [&](io::BoardEntry entry, auto /*share*/) {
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

void SolveRun::open_checkpoint(const std::vector<io::BoardEntry>& entries) {
  solver::BatchDigest digest;
  for (const io::BoardEntry& entry : entries) {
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
  if (!solver::is_divisible(arguments_.options)) {
    session_.console.note(name + " will hold finished boards only: this search cannot be saved");
  }
}

bool SolveRun::submit(solver::SolveBatch& batch, io::BoardEntry entry,
                      std::optional<double> share) {
  if (session_.stop.stop_requested()) return false;
  if (!entry.board) {
    batch.submit(format_result(std::move(entry), std::nullopt, share));
    return true;
  }
  Board board = *entry.board;
  const auto kept = std::make_shared<io::BoardEntry>(std::move(entry));
  batch.submit(std::move(board), options_for(*kept),
               [this, kept, share](solver::SolveBatch::Outcome outcome) {
                 if (!outcome.solution && !outcome.input_error)
                   return solver::SolveBatch::Delivery();
                 if (outcome.input_error) kept->error = *outcome.input_error;
                 return format_result(std::move(*kept), std::move(outcome.solution), share);
               });
  return true;
}

SolveOptions SolveRun::options_for(const io::BoardEntry& entry) const {
  SolveOptions options = arguments_.options;
  options.goal = entry.goal;
  options.metric = entry.metric;
  options.on_warning = [this, &entry](const std::string& warning) {
    session_.console.note(entry.place + ": " + warning);
  };
  if (arguments_.method.trace) {
    options.on_expansion = trace_printer(arguments_.json, std::mem_fn(&Board::to_string));
  } else {
    options.on_progress = [this, &entry](Progress progress) {
      progress.task = fmt::format("board {:.20}: {}", entry.id, progress.task);
      session_.console.progress(progress);
    };
  }
  return options;
}

/// Results are formatted on all threads, and printed by one thread at a time.
solver::SolveBatch::Delivery SolveRun::format_result(io::BoardEntry entry,
                                                     std::optional<Solution> solution,
                                                     std::optional<double> share) {
  const Goal goal = entry.goal;
  const Metric metric = entry.metric;
  io::Record record{.entry = std::move(entry),
                    .goal = goal,
                    .notation = arguments_.notation,
                    .run_length = arguments_.run_length,
                    .solution = std::move(solution),
                    .metric = metric};
  std::string line = arguments_.json ? record.line() : record.text();
  return [this, record = std::move(record), line = std::move(line), share] {
    print_result(record, line, share);
  };
}

void SolveRun::print_result(const io::Record& record, const std::string& line,
                            std::optional<double> share) {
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

Exit SolveRun::exit_of(const io::Record& record) const {
  if (!record.solution) return Exit::bad_input;
  const Solution& solution = *record.solution;
  if (!solution.stopped()) return exit_for(solution.status);
  const std::optional<int>& asked = arguments_.options.prove_at_least;
  return asked && solution.lower_bound >= *asked && !solution.cut_short ? Exit::ok : Exit::limit;
}

}  // namespace loyd::cli
