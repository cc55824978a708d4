#include "loyd/pdb/store.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <optional>
#include <system_error>
#include <utility>

#include "loyd/engine/error.hpp"
#include "loyd/pdb/builder.hpp"

namespace loyd {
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

/// Adds its lifetime to a total.
struct Lap {
  std::atomic<double>& total;
  Clock::time_point start = Clock::now();
  ~Lap() { total += seconds_since(start); }
};

}  // namespace

fs::path default_table_folder() {
  if (fs::path own = from_environment("LOYD_TABLE_DIR"); !own.empty()) return own;
  // The XDG specification says that a relative path is to be ignored.
  if (const fs::path cache = from_environment("XDG_CACHE_HOME"); cache.is_absolute())
    return cache / "loyd";
  const fs::path home = from_environment("HOME");
  return home.empty() ? home : home / ".cache/loyd";
}

template <class Item>
struct Store::Recipe {
  std::string name;
  FileFormat format;
  std::function<Item(const fs::path&)> read;
  std::function<std::uint64_t()> bytes;  // At least.
  std::function<Item()> build;
  std::function<void(OutputFile&, const Item&)> write;

  /// Nothing if the file is missing or unusable; in the second case `fault` says why.
  std::optional<Item> try_read(const fs::path& path, std::string& fault) const {
    try {
      if (is_present(path)) return read(path);
    } catch (const Error& error) {
      if (error.fault() != Fault::damaged && error.fault() != Fault::system) throw;
      if (is_present(path)) fault = error.what();
    }
    return std::nullopt;
  }
};

Store::Store(fs::path folder, Saving saving, NoteSink on_note)
    : folder_(std::move(folder)), saving_(saving), on_note_(std::move(on_note)) {}

bool Store::has(const Pattern& pattern) const { return has_named(file_name(pattern)); }
bool Store::has(const SlidePattern& pattern) const { return has_named(file_name(pattern)); }
bool Store::has(const Pruning& pruning) const { return has_named(file_name(pruning)); }

bool Store::has_named(const std::string& name) const {
  const std::scoped_lock lock(mutex_);
  const auto found = in_use_.find(name);
  return (found != in_use_.end() && !found->second.expired()) ||
         (!folder_.empty() && is_present(folder_ / name));
}

std::shared_ptr<const Table> Store::table(const Pattern& pattern, const Control& control) {
  return fetch<Table>(
      {.name = file_name(pattern),
       .format = kTableFormat,
       .read = [&](const fs::path& path) { return read_table(path, pattern, control.limits); },
       .bytes = [&] { return build_cost(pattern.size, pattern.count()).table_bytes; },
       .build = [&] { return build_table(pattern, control); },
       .write = write_table},
      control);
}

std::shared_ptr<const SlideTable> Store::slide_table(const SlidePattern& pattern,
                                                     const Control& control) {
  return fetch<SlideTable>(
      {.name = file_name(pattern),
       .format = kSlideTableFormat,
       .read =
           [&](const fs::path& path) { return read_slide_table(path, pattern, control.limits); },
       .bytes = [&] { return build_cost(pattern).table_bytes; },
       .build = [&] { return build_slide_table(pattern, control); },
       .write = write_slide_table},
      control);
}

std::shared_ptr<const Automaton> Store::automaton(const Pruning& pruning, const Control& control) {
  return fetch<Automaton>(
      {.name = file_name(pruning),
       .format = kAutomatonFormat,
       .read = [&](const fs::path& path) { return read_automaton(path, pruning); },
       .bytes = [] { return 0; },
       .build =
           [&] {
             return Automaton::build(pruning.size, pruning.depth, control, pruning.metric,
                                     pruning.ties);
           },
       .write = [&](OutputFile& writer,
                    const Automaton& automaton) { write_automaton(writer, automaton, pruning); }},
      control);
}

template <class Item>
std::shared_ptr<const Item> Store::fetch(const Recipe<Item>& recipe, const Control& control) {
  {
    const std::scoped_lock lock(mutex_);
    if (auto shared = in_use_[recipe.name].lock())
      return std::static_pointer_cast<const Item>(shared);
  }
  auto item = std::make_shared<const Item>(load_or_build(recipe, control));
  const std::scoped_lock lock(mutex_);
  in_use_[recipe.name] = item;
  return item;
}

template <class Item>
Item Store::load_or_build(const Recipe<Item>& recipe, const Control& control) {
  const auto timed = [&](const auto& step) {
    const Lap lap{build_seconds_};
    return step();
  };
  if (folder_.empty()) {
    if (saving_ == Saving::required) cannot_save("there is no table folder; name one");
    return timed(recipe.build);
  }
  const fs::path path = folder_ / recipe.name;
  std::string fault;
  if (auto item = recipe.try_read(path, fault)) return std::move(*item);

  std::optional<OutputFile> writer;
  const auto attempt = [&](const auto& step) {
    try {
      step();
    } catch (const Error& error) {
      if (error.fault() != Fault::system && error.fault() != Fault::input) throw;
      writer.reset();
      cannot_save(error.what());
    }
  };
  attempt([&] {
    std::error_code refused;
    fs::create_directories(folder_, refused);
    if (refused) {
      throw Error(Fault::system,
                  fmt::format("cannot make {}: {}", folder_.string(), refused.message()));
    }
    FileType type = sealed_file_type(recipe.format, "table");
    type.own_path = path;
    writer.emplace(path, type, [&, told = false]() mutable {
      if (!std::exchange(told, true)) note("waiting for another process to build " + recipe.name);
      if (control.limits.reached())
        throw Error(Fault::stopped, "stopped while waiting for a table");
    });
  });
  // Another process may have finished the file since it was last tried.
  if (auto item = recipe.try_read(path, fault)) return std::move(*item);
  if (!fault.empty()) note(fault + "; rebuilding it");
  if (writer) attempt([&] { writer->check_room(recipe.bytes()); });
  {
    Item item = timed(recipe.build);
    if (writer) timed([&] { attempt([&] { recipe.write(*writer, item); }); });
    if (!writer || !map_built_) return item;
  }
  return recipe.read(path);
}

void Store::cannot_save(const std::string& reason) {
  if (saving_ == Saving::required) throw Error(Fault::system, reason);
  const std::scoped_lock lock(mutex_);
  if (!std::exchange(warned_, true)) note(reason + "; working in memory");
}

void Store::note(const std::string& text) const {
  if (on_note_) on_note_(text);
}

}  // namespace loyd
