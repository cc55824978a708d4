#include "loyd/tools/solver/shelf.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "loyd/engine/system/memory.hpp"
#include "loyd/pdb/builder.hpp"

namespace loyd {

Shelf::Loan::Loan(Shelf& shelf, std::uint64_t wanted)
    : shelf_(shelf), bytes_(std::min<std::uint64_t>(wanted, shelf.room_beside({}) / 2)) {
  shelf_.lent_ += bytes_;
}

Shelf::Shelf(std::filesystem::path folder, std::size_t memory_limit, NoteSink on_note)
    : store_(std::move(folder), Store::Saving::if_possible, on_note),
      memory_limit_(memory_limit),
      on_note_(std::move(on_note)) {}

std::shared_ptr<const TableSearch> Shelf::search(const Catalogue& catalogue, int depth,
                                                 const Control& control) {
  return searches_.get({catalogue.puzzle, catalogue.partitions, depth}, [&] {
    std::ignore = catalogue.views();  // Refuses too large a catalogue before anything is built.
    Plan plan(catalogue, store_);
    plan.pruning.depth = depth;
    Control within = control;
    within.limits.memory = room_for(plan);
    require_memory(plan.solve_bytes, within.limits.memory);
    announce(plan.missing_bytes, plan.build_seconds / control.crew->size());
    auto search = provide(catalogue, plan, store_, within);
    for (const Pattern& pattern : plan.tables) {
      hold(file_name(pattern), build_cost(pattern.size, pattern.count()).table_bytes);
    }
    return search;
  });
}

std::shared_ptr<const Automaton> Shelf::tie_keeper(const Puzzle& puzzle, const Control& control) {
  const int depth = Automaton::depth_for(puzzle.size, 1e6, puzzle.metric);
  const Pruning pruning{puzzle.size, depth, puzzle.metric, Ties::kept};
  return automata_.get(pruning, [&] { return store_.automaton(pruning, control); });
}

std::size_t Shelf::room_for(const Plan& plan) const {
  std::vector<std::string> names(plan.tables.size());
  std::ranges::transform(plan.tables, names.begin(),
                         [](const Pattern& pattern) { return file_name(pattern); });
  return room_beside(names);
}

std::size_t Shelf::room_beside(const std::vector<std::string>& names) const {
  const std::scoped_lock lock(mutex_);
  std::size_t room = memory_limit_ - std::min<std::size_t>(memory_limit_, lent_);
  for (const auto& [name, bytes] : held_) {
    if (std::ranges::find(names, name) == names.end()) room -= std::min<std::size_t>(room, bytes);
  }
  return room;
}

void Shelf::hold(const std::string& name, std::uint64_t bytes) {
  const std::scoped_lock lock(mutex_);
  held_[name] = bytes;
}

void Shelf::announce(std::uint64_t bytes, double seconds) const {
  if (!on_note_ || bytes == 0 || seconds < 0.5) return;
  on_note_(
      fmt::format("building {} of tables ({})", format_bytes(bytes), format_duration(seconds)));
}

}  // namespace loyd
