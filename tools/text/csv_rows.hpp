// Internal. The rows of a CSV file, split by libcsv.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "tools/text/text_file.hpp"

struct csv_parser;

namespace loyd::text {

/// Cells are trimmed, and empty ones at the end are dropped.
struct CsvRow {
  std::uint64_t line = 0;
  std::string bytes;
  std::vector<std::size_t> ends;  ///< Where each cell ends in `bytes`.
  std::size_t written_cells = 0;  ///< This count includes the empty cells at the end.

  [[nodiscard]] std::size_t size() const { return ends.size(); }
  [[nodiscard]] bool has_cells_of(const CsvRow& other) const {
    return bytes == other.bytes && ends == other.ends;
  }
  /// Empty past the last cell.
  [[nodiscard]] std::string_view operator[](std::size_t cell) const {
    if (cell >= size()) return {};
    const std::size_t begin = cell == 0 ? 0 : ends[cell - 1];
    return std::string_view(bytes).substr(begin, ends[cell] - begin);
  }
};

/// The CSV reader of all commands. It passes over empty rows, code fences and # comments.
class CsvRows {
 public:
  /// Cells are separated by commas, semicolons or tabs, whichever most of the first lines have, or
  /// else by runs of spaces.
  explicit CsvRows(TextFile& file);
  /// Reads on from the current line, and never waits for more than one row.
  CsvRows(TextFile& file, char separator);
  ~CsvRows();
  CsvRows(const CsvRows&) = delete;
  CsvRows& operator=(const CsvRows&) = delete;

  /// Returns false at the end of the file. Throws LineError for a misplaced quote.
  bool next(CsvRow& row);
  [[nodiscard]] char separator() const { return separator_; }

 private:
  LineError give_up(const CsvRow& row, std::string_view cause);
  bool parse(std::string_view line, CsvRow& row);

  TextFile& file_;
  char separator_;
  std::unique_ptr<csv_parser> parser_;
  std::string line_;
};

}  // namespace loyd::text
