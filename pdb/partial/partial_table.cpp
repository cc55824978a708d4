#include "pdb/partial/partial_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

#include "pdb/partial/table_builder.hpp"

namespace loyd::partial {

pdb::BuildCost table_cost(const Puzzle& pattern) {
  constexpr double kSecondsPerState = 80e-9;
  constexpr double kCostOfMultiTileMoves = 2;
  const int cells = pattern.region.cells();
  const double placements = count_placements(cells, pattern.classes);
  const auto entries = static_cast<std::uint64_t>(count_ranks(cells, pattern.classes) * cells);
  const std::uint64_t bytes = bytes_of_entries(entries);
  return {.entries = entries,
          .table_bytes = bytes,
          .peak_bytes = bytes + (bytes / 2),
          .seconds = placements * (cells - pattern.tiles()) * kSecondsPerState *
                     (pattern.metric == Metric::mtm ? kCostOfMultiTileMoves : 1)};
}

pdb::TableRecipe<Table> Table::recipe(const Puzzle& pattern) {
  const pdb::BuildCost cost = table_cost(pattern);
  std::array<std::uint64_t, kTableFields> fields{};
  fields[kDigestField] = pattern.digest();
  fields[kWidthField] = pattern.region.box.width;
  fields[kHeightField] = pattern.region.box.height;
  fields[kMetricField] = static_cast<std::uint64_t>(pattern.metric);
  fields[kTilesField] = pattern.tiles();
  const auto build = [=](const Control& control) {
    AbstractSpace space(pattern);
    MappedBuffer entries = build_entries(space, control);
    entries.freeze(control.limits);
    return Table(std::move(space), std::move(entries));
  };
  const auto read = [=](const std::filesystem::path& path, const Limits& limits) {
    ChecksummedFile file = read_checksummed(path, kTableFormat, limits);
    if (!std::ranges::equal(file.header.fields, fields) ||
        file.header.payload_bytes != cost.table_bytes) {
      throw Error(Fault::damaged, path.string() + " holds another table");
    }
    return Table(AbstractSpace(pattern), std::move(file.payload));
  };
  return {.name = fmt::format("partial-{:016x}.pdb", fields[kDigestField]),
          .cost = cost,
          .build = build,
          .bytes = [](const Table& table) { return table.entries_.bytes().size(); },
          .format = kTableFormat,
          .read = read,
          .write =
              [fields](OutputFile& file, const Table& table) {
                write_checksummed(file, kTableFormat, fields, table.entries_.bytes());
              },
          .check = [](const std::filesystem::path& path,
                      const Limits& limits) { check_checksummed(path, kTableFormat, limits); }};
}

int Table::distance(AbstractSpace::State state) const {
  const auto residue = [&](const AbstractSpace::State& it) {
    return residue_of(entries_.bytes().data(), space_.entry(it.placement, it.blank));
  };
  int moves = 0;
  for (; !space_.is_goal(state); ++moves) {
    const unsigned closer = (residue(state) + 2) % 3;
    std::optional<AbstractSpace::State> best;
    space_.for_each_successor(state, [&](const AbstractSpace::State& next) {
      if (!best && residue(next) == closer) best = next;
    });
    if (!best) throw Error(Fault::damaged, "a table of a partial goal has no way to the goal");
    state = *best;
  }
  return moves;
}

}  // namespace loyd::partial
