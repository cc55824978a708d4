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

std::uint64_t all_entries(const pdb::PdbHeader& label) {
  return pdb::build_cost(label.pattern.size, label.pattern.count()).entries;
}

}  // namespace

Json table_json(const pdb::PdbHeader& label) {
  std::vector<int> cells;
  tiles::for_each_cell(label.pattern.tiles, [&](int cell) { cells.push_back(cell); });
  return {{"version", label.version},
          {"cells", cells},
          {"blank", label.pattern.blank},
          {"picture", pattern_picture(label.pattern)},
          {"entries", all_entries(label)},
          {"reachable", reachable_entries(label.histogram)},
          {"mean", mean_distance(label.histogram)},
          {"histogram", label.histogram}};
}

std::string table_text(const pdb::PdbHeader& label) {
  constexpr std::uint64_t kLongestBar = 40;
  std::string text = "\n";
  for (const std::string& row : pattern_picture(label.pattern))
    text += fmt::format("    {}\n", row);
  text += fmt::format(
      "\n  # is a tile's home; the blank's is any o\n  entries: {} ({} reachable)\n"
      "  mean distance: {:.3f}\n  histogram of the distances:\n",
      all_entries(label), reachable_entries(label.histogram), mean_distance(label.histogram));
  const std::uint64_t tallest = std::max<std::uint64_t>(1, std::ranges::max(label.histogram));
  for (std::size_t distance = 0; distance < label.histogram.size(); ++distance) {
    const std::uint64_t count = label.histogram[distance];
    const std::string bar(count * kLongestBar / tallest, '*');
    text += fmt::format("  {:4} {:12}{}{}\n", distance, count, bar.empty() ? "" : " ", bar);
  }
  return text;
}

}  // namespace loyd::io
