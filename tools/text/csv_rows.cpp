#include "tools/text/csv_rows.hpp"

#include <csv.h>

#include <algorithm>
#include <new>

namespace loyd::text {
namespace {

/// A tab that follows another separator only pads the next cell.
bool separates(std::string_view line, char separator) {
  bool quoted = false;
  char before = 0;
  for (const char letter : line) {
    quoted = quoted != (letter == '"');
    if (!quoted && letter == separator && before != ',' && before != ';') return true;
    if (letter != '\t' && letter != ' ') before = letter;
  }
  return false;
}

/// The comma comes last and loses ties, because it is also found in numbers and names.
char choose_separator(const std::vector<std::string_view>& lines) {
  char best = ' ';
  std::ptrdiff_t most = (std::ssize(lines) - 1) / 3;
  for (const char separator : {'\t', ';', ','}) {
    const auto count = std::ranges::count_if(
        lines, [&](std::string_view line) { return separates(line, separator); });
    // A few tabs may only line up cells that are separated by spaces.
    if (count > most && (separator != '\t' || 2 * count > std::ssize(lines))) {
      best = separator;
      most = count;
    }
  }
  return best;
}

/// A row may begin with a name such as #12.
bool is_remark(std::string_view line, char separator) {
  line = trimmed(line);
  const std::string_view first_cell = line.substr(0, line.find(separator));
  const bool numbered = separator != ' ' && first_cell.size() > 1 && first_cell != line &&
                        trimmed(first_cell, "0123456789") == "#";
  return (line.starts_with('#') && !numbered) || line.starts_with("```") ||
         (line.starts_with("sep=") && line.size() <= 5);
}

struct PartialRow {
  CsvRow& row;
  bool keep_empty;
  bool ended = false;
};

void end_csv_cell(void* bytes, std::size_t size, void* context) {
  auto& [row, keep_empty, ended] = *static_cast<PartialRow*>(context);
  const std::string_view cell = trimmed({static_cast<const char*>(bytes), size});
  if (cell.empty() && !keep_empty) return;
  row.bytes += cell;
  row.ends.push_back(row.bytes.size());
}

void end_csv_row(int /*ending*/, void* context) { static_cast<PartialRow*>(context)->ended = true; }

}  // namespace

CsvRows::CsvRows(TextFile& file) : CsvRows(file, choose_separator(file.head())) {}

CsvRows::CsvRows(TextFile& file, char separator)
    : file_(file), separator_(separator), parser_(std::make_unique<csv_parser>()) {
  csv_init(parser_.get(), CSV_STRICT | CSV_REPALL_NL);
  csv_set_delim(parser_.get(), separator_);
  csv_set_blk_size(parser_.get(), 1 << 16);
}

CsvRows::~CsvRows() { csv_free(parser_.get()); }

/// Lets the next row start afresh.
LineError CsvRows::give_up(const CsvRow& row, std::string_view cause) {
  csv_fini(parser_.get(), nullptr, nullptr, nullptr);
  return file_.error(row.line, cause);
}

/// Returns whether the row has ended, which it has not if a quote is still open.
bool CsvRows::parse(std::string_view line, CsvRow& row) {
  line_.assign(line).push_back('\n');
  if (separator_ == ' ') std::ranges::replace(line_, '\t', ' ');
  PartialRow partial{.row = row, .keep_empty = separator_ != ' '};
  if (csv_parse(parser_.get(), line_.data(), line_.size(), end_csv_cell, end_csv_row, &partial) ==
      line_.size()) {
    return partial.ended;
  }
  if (csv_error(parser_.get()) != CSV_EPARSE) throw std::bad_alloc();
  throw give_up(row, R"(a quote is out of place; write a cell that has one as "a ""b""")");
}

bool CsvRows::next(CsvRow& row) {
  while (auto line = file_.next()) {
    if (is_remark(*line, separator_)) continue;
    row.line = file_.line();
    row.bytes.clear();
    row.ends.clear();
    for (std::size_t length = 0; !parse(*line, row); length += line->size() + 1) {
      line = file_.next();
      if (!line || length > TextFile::kMaxLine) throw give_up(row, "a quote is not closed");
    }
    row.written_cells = row.size();
    while (row.size() > 0 && row[row.size() - 1].empty()) row.ends.pop_back();
    if (row.size() > 0) return true;
  }
  return false;
}

}  // namespace loyd::text
