#include "tools/io/records/table_report.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <numeric>
#include <vector>

#include "pdb/stm/builder.hpp"

namespace loyd::io {
namespace {

std::vector<std::string> pattern_picture(const pdb::Pattern& pattern) {
  std::vector<std::string> rows(pattern.size.height);
  const tiles::CellSet region = pattern.blank_region();
  for (int cell = 0; cell < pattern.size.cells(); ++cell) {
    std::string& row = rows[pattern.size.row(cell)];
    if (!row.empty()) row += ' ';
    const char free = tiles::has(region, cell) ? 'o' : '.';
    row += tiles::has(pattern.tiles, cell) ? '#' : free;
  }
  return rows;
}

std::uint64_t reachable_entries(const pdb::Histogram& histogram) {
  return std::accumulate(histogram.begin(), histogram.end(), std::uint64_t{0});
}

double mean_distance(const pdb::Histogram& histogram) {
  double sum = 0;
  for (std::size_t distance = 0; distance < histogram.size(); ++distance) {
    sum += static_cast<double>(distance * histogram[distance]);
  }
  return sum / static_cast<double>(reachable_entries(histogram));
}

std::uint64_t all_entries(const pdb::PdbHeader& header) {
  return pdb::build_cost(header.pattern.size, header.pattern.count()).entries;
}

}  // namespace

Json table_json(const pdb::PdbHeader& header) {
  std::vector<int> cells;
  tiles::for_each_cell(header.pattern.tiles, [&](int cell) { cells.push_back(cell); });
  return {{"version", header.version},
          {"cells", cells},
          {"blank", header.pattern.blank},
          {"picture", pattern_picture(header.pattern)},
          {"entries", all_entries(header)},
          {"reachable", reachable_entries(header.histogram)},
          {"mean", mean_distance(header.histogram)},
          {"histogram", header.histogram}};
}

std::string table_text(const pdb::PdbHeader& header) {
  constexpr std::uint64_t kLongestBar = 40;
  std::string text = "\n";
  for (const std::string& row : pattern_picture(header.pattern))
    text += fmt::format("    {}\n", row);
  text += fmt::format(
      "\n  # is a tile's home; the blank's is any o\n  entries: {} ({} reachable)\n"
      "  mean distance: {:.3f}\n  histogram of the distances:\n",
      all_entries(header), reachable_entries(header.histogram), mean_distance(header.histogram));
  const std::uint64_t tallest = std::max<std::uint64_t>(1, std::ranges::max(header.histogram));
  for (std::size_t distance = 0; distance < header.histogram.size(); ++distance) {
    const std::uint64_t count = header.histogram[distance];
    const std::string bar(count * kLongestBar / tallest, '*');
    text += fmt::format("  {:4} {:12}{}{}\n", distance, count, bar.empty() ? "" : " ", bar);
  }
  return text;
}

}  // namespace loyd::io
