#include "tools/solver/optimal/instance_pdb_store.hpp"

#include <algorithm>
#include <utility>

#include "engine/base/parallel/chunks.hpp"
#include "pdb/stm/builder.hpp"

namespace loyd::solver {

InstancePdbStore::InstancePdbStore(pdb::PdbMap base, pdb::PdbMap current, std::uint64_t bytes)
    : base_(std::move(base)), held_(std::move(current)), bytes_(bytes) {
  held_.insert(base_.begin(), base_.end());
  tables_ = held_;
}

pdb::PdbSource InstancePdbStore::source() const {
  return [this](const pdb::Pattern& pattern) { return tables_.at(pattern); };
}

bool InstancePdbStore::make_room(std::uint64_t needed, const std::vector<pdb::Pattern>& in_use) {
  needed += bytes_for_samples();
  const auto fits = [&] {
    std::uint64_t total = needed;
    for (const auto& [pattern, table] : tables_) {
      if (!is_in_preset(pattern)) total += table->bytes().size();
    }
    return total <= bytes_;
  };
  if (needed > bytes_ || fits()) return fits();
  std::erase_if(tables_, [&](const auto& entry) {
    return !held_.contains(entry.first) && std::ranges::count(in_use, entry.first) == 0;
  });
  return fits();
}

void InstancePdbStore::build_missing(const pdb::Catalogue& catalogue, const Control& control) {
  std::vector<pdb::Pattern> missing = catalogue.tables();
  std::erase_if(missing, [&](const pdb::Pattern& pattern) { return tables_.contains(pattern); });
  pdb::PdbMap built;
  for (const pdb::Pattern& pattern : missing) {
    built[pattern] = nullptr;
    graphs_[pattern.count()] = pdb::ShapeGraph::get(pattern.size, pattern.count(), control);
  }
  for_each_index(control, missing.size(), [&](std::size_t i) {
    built.at(missing[i]) =
        std::make_shared<const pdb::PatternDatabase>(pdb::build_pdb(missing[i], control));
  });
  tables_.merge(built);
}

std::shared_ptr<const pdb::PatternDatabase> InstancePdbStore::small_pdb(
    const pdb::Pattern& pattern) {
  {
    const std::scoped_lock lock(mutex_);
    if (small_pdbs_.contains(pattern)) return small_pdbs_.at(pattern);
  }
  auto table = std::make_shared<const pdb::PatternDatabase>(pdb::build_pdb(pattern));
  const std::scoped_lock lock(mutex_);
  return small_pdbs_[pattern] = std::move(table);
}

}  // namespace loyd::solver
