#include "tools/io/graphs/neighbour_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tools/io/graphs/csv_table.hpp"
#include "tools/io/graphs/name_list.hpp"
#include "tools/text/text_file.hpp"

namespace loyd::io {
namespace {

/// The headings of an edge list, widened to those of a place and its neighbours.
std::vector<ColumnHeadings> neighbour_headings() {
  std::vector<ColumnHeadings> headings = edge_headings();
  ColumnHeadings& place = headings[0];
  ColumnHeadings& neighbour = headings[1];
  place.synonyms += ' ' + std::exchange(place.title, "place");
  neighbour.synonyms += ' ' + std::exchange(neighbour.title, "neighbour");
  for (std::string_view nouns =
           "region country state province county territory district canton "
           "area zone place city name node vertex";
       !nouns.empty();) {
    const std::string_view noun = text::take_word(nouns);
    place.synonyms += fmt::format(" {0} {0}1 {0}a", noun);
    neighbour.synonyms += fmt::format(" {0}2 {0}b", noun);
  }
  for (const std::string_view word : {"neighbour", "neighbor", "border"}) {
    neighbour.synonyms += fmt::format(" {0} {0}s {0}1 {0}ing", word);
  }
  neighbour.synonyms += " adjacent adjacency touches";
  return headings;
}

/// Turns "neighbour 2" into "neighbour".
std::string_view without_number(std::string_view heading) {
  return heading.substr(0, heading.find_last_not_of("0123456789 _") + 1);
}

/// Three numbers in a row may also be a vertex and two neighbours, unless the last is a fraction.
bool has_cost_in_third_cell(const text::CsvRow& row) {
  return row.size() == 3 && is_number_cell(row[2]) && !row[0].ends_with(':') &&
         (count_number_cells(row) < 3 || !text::to_number<std::int64_t>(row[2]));
}

/// What the cells of every row mean. The header decides that, or else the first rows do.
struct NeighbourColumns {
  CsvColumn place{0, "place"};
  std::vector<std::size_t> neighbours{1};
  bool open_ended = false;  ///< Every cell after the first neighbour is a neighbour too.
  bool plural = false;      ///< The heading allows a list of neighbours in one cell.
  std::optional<CsvColumn> cost;
  std::optional<CsvColumn> reverse_cost;

  NeighbourColumns(const CsvTable& table, const EdgeColumnNames& names) {
    if (!table.has_header()) {
      if (std::ranges::any_of(table.preview(), has_cost_in_third_cell)) cost = {2, "cost"};
      open_ended = !cost && !table.is_networkx();
      return;
    }
    const text::CsvRow& header = table.header();
    std::vector<ColumnHeadings> headings = edge_headings();
    if (const auto costs = best_matches(header, headings[2]); !costs.empty()) {
      cost = {costs[0], "cost"};
      reverse_cost = table.find({"reverse_cost"});
    }
    // Beside a source and a target, a column such as "name" describes the edge.
    if (!names.from.empty()) headings = edge_headings(names);
    const bool pairs =
        !best_matches(header, headings[0]).empty() && !best_matches(header, headings[1]).empty();
    if (!pairs) headings = neighbour_headings();
    place = table.require(headings[0], 0);
    const std::size_t first = neighbours[0] = table.require(headings[1], 1).index;
    for (std::size_t cell = 0; cell < header.size() && !pairs; ++cell) {
      if (cell != place.index && cell != first &&
          without_number(header[cell]) == without_number(header[first])) {
        neighbours.push_back(cell);
      }
    }
    const std::string heading = heading_words(header[first]);
    plural = heading.ends_with('s') || heading.starts_with("adjacen");
    open_ended = plural && first + 1 == header.size();
  }
};

/// Whether the row reads like a total, an end marker, or a comment of another file format.
bool may_be_remark(const text::CsvRow& row) {
  if (row.bytes.starts_with('%') || row.bytes.starts_with("//") || row.bytes == "-1") return true;
  const std::string first = heading_words(row[0]);
  if (first == "end" || first == "eof") return row.size() == 1 || text::lower_case(row[1]) == "of";
  if (first.empty()) return row.size() == 1 && row.bytes.size() > 2;  // A rule, such as "-----".
  return first.starts_with("end of ") || first.starts_with("total ") || first == "grand total" ||
         text::is_among(first, "total totals subtotal");
}

/// Whether two names belong to one series, as "A" and "C" do, or "town1" and "town7".
bool in_same_series(std::string_view one, std::string_view other) {
  if (one.size() > 1 || other.size() > 1) return without_number(one) == without_number(other);
  return text::has_digit(one) == text::has_digit(other) && (one[0] >= 'a') == (other[0] >= 'a');
}

class NeighbourListReader {
 public:
  NeighbourListReader(text::TextFile& file, const EdgeColumnNames& names)
      : file_(file),
        columns_named_(!names.from.empty()),
        table_(file, columns_named_ ? edge_headings(names) : neighbour_headings(),
               std::string(kColumnsAdvice), columns_named_),
        columns_(table_, names) {}

