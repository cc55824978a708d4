#include "tools/solver/checkpoint/checkpoint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <chrono>
#include <tuple>
#include <utility>

#include "engine/base/count_of.hpp"
#include "engine/base/hash.hpp"
#include "engine/base/process_memory.hpp"
#include "engine/domains/twisty/puzzle.hpp"
#include "tools/solver/checkpoint/serialization.hpp"
#include "tools/solver/option_rules.hpp"
#include "tools/solver/tuning.hpp"

namespace loyd::solver {
namespace {

std::optional<Checkpoint::Budget> budget_of(const SolveOptions& options) {
  const bool widening_beam = method_of(options).algorithm == Algorithm::beam && !options.width;
  if (!options.fast && !widening_beam) return std::nullopt;
  return Checkpoint::Budget{options.time_limit.value_or(tuning::kFastSeconds),
                            options.node_limit.value_or(Limits{}.nodes)};
}

std::uint64_t extend_digest(std::uint64_t digest, const Board& board, const SolveOptions& own,
                            const SolveOptions& shared) {
  const bool other_metric = own.metric != shared.metric;
  const std::uint64_t shape = board.size().width + (other_metric ? Size::kMaxSide : 0);
  std::vector<Tile> goal = own.goal.arrangement(board.size()).numbers;
  goal.insert(goal.end(), own.lock.begin(), own.lock.end());
  const std::vector<Tile> numbers = board.arrangement().numbers;
  const std::array<std::uint64_t, 4> words{digest, shape, hash_bytes(std::span(numbers)),
                                           hash_bytes(std::span(goal))};
  return hash_bytes(std::span(words));
}

/// The scramble is left out, because it is only a way to write the position.
std::uint64_t extend_digest(std::uint64_t digest, const TwistyProblem& problem,
                            const SolveOptions& /*own*/, const SolveOptions& /*shared*/) {
  const Bytes bytes =
      to_bytes(digest, problem.puzzle.structure()->digest(), problem.position.stickers);
  return hash_bytes(std::span(bytes));
}

std::uint64_t extend_digest(std::uint64_t digest, const RuleProblem& problem,
                            const SolveOptions& /*own*/, const SolveOptions& /*shared*/) {
  const Bytes bytes = to_bytes(digest, AnyPuzzle(problem.puzzle).digest(), problem.position);
  return hash_bytes(std::span(bytes));
}

}  // namespace

void BatchDigest::add(const Problem& problem, const SolveOptions& own, const SolveOptions& shared) {
  value_ =
      std::visit([&](const auto& it) { return extend_digest(value_, it, own, shared); }, problem);
  if (own.fast != shared.fast || own.known_tiles) {
    const Bytes request = to_bytes(value_, own.fast, own.known_tiles);
    value_ = hash_bytes(std::span(request));
  }
  if (const auto limits = budget_of(own); limits != budget_of(shared))
    own_budgets_[boards_] = limits;
  ++boards_;
}

std::optional<AnswerBudget> BatchDigest::budget(std::size_t board,
                                                std::optional<AnswerBudget> shared) const {
  const auto own = own_budgets_.find(board);
  return own == own_budgets_.end() ? shared : own->second;
}

void BatchDigest::add(std::span<const std::uint8_t> problem) {
  const std::array<std::uint64_t, 2> words{value_, hash_bytes(problem)};
  value_ = hash_bytes(std::span(words));
  ++boards_;
}

Checkpoint::Checkpoint(std::filesystem::path path, double interval, const BatchDigest& batch,
                       const SolveOptions& options, std::function<void(const std::string&)> on_note,
                       const DefinedPuzzle& puzzle)
    : Checkpoint(std::move(path), interval, batch, settings_of(options, puzzle), budget_of(options),
                 std::move(on_note)) {}

Checkpoint::Checkpoint(std::filesystem::path path, double interval, const BatchDigest& batch,
                       std::string settings, std::optional<Budget> budget,
                       std::function<void(const std::string&)> on_note)
    : path_(std::move(path)),
      batch_(batch),
      settings_(std::move(settings)),
      budget_(budget),
      on_note_(std::move(on_note)),
      entries_(batch.boards()) {
  std::error_code unknown;
  // A checkpoint whose first bytes are wrong is damaged, like one with any other wrong byte.
  if (std::filesystem::is_regular_file(path_, unknown)) std::ignore = read_header(path_, kFormat);
  lock_file();
  if (std::filesystem::exists(path_, unknown)) {
    read_file();
  } else {
    unwritten_ = true;
    write();
  }
  schedule_.interval = std::chrono::duration_cast<Clock::duration>(
      std::chrono::duration<double>(std::clamp(interval, 1e-3, 1e8)));
  schedule_.first = Clock::now() + schedule_.interval;
  thread_ = std::jthread([this](const std::stop_token& stop) { write_on_schedule(stop); });
}

Checkpoint::~Checkpoint() {
  try {
    close();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the first error is reported.
  }
}

/// A run that has just been killed may hold the lock for a moment more.
void Checkpoint::lock_file() {
  writer_.reset();
  writer_.emplace(
      path_, checksummed_file_type(kFormat, "checkpoint"), [&, deadline = deadline_in(2)] {
        if (Clock::now() < deadline) return;
        throw Error(Fault::input, fmt::format("{} is in use by another run", path_.string()));
      });
}

void Checkpoint::read_file() {
  const ChecksummedFile file = read_checksummed(path_, kFormat);
  std::string settings;
  try {
    BinaryReader archive(file.payload.bytes());
    archive(settings);
    if (file.header.version == 1) {
      entries_ = read_version1_entries(archive);
    } else {
      archive(entries_);
    }
    if (file.header.version == 2) std::ranges::for_each(entries_, add_unknown_techniques);
    archive.require(file.header.fields.size() == 2 && file.header.fields[0] == entries_.size());
  } catch (const Error& error) {
    throw Error(Fault::damaged, fmt::format("{} is damaged: {}", path_.string(), error.what()));
  }
  const auto refuse = [&](const std::string& cause) {
    throw Error(Fault::input,
                fmt::format("{} is the checkpoint of another run: {}; name another file",
                            path_.string(), cause));
  };
  if (entries_.size() != batch_.boards()) {
    refuse(fmt::format("it is for {}, and the input has {}", count_of(entries_.size(), "board"),
                       batch_.boards()));
  }
  if (file.header.fields[1] != batch_.value())
    refuse(
        "it was made for other boards, or another goal, lock or metric, or another fast or "
        "known_tiles "
        "in a request");
  if (settings != settings_) {
    refuse(fmt::format("it was made with {}, and this run has {}", settings, settings_));
  }
  for (std::size_t board = 0; board < entries_.size(); ++board) {
    if (entries_[board].kind == EntryKind::untouched) continue;
    ++(is_final(board) ? answered_before : begun_before);
  }
}

/// Version 1 had no budgets. Its resume states ended before the definition of the heuristic, and
/// its answers before the direction.
std::vector<Checkpoint::Entry> Checkpoint::read_version1_entries(BinaryReader& archive) const {
  constexpr double kBudgetPerSecondUsed = 1.25;  // A search ends a little before its limit.
  std::size_t count = 0;
  archive(count);
  std::vector<Entry> entries;
  while (entries.size() < count) {
    Entry& entry = entries.emplace_back();
    archive(entry.kind, entry.bytes);
    if (entry.kind == EntryKind::untouched) continue;
    const Bytes added =
        entry.kind == EntryKind::begun ? to_bytes(Bytes{}) : to_bytes(SearchDirection::forward);
    entry.bytes.insert(entry.bytes.end(), added.begin(), added.end());
    add_unknown_techniques(entry);
    if (entry.kind == EntryKind::answered && budget_) {
      const auto answer = from_bytes<Solution>(entry.bytes);
      if (answer.status != Status::feasible) continue;
      entry.budget = {kBudgetPerSecondUsed * (answer.seconds + answer.setup_seconds),
                      budget_->nodes};
    }
  }
  return entries;
}

/// Before version 3, both resume states and answers ended before the techniques.
void Checkpoint::add_unknown_techniques(Entry& entry) {
  if (entry.kind == EntryKind::untouched) return;
  const Bytes added = to_bytes(Techniques{.recorded = false});
  entry.bytes.insert(entry.bytes.end(), added.begin(), added.end());
}

bool Checkpoint::is_final(std::size_t board) const {
  const Entry& entry = entries_[board];
  if (entry.kind != EntryKind::answered) return false;
  const std::optional<Budget> budget = batch_.budget(board, budget_);
  return !entry.budget || !budget ||
         (entry.budget->seconds >= budget->seconds && entry.budget->nodes >= budget->nodes);
}

template <class T>
std::optional<T> Checkpoint::read_entry(std::size_t board, EntryKind kind) const {
  const std::scoped_lock lock(mutex_);
  if (entries_[board].kind != kind) return std::nullopt;
  try {
    return from_bytes<T>(entries_[board].bytes);
  } catch (const Error& error) {
    throw Error(Fault::damaged, fmt::format("{} is damaged: {}", path_.string(), error.what()));
  }
}

std::optional<Solution> Checkpoint::answer(std::size_t board) const {
  if (const std::scoped_lock lock(mutex_); !is_final(board)) return std::nullopt;
  return read_entry<Solution>(board, EntryKind::answered);
}

void Checkpoint::connect(std::size_t board, Checkpointer& checkpointer) {
  if (auto saved = read_entry<ResumeState>(board, EntryKind::begun))
    checkpointer.state = std::move(*saved);
  if (auto earlier = read_entry<Solution>(board, EntryKind::answered)) {
    checkpointer.state.earlier.tiles = std::move(earlier->tiles);
  }
  checkpointer.origin = path_.string();
  checkpointer.schedule = schedule_;
  checkpointer.on_pause = [this, board](const ResumeState& state) {
    put(board, {EntryKind::begun, to_bytes(state)}, true);
  };
}

void Checkpoint::record(std::size_t board, const Solution& solution, const ResumeState& state) {
  const std::optional<Budget> budget = batch_.budget(board, budget_);
  if (budget && solution.status == Status::feasible) {
    // Any rerun goes on from an answer that was interrupted.
    const Budget used = solution.stopped() ? Budget{.seconds = -1} : *budget;
    put(board, {EntryKind::answered, to_bytes(solution), used}, false);
  } else if (!solution.stopped()) {
    put(board, {EntryKind::answered, to_bytes(solution)}, false);
  } else if (state.begun() && !budget) {
    put(board, {EntryKind::begun, to_bytes(state)}, false);
  }
}

void Checkpoint::put(std::size_t board, Entry entry, bool urgent) {
  const std::scoped_lock lock(mutex_);
  assert(board < entries_.size());
  entries_[board] = std::move(entry);
  unwritten_ = true;
  if (urgent && !std::exchange(urgent_, true)) changed_.notify_one();
}

/// Searches pause at the scheduled times, and their states arrive a little later. The write waits
/// for those states, and a state that is later still is written when it arrives.
void Checkpoint::write_on_schedule(const std::stop_token& stop) {
  const Clock::duration grace_period =
      std::min<Clock::duration>(schedule_.interval / 4, std::chrono::milliseconds(50));
  for (bool warned = false;;) {
    {
      std::unique_lock lock(mutex_);
      changed_.wait_until(lock, stop, schedule_.after(Clock::now()), [&] { return urgent_; });
      changed_.wait_for(lock, stop, grace_period, [] { return false; });
    }
    if (stop.stop_requested()) return;
    try {
      write();
      warned = false;
    } catch (const std::exception& error) {
      const process_memory::NoRefusal reporting;
      if (!std::exchange(warned, true) && on_note_) {
        on_note_(fmt::format("{}; the search goes on, and will try again", error.what()));
      }
    }
  }
}

void Checkpoint::write() {
  Bytes payload;
  {
    const std::scoped_lock lock(mutex_);
    urgent_ = false;
    if (!unwritten_) return;
    payload = to_bytes(settings_, entries_);
    unwritten_ = false;
  }
  try {
    if (!writer_) lock_file();
    write_checksummed(*writer_, kFormat,
                      std::array<std::uint64_t, 2>{batch_.boards(), batch_.value()}, payload);
    lock_file();
  } catch (...) {
    writer_.reset();
    const std::scoped_lock lock(mutex_);
    unwritten_ = true;
    throw;
  }
}

void Checkpoint::close() {
  thread_ = {};
  write();
  writer_.reset();
}

}  // namespace loyd::solver
