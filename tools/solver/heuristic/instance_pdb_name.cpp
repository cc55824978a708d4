#include "tools/solver/heuristic/instance_pdb_name.hpp"

#include <fmt/core.h>

#include <sstream>

#include "heuristics/pdb/catalogue_text.hpp"

namespace loyd::solver {

std::optional<InstancePdbName> InstancePdbName::parse(const std::string& name,
                                                      const tiles::Relabelling& labels) {
  if (!name.starts_with("fitted ")) return std::nullopt;
  InstancePdbName fitted{
      .catalogue = {.puzzle = labels.puzzle(), .partitions = {}, .reflected = false}};
  std::istringstream words(name);
  std::string word;
  words >> word >> fitted.bound;
  while (words >> word) fitted.catalogue.partitions.push_back(pdb::parse_partition(word, labels));
  return fitted;
}

std::string InstancePdbName::format(const tiles::Relabelling& labels) const {
  std::string name = fmt::format("fitted {}", bound);
  for (const pdb::Partition& partition : catalogue.partitions) {
    name += ' ' + pdb::format_partition(partition, labels);
  }
  return name;
}

}  // namespace loyd::solver