  ColouringInstance read(const Limits& limits, const NoteHandler& on_note) {
    while (table_.next()) {
      if (!columns_named_ && !table_.is_networkx()) refuse_remark();
      if (!table_.has_header()) refuse_other_notation();
      names_above_ = names_.size();
      read_row();
      if (table_.rows_read() == 1) names_in_first_row_ = names_.size();
      if (names_.size() > colouring::SimpleGraph::kMaxVertices) {
        throw table_.error(
            fmt::format("there are more than {} places", colouring::SimpleGraph::kMaxVertices));
      }
      file_.need_memory(result_.bytes_to_build(names_.size(), edges_.size()));
    }
    if (table_.rows_read() == 0) {
      throw file_.error(0, "it holds no place; each row is a place and a neighbour");
    }
    for (const auto& [place, word] : placeholders_) {
      const auto other = names_.find(word);
      if (other && other != place) edges_.emplace_back(place, *other);
      first_row_is_shared_ = first_row_is_shared_ || (other && place == 0);
    }
    table_.check_first_row(names_);
    if (!table_.is_networkx()) refuse_unsplit_lists();
    if (!table_.has_header()) refuse_unknown_header();
    if (!table_.has_header()) refuse_unknown_third_column();
    if (!columns_named_) refuse_footer();
    if (first_loop_) throw Error(*first_loop_);
    note_similar_names(names_, limits, on_note);
    result_.graph = colouring::SimpleGraph(names_.size(), edges_, limits);
    return std::move(result_);
  }

 private:
  /// The cells of a row in which a name has stood: the place, the first neighbour, or any later.
  using Roles = std::bitset<3>;

  void read_row() {
    const text::CsvRow& row = table_.row();
    if (!columns_.open_ended) table_.check_width(3);
    // In "WA: NT, SA", a colon ends the place, and shows that all the other names are neighbours.
    const std::string first(table_.name(columns_.place));
    std::size_t colon = std::string::npos;
    if (!table_.has_header() && columns_.open_ended &&
        (first.ends_with(':') || std::ranges::count(row.bytes, ':') == 1)) {
      colon = (first + ' ').find(": ", 1);
    }
    const bool has_colon = colon != std::string::npos || row[1] == ":";
    const Vertex place = add_name(text::trimmed(std::string_view(first).substr(0, colon)), 0);
    if (colon < first.size() - 1) add_neighbour(place, first.substr(colon + 2), 1);
    if (columns_.cost && !has_edge()) return;
    const auto read_cell = [&](std::size_t cell) {
      if (row[cell].empty()) return;
      for (const auto name : names_in_cell(row[cell], columns_.plural, names_)) {
        add_neighbour(place, name, cell > 1 && !has_colon ? 2 : 1);
      }
    };
    std::ranges::for_each(columns_.neighbours, read_cell);
    for (auto cell = columns_.neighbours[0] + 1; columns_.open_ended && cell < row.size(); ++cell) {
      read_cell(cell);
    }
    if (table_.has_header() || !columns_.open_ended || has_colon) return;
    if (row.size() == 3 && count_number_cells(row) == 3) ++rows_of_three_numbers_;
    if (row.size() > 2 && is_number_cell(row[row.size() - 1]) && !is_number_cell(row[0]) &&
        !is_number_cell(row[1])) {
      throw cost_or_neighbour(row);
    }
  }

