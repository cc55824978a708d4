#include "tools/profile/report.hpp"

#include <csv.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <vector>

#include "tools/html/page.hpp"
#include "tools/text/text_file.hpp"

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

/// A spreadsheet runs "=1+2" even in quotes, and turns the id "007" or "3-4" into a number or a
/// date.
bool spreadsheet_would_change(const std::string& field, const std::string& text) {
  if (text.find_first_of("=+-@\t\r\n ") == 0) return true;
  const auto number = text::to_number<int>(text);
  return field == "id" && text.find_first_of(".0123456789") == 0 &&
         (!number || std::to_string(*number) != text);
}

std::string csv_cell(const std::string& field, const io::Json& value) {
  if (value.is_null()) return "";
  if (!value.is_string()) return value.dump();
  std::string text = io::Json::parse(io::json_line(value));  // Now it is UTF-8.
  if (spreadsheet_would_change(field, text)) text.insert(0, 1, '\'');
  std::string cell(csv_write(nullptr, 0, text.data(), text.size()), '\0');
  csv_write(cell.data(), cell.size(), text.data(), text.size());
  return cell;
}

}  // namespace

std::string profile_text(const Records& records, bool details) {
  std::vector<std::string> lines = profile_preamble(records[0], details);
  for (const ProfileTable& table : profile_tables(records, details)) lay_out_table(table, lines);
  if (details) {
    lay_out_histograms(records, "value", lines);
    lay_out_histograms(records, "error", lines);
  }
  for (std::string& line : lines) {  // A name from the input must not steer the terminal.
    std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' '; }, '?');
  }
  if (const auto warning = unequal_techniques_warning(records)) lines.push_back("\n" + *warning);
  return fmt::format("{}", fmt::join(lines, "\n"));
}

CsvLines profile_csv(const io::Json& setup, io::Json record) {
  record.erase("record");
  for (const char* name : {"set", "cpu", "compiler", "version"}) record[name] = setup[name];
  std::vector<std::string> names;
  std::vector<std::string> cells;
  for (const auto& field : record.items()) {
    names.push_back(field.key());
    cells.push_back(csv_cell(field.key(), field.value()));
  }
  return {fmt::format("{}", fmt::join(names, ",")), fmt::format("{}", fmt::join(cells, ","))};
}

std::string profile_page(const Records& records) {
  io::Json data;
  data["preamble"] = profile_preamble(records[0], /*details=*/true);
  if (const auto warning = unequal_techniques_warning(records)) data["warning"] = *warning;
  data["min_scaling_seconds"] = kMinScalingSeconds;
  data["records"] = data["tables"] = io::Json::array();
  for (const io::Json& record : records) {
    if (record["record"] == "board") continue;
    io::Json& copy = data["records"].emplace_back(record);
    if (record["record"] == "run") copy["too_short"] = is_too_short_for_scaling(records, record);
  }
  for (const ProfileTable& table : profile_tables(records, /*details=*/true)) {
    data["tables"].push_back({{"title", table.title},
                              {"legend", table.legend},
                              {"numeric", table.numeric},
                              {"rows", table.rows}});
  }
  return html::make_page(
      "loyd profile",
      {"profile.css", "chart.min.js", "profile_records.js", "profile_charts.js", "profile.js"},
      data);
}

}  // namespace loyd::profile
