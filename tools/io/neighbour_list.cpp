#include "loyd/tools/io/neighbour_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "loyd/tools/io/csv_table.hpp"
#include "loyd/tools/io/name_list.hpp"
#include "loyd/tools/io/tokens.hpp"

namespace loyd {
namespace {

constexpr std::string_view kNoMatrix =
    "this looks like a matrix; give each place a row with the names of its neighbours";

std::vector<Column> neighbour_columns() {
  std::vector<Column> columns = edge_columns();
  columns[0].names.insert(0, "place ");
  columns[1].names.insert(0, "neighbour ");
  for (std::string_view nouns =
           "region country state province county territory district canton "
           "area zone place city name node vertex";
       !nouns.empty();) {
    const std::string_view noun = take_word(nouns);
    columns[0].names += fmt::format(" {0} {0}1 {0}a", noun);
    columns[1].names += fmt::format(" {0}2 {0}b", noun);
  }
  for (const std::string_view word : {"neighbour", "neighbor", "border"}) {
    columns[1].names += fmt::format(" {0} {0}s {0}1 {0}ing", word);
  }
  columns[1].names += " adjacent adjacency touches";
  return columns;
}

bool means_nothing(std::string_view cell) {
  constexpr std::array<std::string_view, 7> kWords{"-", "–", "—", "none", "null", "nan", "n/a"};
  return cell.size() <= 4 && std::ranges::count(kWords, lower_case(cell)) > 0;
}

bool like_matrix(const CsvRow& row) {
  for (std::size_t cell = 1; cell < row.size(); ++cell) {
    if (row[cell] != "0" && row[cell] != "1") return false;
  }
  return row.size() > 3;
}

/// "neighbour" for "neighbour 2".
std::string_view heading_stem(std::string_view heading) {
  return heading.substr(0, heading.find_last_not_of("0123456789 _") + 1);
}

class NeighbourReader {
 public:
  NeighbourReader(TextFile& file, const OnNote& on_note)
      : file_(file),
        on_note_(on_note),
        table_(file, neighbour_columns(), true),
        headed_(table_.header().size() > 0),
        lists_(table_.heading(1).ends_with('s') || table_.heading(1).starts_with("adjacen")) {}

  Borders read(const Limits& limits) {
    while (table_.next()) {
      // Files that are joined end to end repeat their header.
      if (headed_ && table_.row().bytes == table_.header().bytes) continue;
      read_row();
      if (rows_++ == 0) first_row_ = table_.row();
      if (names().size() > SimpleGraph::kMaxVertices) {
        throw table_.error(fmt::format("there are more than {} places", SimpleGraph::kMaxVertices));
      }
      file_.need_memory(borders_.bytes_to_build(names().size(), edges_.size()));
    }
    if (rows_ == 0) throw file_.error(0, "it holds no place; each row is a place and a neighbour");
    if (rows_of_three_numbers_ == rows_ || third_column_stands_apart()) {
      throw file_.error(first_row_.line,
                        "the third cell may be a cost or a neighbour; put a header above, either "
                        "from,to,cost or place,neighbours");
    }
    for (const auto& [place, word] : nothings_) {
      if (names().find(word)) add_edge(place, word);
    }
    headed_ ? reclaim_header() : doubt_first_row();
    refuse_doubtful_lists();
    note_lookalikes(names(), on_note_);
    borders_.graph = SimpleGraph(names().size(), edges_, limits);
    return std::move(borders_);
  }

 private:
  Names& names() { return borders_.names; }

  void read_row() {
    const CsvRow& row = table_.row();
    if (!headed_ && (like_matrix(row) || (rows_ == 0 && row.size() > 2 && row[0].empty()))) {
      throw table_.error(kNoMatrix);
    }
    const Vertex place = read_place();
    const std::size_t cells = headed_ ? row.size() : cells_before_cost(row);
    if (!headed_ && row.size() > 1) note_columns(row, cells);
    for (std::size_t cell = 0; cell < cells; ++cell) {
      if (row[cell].empty() || !holds_neighbours(cell)) continue;
      for (const auto name : names_in_cell(row[cell], lists_, names())) join(place, name);
    }
  }

  /// In "WA: NT, SA" the first cell holds a neighbour too.
  Vertex read_place() {
    std::string_view name = table_.name(0);
    if (name.size() > 1 && name.ends_with(':')) name.remove_suffix(1);
    const bool one_colon = !headed_ && std::ranges::count(table_.row().bytes, ':') == 1;
    const std::size_t colon = one_colon ? name.find(": ", 1) : std::string_view::npos;
    const Vertex place = names().add(without_gaps(name.substr(0, colon)));
    has_row_.resize(names().size());
    has_row_[place] = true;
    if (colon != std::string_view::npos) {
      join(place, without_gaps(name.substr(colon + 1)));
      only_triples_ = false;
    }
    return place;
  }

  void note_columns(const CsvRow& row, std::size_t cells) {
    only_triples_ = only_triples_ && cells == 3 && !row[0].ends_with(':');
    if (only_triples_) {
      second_column_.emplace(row[1]);
      third_column_.emplace(row[2]);
    }
  }

