#include "tools/solver/derived/derived_tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "tools/solver/tuning.hpp"

namespace loyd::solver {
namespace {

struct DerivedPreset {
  std::string_view name;
  std::uint64_t size;
};

constexpr std::array kDerivedPresets{DerivedPreset{"none", 0},
                                     DerivedPreset{"pdb:small", tuning::kDerivedSmallBytes},
                                     DerivedPreset{"pdb:standard", tuning::kDerivedStandardBytes},
                                     DerivedPreset{"pdb:large", tuning::kDerivedLargeBytes}};

std::string name_of_size(std::uint64_t size) {
  const auto preset = std::ranges::find(kDerivedPresets, size, &DerivedPreset::size);
  return preset != kDerivedPresets.end() ? std::string(preset->name)
                                         : fmt::format("pdb:{}MB", size / 1'000'000);
}

}  // namespace

std::optional<std::uint64_t> size_of_preset(std::string_view name) {
  if (name == name_of_size(0)) return 0;
  const auto size = std::ranges::find(tuning::kDerivedTableSizes, name, name_of_size);
  return size != tuning::kDerivedTableSizes.end() ? std::optional(*size) : std::nullopt;
}

DerivedTables::DerivedTables(SolverContext& context, std::string name,
                             std::shared_ptr<const void> without_tables)
    : context_(context), name_(std::move(name)), without_tables_(std::move(without_tables)) {}

std::string DerivedTables::name_of(std::uint64_t size) const { return name_of_size(size); }

std::string DerivedTables::key(std::string_view what, std::uint64_t number) const {
  return fmt::format("{} {} {}", name_, what, number);
}

bool DerivedTables::are_stored(std::uint64_t size) const {
  return size == 0 ||
         (is_plan_stored(size) && context_.tables.plan(table_recipes(size, {})).missing.empty());
}

std::shared_ptr<const void> DerivedTables::load_now(std::uint64_t size, const Control& control) {
  pdb::TableCache& cache = context_.tables;
  std::vector<pdb::AnyTable> held;
  const auto make = [&] {
    held = cache.load(cache.plan(table_recipes(size, control)), control);
    seconds_searched = 0;
    return make_heuristic(size, held, control);
  };
  const auto kept = cache.memoize(key("tables", size), make, [&](const SizedHeuristic& made) {
    return pdb::Footprint{made.bytes, std::move(held)};
  });
  // The result also holds the cache's item, which tells the cache that the tables are in use.
  std::shared_ptr<const void> heuristic(kept, kept->heuristic.get());
  const std::scoped_lock lock(mutex_);
  loaded_[size] = heuristic;
  return heuristic;
}

DerivedTables::Loaded DerivedTables::load(std::uint64_t size, const Control& control) {
  if (size == 0) return {without_tables_, 0};
  const auto work = [self = shared_from_this(), size](const Control& own) {
    return self->load_now(size, own);
  };
  return {context_.loader.fetch(key("tables", size), work, control), size};
}

DerivedTables::Loaded DerivedTables::largest_loaded() {
  const std::scoped_lock lock(mutex_);
  for (const auto& [size, loaded] : loaded_) {
    if (auto heuristic = loaded.lock()) return {std::move(heuristic), size};
  }
  return {without_tables_, 0};
}

std::vector<std::filesystem::path> DerivedTables::save(std::uint64_t size,
                                                       const Control& control) const {
  // A cache of its own, because a table that the solver has in memory may have no file.
  pdb::TableCache cache(context_.tables.folder());
  if (cache.folder().empty()) throw Error(Fault::input, "there is no table folder to build in");
  const pdb::TablePlan files = cache.plan(table_recipes(size, control));
  pdb::require_memory(files.build_bytes, context_.tables.room());
  context_.tables.make_room(files.build_bytes);
  std::vector<std::filesystem::path> paths;
  for (std::size_t i = 0; i < files.tables.size(); ++i) {
    cache.save(files, i, control);
    paths.push_back(cache.folder() / files.tables[i].name);
  }
  return paths;
}

void DerivedTables::with_search(const SolveOptions& options, const SearchSpec& spec,
                                const std::stop_token& stop,
                                const std::function<void(ida::Search&, std::uint64_t)>& use) {
  const auto stage = from_bytes<DerivedStageSpec>(spec.heuristic.definition);
  Control control = context_.control_for({});
  control.limits.stop = stop;
  const SearchFactory factory =
      search_factory(load(stage.size, control), options, stage.keeps_ties, control);
  const SearchKey& wanted = spec.key;
  ida::SolutionCounter counter(wanted.keep, wanted.counts_all);
  const auto search = factory.make(
      wanted.start, {wanted.length, wanted.length == 0 ? nullptr : &counter, options.ordering},
      control);
  if (!search) ida::throw_invalid_work_unit();
  use(*search, factory.digest);
}

}  // namespace loyd::solver
