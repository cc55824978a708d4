#include <csv.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <vector>

#include "tools/profile/report.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::profile {
namespace {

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

std::string profile_csv(const Records& records, std::string_view kind) {
  std::vector<std::string> lines;
  for (const io::Json& record : records) {
    if (record["record"] != kind) continue;
    io::Json row = record;
    row.erase("record");
    for (const char* name : {"set", "cpu", "compiler", "version"}) row[name] = records[0][name];
    std::vector<std::string> names;
    std::vector<std::string> cells;
    for (const auto& field : row.items()) {
      names.push_back(field.key());
      cells.push_back(csv_cell(field.key(), field.value()));
    }
    if (lines.empty()) lines.push_back(fmt::format("{}", fmt::join(names, ",")));
    lines.push_back(fmt::format("{}", fmt::join(cells, ",")));
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

}  // namespace loyd::profile