  /// As in "A,B,12 km" or "A,B,sea": no name of the third column is found in another.
  bool third_column_stands_apart() {
    has_row_.resize(names().size());
    return only_triples_ && rows_ > 1 && !third_column_.empty() &&
           std::ranges::none_of(third_column_, [&](const std::string& name) {
             const std::optional<Vertex> vertex = names().find(name);
             return !vertex || has_row_[*vertex] || second_column_.contains(name);
           });
  }

  /// With no header, a number that follows two names is the cost in a file made for routes.
  std::size_t cells_before_cost(const CsvRow& row) {
    const auto is_number = [](std::string_view cell) {
      return cell.find_first_not_of("0123456789+-.,") == std::string_view::npos ||
             to_number<double>(cell);
    };
    if (row.size() != 3 || !is_number(row[2])) return row.size();
    if (!is_number(row[0]) || !is_number(row[1])) return 2;
    ++rows_of_three_numbers_;
    return 3;
  }

  [[nodiscard]] bool holds_neighbours(std::size_t cell) const {
    if (cell == table_.cell(0)) return false;
    if (!headed_ || cell == table_.cell(1)) return true;
    const CsvRow& header = table_.header();
    const std::string_view stem = heading_stem(header[table_.cell(1)]);
    if (cell < header.size()) return heading_stem(header[cell]) == stem;
    if (lists_ && table_.cell(1) + 1 == header.size()) return true;
    throw table_.error(fmt::format(
        "the row has {} cells, but the table has {} columns; put a name that has a separator in "
        "quotes, or for a list of neighbours end the header with 'neighbours'",
        table_.row().size(), header.size()));
  }

  /// A word such as "None" is no neighbour, unless it has a row of its own.
  void join(Vertex place, std::string_view typed) {
    if (means_nothing(typed)) {
      nothings_.emplace_back(place, typed);
    } else {
      add_edge(place, typed);
    }
  }

  void add_edge(Vertex place, std::string_view typed) {
    const auto name = clean_name(typed, scratch_);
    if (!name)
      throw table_.error(fmt::format("the name {} {}", in_quotes(typed), name_fault(typed)));
    const Vertex other = names().add(*name);
    if (other == place) throw table_.error(own_neighbour(in_quotes(*name)));
    edges_.emplace_back(place, other);
  }

  /// A title, or a header in words that are not known, shares no name with the rows below it.
  void doubt_first_row() const {
    Vertex own = 0;  // Its names have the first numbers.
    bool like_header = false;
    for (std::size_t cell = 0; cell < first_row_.size(); ++cell) {
      own = std::max(own, borders_.names.find(first_row_[cell]).value_or(0) + 1);
      like_header =
          like_header || (first_row_[cell].size() > 1 && table_.is_heading(first_row_[cell]));
    }
    const auto touches = [&](const auto& edge) { return std::min(edge.first, edge.second) < own; };
    if (rows_ == 1 || std::ranges::count_if(edges_, touches) >= own) return;
    const std::string cause = fmt::format(
        "{} is named in no other row; if this row is a header, use the names place,neighbour",
        in_quotes(first_row_[0]));
    if (like_header) throw file_.error(first_row_.line, cause);
    on_note_(file_.error(first_row_.line, cause).what());
  }

  /// "Zone A,Zone B" passes for a header, but is data if those places are met again.
  void reclaim_header() {
    const CsvRow& header = table_.header();
    const std::string_view first = header[table_.cell(0)];
    if (!names().find(first) && !names().find(header[table_.cell(1)])) return;
    const Vertex place = names().add(first);
    for (std::size_t cell = 0; cell < header.size(); ++cell) {
      if (holds_neighbours(cell)) join(place, header[cell]);
    }
  }

  void refuse_doubtful_lists() {
    has_row_.resize(names().size());
    for (Vertex vertex = 0; vertex < names().size(); ++vertex) {
      const std::string_view name = names()[vertex];
      if (!looks_like_list(name, has_row_[vertex], lists_, names())) continue;
      throw file_.error(
          0, in_quotes(name) +
                 (has_row_[vertex] && lists_
                      ? " was also read as several names; end each list that holds it with ;"
                      : " looks like several names; give each a cell of its own"));
    }
  }

  TextFile& file_;
  const OnNote& on_note_;
  CsvTable table_;
  bool headed_;
  bool lists_;  // The heading is a plural.
  Borders borders_;
  VertexPairs edges_;
  std::vector<bool> has_row_;
  CsvRow first_row_;
  std::size_t rows_ = 0;
  std::size_t rows_of_three_numbers_ = 0;
  bool only_triples_ = true;  // Of the rows that have more than one cell.
  std::set<std::string> second_column_;
  std::set<std::string> third_column_;
  std::vector<std::pair<Vertex, std::string>> nothings_;
  std::string scratch_;
};

}  // namespace

Borders read_neighbour_list(TextFile& file, const Limits& limits, const OnNote& on_note) {
  return NeighbourReader(file, on_note).read(limits);
}

}  // namespace loyd
