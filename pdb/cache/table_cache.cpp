#include "pdb/cache/table_cache.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/memory.hpp"
#include "engine/base/parallel/chunks.hpp"
#include "engine/base/process_memory.hpp"

namespace loyd::pdb {
namespace {

namespace fs = std::filesystem;

fs::path from_environment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_present(const fs::path& path) {
  std::error_code unreadable;
  return fs::exists(path, unreadable);
}

std::string tables_do_not_fit(std::uint64_t bytes, std::size_t room) {
  return fmt::format(
      "the tables need {} of memory, and the limit leaves {}; choose smaller tables or raise "
      "--memory-limit",
      format_bytes(bytes), format_bytes(room));
}

/// Adds its lifetime to a total.
struct ScopedTimer {
  std::atomic<double>& total;
  Clock::time_point start = Clock::now();
  ~ScopedTimer() { total += seconds_since(start); }
};

/// Returns null if the file is missing or unusable. In the second case, `fault` says why.
AnyTable try_read(const AnyRecipe& recipe, const fs::path& path, const Limits& limits,
                  std::string& fault) {
  try {
    if (is_present(path)) return recipe.read(path, limits);
  } catch (const Error& error) {
    if (error.fault() != Fault::damaged && error.fault() != Fault::system) throw;
    if (is_present(path)) fault = error.what();
  }
  return nullptr;
}

/// Whether the recipe can check its file without loading it, and the file passes.
bool passes_check(const AnyRecipe& recipe, const fs::path& path, const Limits& limits) {
  if (!recipe.check || !is_present(path)) return false;
  try {
    recipe.check(path, limits);
    return true;
  } catch (const Error& error) {
    if (error.fault() != Fault::damaged && error.fault() != Fault::system) throw;
    return false;
  }
}

/// Returns `control` with progress that names the table and covers the whole plan.
Control with_plan_progress(const TablePlan& plan, std::size_t index, Control control) {
  if (!control.on_progress || plan.tables[index].cost.table_bytes == 0) return control;
  const auto share_of = [&](std::size_t i) {
    return plan.tables[i].cost.seconds / plan.build_seconds;
  };
  std::string task = "rebuilding a table";
  double before = 0;
  double part = 1;
  if (const auto found = std::ranges::find(plan.missing, index); found != plan.missing.end()) {
    task = fmt::format("table {} of {}", found - plan.missing.begin() + 1, plan.missing.size());
    part = share_of(index);
    std::for_each(plan.missing.begin(), found, [&](std::size_t i) { before += share_of(i); });
  }
  control.on_progress = [task, before, part, report = control.on_progress](const Progress& now) {
    report({.task = task, .share = before + (part * now.share)});
  };
  return control;
}

}  // namespace

fs::path default_table_folder() {
  if (fs::path own = from_environment("LOYD_TABLE_DIR"); !own.empty()) return own;
  // The XDG specification says that a relative path is to be ignored.
  const fs::path cache = from_environment("XDG_CACHE_HOME");
  if (cache.is_absolute()) return cache / "loyd";
  const fs::path home = from_environment("HOME");
  return home.empty() ? home : home / ".cache/loyd";
}

std::string format_duration(double seconds) {
  if (seconds < 1) return "under 1 s";
  if (seconds < 120) return fmt::format("about {:.0f} s", seconds);
  if (seconds < 7200) return fmt::format("about {:.0f} min", seconds / 60);
  return fmt::format("about {:.0f} h", seconds / 3600);
}

void require_memory(std::uint64_t bytes, std::size_t room) {
  if (bytes > room) throw Error(Fault::limit, tables_do_not_fit(bytes, room));
}

TableCache::TableCache(fs::path folder, std::size_t memory_limit, NoteSink on_note)
    : folder_(std::move(folder)),
      memory_(std::min(memory_limit, process_memory::usable())),
      on_note_(std::move(on_note)) {}

TablePlan TableCache::plan(std::vector<AnyRecipe> tables) const {
  TablePlan plan{.tables = std::move(tables), .missing = {}};
  std::vector<AnyTable> loaded;
  std::size_t own_bytes = 0;
  std::uint64_t held_bytes = 0;
  for (std::size_t i = 0; i < plan.tables.size(); ++i) {
    const AnyRecipe& recipe = plan.tables[i];
    const BuildCost& cost = recipe.cost;
    std::uint64_t counted = files_.when_loaded(recipe, cost.table_bytes);
    if (const AnyTable table = find(recipe.name)) {
      own_bytes += files_.when_loaded(recipe, recipe.bytes(table));
      loaded.push_back(table);
    } else if (folder_.empty() || !recipe.read || !is_present(folder_ / recipe.name)) {
      if (cost.table_bytes > 0) plan.missing.push_back(i);
      plan.missing_bytes += cost.table_bytes;
      std::uint64_t peak_bytes = cost.peak_bytes;
      if (files_.counts_when_written()) {
        counted = cost.table_bytes;
        peak_bytes = std::max(peak_bytes, 2 * cost.table_bytes);  // The table and its file.
      }
      plan.build_bytes = std::max(plan.build_bytes, peak_bytes);
      plan.load_bytes = std::max(plan.load_bytes, held_bytes + peak_bytes);
      plan.build_seconds += cost.seconds;
    }
    plan.table_bytes += cost.table_bytes;
    held_bytes += counted;
  }
  plan.load_bytes = std::max(plan.load_bytes, held_bytes);
  plan.room = std::min(memory_.limit(), free_bytes() + store_.evictable_bytes(loaded) + own_bytes);
  return plan;
}

std::size_t TableCache::free_bytes() const {
  return std::min(memory_.available(), process_memory::available());
}

std::size_t TableCache::make_room(std::size_t bytes) {
  while (free_bytes() < bytes && store_.evict_one()) {
  }
  return free_bytes();
}

std::size_t TableCache::room_for_search(std::size_t expected) {
  return process_memory::is_enforced() ? room() : make_room(expected);
}

/// The caller holds the plan's tables that are in memory already, which take `own_bytes`.
Reservation TableCache::reserve_to_load(const TablePlan& plan, std::size_t own_bytes) {
  const std::size_t bytes = plan.load_bytes - std::min<std::size_t>(plan.load_bytes, own_bytes);
  const std::scoped_lock lock(reserving_);
  std::size_t left = std::min(plan.room - std::min(plan.room, own_bytes), room());
  if (bytes <= left) left = make_room(bytes);
  if (bytes <= left) return memory_.reserve(bytes);
  const std::string message = tables_do_not_fit(plan.load_bytes, left + own_bytes);
  if (plan.load_bytes <= memory_.limit()) throw MemoryInUse(message);
  throw Error(Fault::limit, message);
}

std::vector<AnyTable> TableCache::load(const TablePlan& plan, Control control) {
  constexpr double kNoticeableSeconds = 0.5;
  std::vector<AnyTable> tables(plan.tables.size());
  std::size_t own_bytes = 0;
  for (std::size_t i = 0; i < tables.size(); ++i) {
    tables[i] = find(plan.tables[i].name);
    if (tables[i]) own_bytes += files_.when_loaded(plan.tables[i], plan.tables[i].bytes(tables[i]));
  }
  Reservation planned = reserve_to_load(plan, own_bytes);
  control.limits.memory = plan.room;
  const double seconds = plan.build_seconds / control.crew->size();
  if (plan.missing_bytes > 0 && seconds >= kNoticeableSeconds) {
    note(fmt::format("building {} of tables ({})", format_bytes(plan.missing_bytes),
                     format_duration(seconds)));
  }
  read_in_parallel(plan, tables, planned, control);
  for (std::size_t i = 0; i < tables.size(); ++i) {
    if (tables[i]) continue;
    tables[i] = acquire(plan.tables[i], false, with_plan_progress(plan, i, control));
    const std::size_t counted = plan.tables[i].cost.table_bytes;
    planned = memory_.reserve(planned.bytes() - std::min(planned.bytes(), counted));
  }
  return tables;
}

/// Fills all the gaps in `tables`, or none. If a table must be built, the plan's order decides the
/// peak of memory, and `load` has to follow it.
void TableCache::read_in_parallel(const TablePlan& plan, std::vector<AnyTable>& tables,
                                  Reservation& planned, const Control& control) {
  std::vector<std::size_t> gaps;
  for (std::size_t i = 0; i < tables.size(); ++i) {
    const AnyRecipe& recipe = plan.tables[i];
    if (tables[i]) continue;
    if (folder_.empty() || !recipe.read || !is_present(folder_ / recipe.name)) return;
    gaps.push_back(i);
  }
  if (gaps.empty() || control.crew->size() == 1) return;
  std::ranges::stable_sort(gaps, std::greater{},
                           [&](std::size_t i) { return plan.tables[i].cost.table_bytes; });
  const std::size_t planned_bytes = planned.bytes();
  std::mutex mutex;  // It guards `planned`.
  const auto read = [&](const AnyRecipe& recipe) {
    const AnyTable table = recipe.read(folder_ / recipe.name, control.limits);
    const std::size_t bytes = files_.when_loaded(recipe, recipe.bytes(table));
    if (recipe.cost.table_bytes == 0) make_room(bytes);
    const std::scoped_lock lock(mutex);
    planned = memory_.reserve(planned.bytes() -
                              std::min<std::size_t>(planned.bytes(), recipe.cost.table_bytes));
    return LruStore::Item{table, bytes};
  };
  // Each table has two jobs: to read it, and to prepare for it.
  std::vector<AnyTable> results(2 * gaps.size());
  try {
    parallel_for(*control.crew, results.size(), 1, [&](std::size_t job) {
      const AnyRecipe& recipe = plan.tables[gaps[job / 2]];
      if (job % 2 == 0) {
        results[job] = store_.find_or_make(recipe.name, false, [&] { return read(recipe); });
      } else if (recipe.prepare) {
        results[job] = recipe.prepare();
      }
    });
  } catch (const Error& error) {
    if (error.fault() != Fault::damaged && error.fault() != Fault::system) throw;
    planned = memory_.reserve(planned_bytes);
    return;
  }
  for (std::size_t i = 0; i < gaps.size(); ++i) tables[gaps[i]] = results[2 * i];
}

bool TableCache::save(const TablePlan& plan, std::size_t index, const Control& control) {
  assert(plan.tables[index].write);
  if (folder_.empty()) throw Error(Fault::system, "there is no table folder; name one");
  if (passes_check(plan.tables[index], folder_ / plan.tables[index].name, control.limits))
    return false;
  return read_or_build(plan.tables[index], true, with_plan_progress(plan, index, control)).built;
}

AnyTable TableCache::acquire(const AnyRecipe& recipe, bool keep, const Control& control) {
  return store_.find_or_make(recipe.name, keep, [&] {
    const auto [table, built, from_file] = read_or_build(recipe, false, control);
    const std::size_t bytes =
        from_file ? files_.when_loaded(recipe, recipe.bytes(table)) : recipe.bytes(table);
    // A table of unknown size had no reservation.
    if (recipe.cost.table_bytes == 0) make_room(bytes);
    return LruStore::Item{table, bytes};
  });
}

TableCache::Fetched TableCache::read_or_build(const AnyRecipe& recipe, bool must_save,
                                              const Control& control) {
  std::unique_ptr<OutputFile> file;
  const auto try_saving = [&](const std::function<void()>& step) {
    try {
      step();
    } catch (const Error& error) {
      if (error.fault() != Fault::system && error.fault() != Fault::input) throw;
      if (must_save) throw Error(Fault::system, error.what());
      file.reset();
      if (!warned_.exchange(true)) note(fmt::format("{}; working in memory", error.what()));
    }
  };
  const fs::path path = folder_ / recipe.name;
  if (recipe.read && !folder_.empty()) {
    std::string fault;
    if (AnyTable table = try_read(recipe, path, control.limits, fault)) return {std::move(table)};
    try_saving([&] { file = lock_file(recipe, control.limits); });
    // Another process may have finished the file since it was last tried.
    if (AnyTable table = try_read(recipe, path, control.limits, fault)) return {std::move(table)};
    if (!fault.empty()) note(fault + "; rebuilding it");
  }
  if (file) try_saving([&] { file->check_free_space(recipe.cost.table_bytes, !must_save); });
  {
    const ScopedTimer timer{build_seconds_};
    AnyTable table = recipe.build(control);
    if (file) files_.add_file(recipe.bytes(table), memory_);
    if (file) try_saving([&] { recipe.write(*file, table); });
    if (!file || !(map_built_ || files_.counts_when_written()))
      return {std::move(table), true, false};
  }
  return {recipe.read(path, control.limits), true};
}

std::unique_ptr<OutputFile> TableCache::lock_file(const AnyRecipe& recipe,
                                                  const Limits& limits) const {
  std::error_code refused;
  fs::create_directories(folder_, refused);
  if (refused) {
    throw Error(Fault::system,
                fmt::format("cannot make {}: {}", folder_.string(), refused.message()));
  }
  FileType type = checksummed_file_type(recipe.format, "table");
  type.own_path = folder_ / recipe.name;
  return std::make_unique<OutputFile>(type.own_path, type, [&, told = false]() mutable {
    if (!std::exchange(told, true)) note("waiting for another process to build " + recipe.name);
    if (limits.reached()) throw Error(Fault::stopped, "stopped while waiting for a table");
  });
}

void TableCache::note(const std::string& text) const {
  if (on_note_) on_note_(text);
}

}  // namespace loyd::pdb
