#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <vector>

#include "tools/profile/report.hpp"
#include "tools/profile/tables.hpp"

namespace loyd::profile {
namespace {

void lay_out_table(const ProfileTable& table, std::vector<std::string>& lines) {
  lines.emplace_back();
  lines.push_back(table.legend.empty() ? table.title : table.title + ". " + table.legend);
  std::vector<std::size_t> widths(table.numeric.size());
  for (const auto& row : table.rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  for (const auto& row : table.rows) {
    std::string& line = lines.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string gap(widths[i] - row[i].size(), ' ');
      line += "  " + (table.numeric[i] ? gap + row[i] : row[i] + gap);
    }
    line.erase(line.find_last_not_of(' ') + 1);
  }
}

/// The records of kind "value" or "error", as a paragraph for each heuristic.
void lay_out_histograms(const Records& records, const char* kind, std::vector<std::string>& lines) {
  constexpr std::size_t kWidth = 90;
  const io::Json* last = nullptr;
  for (const io::Json& record : records) {
    if (record["record"] != kind) continue;
    if (last == nullptr)
      lines.insert(lines.end(), {"", fmt::format("Boards by {0}, as {0}:boards", kind)});
    if (last == nullptr || (*last)["heuristic"] != record["heuristic"]) {
      lines.push_back("  " + record.value("heuristic", "") + " ");
    } else if (lines.back().size() > kWidth) {
      lines.emplace_back("   ");
    }
    lines.back() += fmt::format(" {}:{}", record[kind].dump(), record["boards"].dump());
    last = &record;
  }
}

}  // namespace

std::string profile_text(const Records& records) {
  std::vector<std::string> lines = profile_preamble(records[0]);
  for (const ProfileTable& table : profile_tables(records)) lay_out_table(table, lines);
  lay_out_histograms(records, "value", lines);
  lay_out_histograms(records, "error", lines);
  for (std::string& line : lines) {  // A name from the input must not steer the terminal.
    std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' '; }, '?');
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

}  // namespace loyd::profile