  /// The cost is not used, but it tells an edge from a count, a total or an unknown header.
  bool has_edge() {
    const text::CsvRow& row = table_.row();
    const std::string_view cost = row[columns_.cost->index];
    if (!table_.has_header() && row.size() > 1 && !is_number_cell(cost)) {
      throw table_.error("the row has no cost, though other rows have one; begin a remark with #");
    }
    const auto is_empty = [&](std::size_t cell) { return row[cell].empty(); };
    if (!cost.empty() && cost != "0" && !columns_.plural &&
        std::ranges::all_of(columns_.neighbours, is_empty)) {
      throw table_.error("the row has a cost but no neighbour; begin a total with #");
    }
    // In pgRouting, two negative costs mean that both places exist but the edge does not.
    if (!columns_.reverse_cost || table_.number(*columns_.cost) >= 0 ||
        table_.number(*columns_.reverse_cost) >= 0) {
      return true;
    }
    add_name(table_.name({columns_.neighbours[0], "to"}), 1);
    return false;
  }

  Vertex add_name(std::string_view name, std::size_t role) {
    const Vertex vertex = names_.add(name);
    roles_.resize(names_.size());
    roles_[vertex].set(role);
    first_row_is_shared_ = first_row_is_shared_ || vertex < names_in_first_row_;
    return vertex;
  }

  void add_neighbour(Vertex place, std::string_view typed, std::size_t role) {
    if (typed.size() <= 4 && text::is_among(text::lower_case(typed), ": - – — none null nan n/a")) {
      placeholders_.emplace_back(place, typed);
      return;
    }
    const auto name = normalize_name(typed, scratch_);
    if (!name) {
      throw table_.error(
          fmt::format("the name {} {}", text::in_quotes(typed), why_not_a_name(typed)));
    }
    if (const Vertex other = add_name(*name, role); other != place) {
      edges_.emplace_back(place, other);
    } else if (!first_loop_) {
      first_loop_ =
          table_.error(text::in_quotes(*name) +
                       " is adjacent to itself, so no colouring could exist; remove that edge");
    }
  }

  void refuse_other_notation() const {
    const text::CsvRow& row = table_.row();
    bool binary = row.size() > 3;
    for (std::size_t i = 1; binary && i < row.size(); ++i) binary = text::is_among(row[i], "0 1");
    if (binary || (table_.rows_read() == 1 && row.size() > 2 && row[0].empty())) {
      throw table_.error(
          "this looks like a matrix; give each place a row with the names of its neighbours");
    }
    if (row.size() > 2 &&
        text::is_among(row[1], columns_.cost ? "- -- -> <-> =>" : "-- -> <-> =>")) {
      throw table_.error(fmt::format("remove the {} between the names", text::in_quotes(row[1])));
    }
  }

  /// A row that reads like a remark is data if it names a known place, or opens a headed table.
  void refuse_remark() const {
    const text::CsvRow& row = table_.row();
    if (!may_be_remark(row) || names_.find(row[0])) return;
    const bool opens_table = table_.rows_read() == 1 && table_.has_header();
    if (row[1].empty() || is_number_cell(row[1]) || !(opens_table || names_.find(row[1]))) {
      throw possible_remark();
    }
  }

  /// A footer such as "(3 rows)" or "Sum,3" has only new names, and no name above it has a digit.
  void refuse_footer() const {
    const text::CsvRow& row = table_.row();
    Vertex first = 0;
    while (first < names_.size() && !text::has_digit(names_[first])) ++first;
    const bool first_digit_here =
        names_above_ > 0 && first >= names_above_ && first < names_.size();
    if (first_digit_here && names_above_ + row.size() == names_.size() &&
        (row.size() == 1 || count_number_cells(row) > 0)) {
      throw possible_remark();
    }
  }

  /// A title, or a header in unknown words, shares no name with the rows below it. Such a row is
  /// still data if it has a number or a colon where data has, or if the next row follows its
  /// series.
  void refuse_unknown_header() const {
    const text::CsvRow& first = table_.first_row();
    if (first_row_is_shared_ || names_in_first_row_ == names_.size() ||
        (columns_.cost && first.size() == 3) || count_number_cells(first) == first.size() ||
        first[0].ends_with(':') || in_same_series(names_[0], names_[names_in_first_row_])) {
      return;
    }
    throw table_.error(first, text::in_quotes(first[0]) +
                                  " is named in no other row; begin a title with #, or put the "
                                  "header place,neighbours above data");
  }

  /// A third column may describe the edge if it is a number in nearly every row, or if, as in
  /// "A,B,sea", none of its names is ever a place or a first neighbour.
  void refuse_unknown_third_column() const {
    const auto is_later = [](const Roles& roles) { return roles[2]; };
    const auto is_also_earlier = [](const Roles& roles) { return roles[2] && roles.count() > 1; };
    const bool stands_apart = table_.rows_read() > 1 && std::ranges::any_of(roles_, is_later) &&
                              std::ranges::none_of(roles_, is_also_earlier);
    if (stands_apart ||
        rows_of_three_numbers_ >= std::max<std::size_t>(table_.rows_read() - 1, 1)) {
      throw cost_or_neighbour(table_.first_row());
    }
  }

  void refuse_unsplit_lists() const {
    LimitChecker checker(file_.limits());
    for (Vertex vertex = 0; vertex < names_.size(); ++vertex) {
      checker.spend(16);
      const bool has_row = roles_[vertex][0];
      if (!looks_like_list(names_[vertex], has_row, columns_.plural, names_)) continue;
      throw file_.error(
          0,
          text::in_quotes(names_[vertex]) +
              (has_row && columns_.plural
                   ? " was also read as several names; end each list that holds it with ;"
                   : " looks like several names; give each a cell of its own, without brackets"));
    }
  }

  [[nodiscard]] Error possible_remark() const {
    return table_.error(text::in_quotes(table_.row()[0]) +
                        " may begin a remark or be a place; begin a remark with #, or add "
                        "--columns to read every row under a header");
  }

  [[nodiscard]] Error cost_or_neighbour(const text::CsvRow& row) const {
    return table_.error(row,
                        "the third cell of a row may be a cost or a neighbour; begin any count "
                        "with #, and put a header above, either from,to,cost or place,neighbours");
  }

  text::TextFile& file_;
  bool columns_named_;
  CsvTable table_;
  NeighbourColumns columns_;
  ColouringInstance result_;
  NameTable& names_ = result_.names;
  colouring::VertexPairs edges_;
  // A word such as "None" is a neighbour only if it turns out to have a row of its own.
  std::vector<std::pair<Vertex, std::string>> placeholders_;
  std::string scratch_;

  // What the checks after the last row need.
  std::vector<Roles> roles_;
  std::size_t names_in_first_row_ = 0;
  std::size_t names_above_ = 0;  // The number of names in the rows above the current row.
  bool first_row_is_shared_ = false;
  std::size_t rows_of_three_numbers_ = 0;
  std::optional<Error> first_loop_;  // A misread layout makes loops, so it is reported first.
};

}  // namespace

ColouringInstance read_neighbour_list(text::TextFile& file, const EdgeColumnNames& names,
                                      const Limits& limits, const NoteHandler& on_note) {
  return NeighbourListReader(file, names).read(limits, on_note);
}

}  // namespace loyd::io
