#include "loyd/tools/io/neighbour_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "loyd/tools/io/csv_table.hpp"
#include "loyd/tools/io/name_list.hpp"
#include "loyd/tools/io/text_file.hpp"

namespace loyd {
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
    const std::string_view noun = take_word(nouns);
    place.synonyms += fmt::format(" {0} {0}1 {0}a", noun);
    neighbour.synonyms += fmt::format(" {0}2 {0}b", noun);
  }
  for (const std::string_view word : {"neighbour", "neighbor", "border"}) {
    neighbour.synonyms += fmt::format(" {0} {0}s {0}1 {0}ing", word);
  }
  neighbour.synonyms += " adjacent adjacency touches";
  return headings;
}

bool means_no_neighbour(std::string_view cell) {
  return cell.size() <= 4 && is_among(lower_case(cell), "- – — none null nan n/a");
}

bool is_matrix_row(const CsvRow& row) {
  for (std::size_t cell = 1; cell < row.size(); ++cell) {
    if (row[cell] != "0" && row[cell] != "1") return false;
  }
  return row.size() > 3;
}

/// Whether the row reads like a total, an end marker, or a comment of another file format.
bool may_be_remark(const CsvRow& row) {
  if (row.bytes.starts_with('%') || row.bytes.starts_with("//") || row.bytes == "-1") return true;
  const std::string first = heading_words(row[0]);
  if (first == "end" || first == "eof") return row.size() == 1 || lower_case(row[1]) == "of";
  if (first.empty()) return row.size() == 1 && row.bytes.size() > 2;  // A rule, such as "-----".
  return first.starts_with("end of ") || first.starts_with("total ") || first == "grand total" ||
         is_among(first, "total totals subtotal");
}

/// Three numbers in a row may also be a vertex and two neighbours, unless the last is a fraction.
bool has_cost_in_third_cell(const CsvRow& row) {
  return row.size() == 3 && is_number_cell(row[2]) && !row[0].ends_with(':') &&
         (count_number_cells(row) < 3 || !to_number<std::int64_t>(row[2]));
}

/// Turns "neighbour 2" into "neighbour".
std::string_view without_number(std::string_view heading) {
  return heading.substr(0, heading.find_last_not_of("0123456789 _") + 1);
}

/// Whether two names belong to one series, as "A" and "C" do, or "town1" and "town7".
bool in_same_series(std::string_view one, std::string_view other) {
  const auto character_class = [](std::string_view name) {
    const auto letter = static_cast<unsigned char>(name[0]);
    return std::pair(std::isupper(letter) != 0, std::islower(letter) != 0);
  };
  if (one.size() == 1 && other.size() == 1) return character_class(one) == character_class(other);
  return without_number(one) == without_number(other);
}

class NeighbourListReader {
 public:
  NeighbourListReader(TextFile& file, const EdgeColumnNames& columns)
      : file_(file),
        columns_named_(!columns.from.empty()),
        headings_(columns_named_ ? edge_headings(columns) : neighbour_headings()),
        table_(file, headings_, std::string(kColumnsAdvice), columns_named_) {
    if (table_.has_header()) {
      find_columns();
    } else if (std::ranges::any_of(table_.preview(), has_cost_in_third_cell)) {
      cost_ = {2, "cost"};
    }
    adjacency_rows_ = !table_.has_header() && !table_.is_networkx() && !cost_;
  }

  ColouringInstance read(const Limits& limits, const NoteHandler& on_note) {
    while (table_.next()) {
      read_row();
      if (names().size() > SimpleGraph::kMaxVertices) {
        throw table_.error(fmt::format("there are more than {} places", SimpleGraph::kMaxVertices));
      }
      file_.need_memory(result_.bytes_to_build(names().size(), edges_.size()));
    }
    if (table_.rows_read() == 0) {
      throw file_.error(0, "it holds no place; each row is a place and a neighbour");
    }
    for (const auto& [place, word] : placeholders_) {
      if (const auto other = names().find(word); other && other != place)
        edges_.emplace_back(place, *other);
    }
    const auto below = std::ranges::count_if(uses_, [](Use use) { return use.below_first_row; });
    table_.check_first_row(names(), below);
    if (!table_.has_header()) refuse_unknown_header(below);
    if (adjacency_rows_) refuse_attribute_column();
    if (!columns_named_) refuse_footer();
    if (first_loop_) throw Error(*first_loop_);
    refuse_unsplit_lists();
    note_similar_names(names(), on_note);
    result_.graph = SimpleGraph(names().size(), edges_, limits);
    return std::move(result_);
  }

 private:
  /// Where a name has appeared.
  struct Use {
    bool has_row : 1 = false;
    bool in_first_two_cells : 1 = false;
    bool in_later_cells : 1 = false;
    bool in_first_row : 1 = false;
    bool below_first_row : 1 = false;
  };

  NameTable& names() { return result_.names; }

  void find_columns() {
    const CsvRow& header = table_.header();
    // Beside a source and a target, a column such as "name" describes the edge.
    const std::vector<ColumnHeadings> edge = edge_headings();
    const bool is_edge_list = !columns_named_ && !best_matches(header, edge[0]).empty() &&
                              !best_matches(header, edge[1]).empty();
    place_ = table_.require(is_edge_list ? edge[0] : headings_[0]);
    const std::size_t neighbour = table_.require(is_edge_list ? edge[1] : headings_[1]).index;
    const std::string heading = heading_words(header[neighbour]);
    lists_ = heading.ends_with('s') || heading.starts_with("adjacen");
    neighbour_cells_ = {neighbour};
    for (std::size_t cell = 0; cell < header.size() && !is_edge_list && !columns_named_; ++cell) {
      if (cell != place_.index && cell != neighbour &&
          without_number(header[cell]) == without_number(header[neighbour])) {
        neighbour_cells_.push_back(cell);
      }
    }
    if (const auto costs = best_matches(header, edge[2]); !costs.empty())
      cost_ = {costs[0], "cost"};
    if (cost_) reverse_cost_ = table_.find({"reverse_cost"});
  }

  /// Refuses the rows of other notations, which would otherwise be read as places.
  void refuse_foreign_row() const {
    const CsvRow& row = table_.row();
    const bool is_first = table_.rows_read() == 1;
    if (!table_.has_header()) {
      if (is_matrix_row(row) || (is_first && row.size() > 2 && row[0].empty())) {
        throw table_.error(
            "this looks like a matrix; give each place a row with the names of its neighbours");
      }
      if (row.size() > 2 && is_among(row[1], cost_ ? "- -- -> <-> =>" : "-- -> <-> =>")) {
        throw table_.error(fmt::format("remove the {} between the names", in_quotes(row[1])));
      }
    }
    if (!may_be_remark(row) || result_.names.find(row[0])) return;
    const bool second_is_name = !row[1].empty() && !is_number_cell(row[1]);
    if (second_is_name && (result_.names.find(row[1]) || (is_first && table_.has_header()))) return;
    throw possible_remark();
  }

  void read_row() {
    const CsvRow& row = table_.row();
    if (!columns_named_ && !table_.is_networkx()) refuse_foreign_row();
    if (adjacency_rows_) {
      read_adjacency_row();
      return;
    }
    const bool list_spills = lists_ && neighbour_cells_[0] + 1 == table_.header().size();
    if (!list_spills) table_.check_width(3);
    const Vertex place = add_place(table_.name(place_));
    if (cost_) check_cost();
    // In pgRouting, two negative costs mean that there is no edge.
    if (reverse_cost_ && table_.number(*cost_) < 0 && table_.number(*reverse_cost_) < 0) {
      add_name(table_.name({neighbour_cells_[0], "to"}), 1);
      return;
    }
    for (const std::size_t cell : neighbour_cells_) read_neighbours(place, cell);
    for (std::size_t cell = neighbour_cells_[0] + 1; list_spills && cell < row.size(); ++cell) {
      read_neighbours(place, cell);
    }
  }

  /// The cost is not used, but it tells an edge from a count, a total or an unknown header.
  void check_cost() {
    const CsvRow& row = table_.row();
    const std::string_view cost = row[cost_->index];
    if (!table_.has_header() && row.size() > 1 && !is_number_cell(cost)) {
      throw table_.error("the row has no cost, though other rows have one; begin a remark with #");
    }
    const auto is_empty = [&](std::size_t cell) { return row[cell].empty(); };
    if (!cost.empty() && cost != "0" && !lists_ &&
        std::ranges::all_of(neighbour_cells_, is_empty)) {
      throw table_.error("the row has a cost but no neighbour; begin a total with #");
    }
  }

  void read_adjacency_row() {
    const CsvRow& row = table_.row();
    std::string name(table_.name(place_));
    const bool ends_in_colon = name.size() > 1 && name.ends_with(':');
    if (ends_in_colon) name.pop_back();
    // In "WA: NT, SA", the first cell also holds a neighbour.
    const std::size_t colon =
        std::ranges::count(row.bytes, ':') == 1 ? name.find(": ", 1) : std::string::npos;
    const Vertex place = add_place(trimmed(std::string_view(name).substr(0, colon)));
    if (colon != std::string::npos) add_neighbour(place, name.substr(colon + 2), 1);
    for (std::size_t cell = 1; cell < row.size(); ++cell) read_neighbours(place, cell);

    if (count_number_cells(row) == 3 && row.size() == 3) ++rows_of_three_numbers_;
    if (row.size() == 1) return;
    if (width_ == 0) width_ = row.size();
    if (row.size() != width_ || ends_in_colon || colon != std::string::npos)
      is_rectangular_ = false;
    if (row.size() > 2 && is_number_cell(row[row.size() - 1]) && !ends_in_colon &&
        colon == std::string::npos && !is_number_cell(row[0]) && !is_number_cell(row[1])) {
      throw cost_or_neighbour(row);
    }
  }

  void read_neighbours(Vertex place, std::size_t cell) {
    if (table_.row()[cell].empty()) return;
    for (const auto name : names_in_cell(table_.row()[cell], lists_, names())) {
      add_neighbour(place, name, cell);
    }
  }

  Vertex add_name(std::string_view name, std::size_t cell) {
    const Vertex vertex = names().add(name);
    uses_.resize(names().size());
    Use& use = uses_[vertex];
    if (cell < 2) use.in_first_two_cells = true;
    if (cell >= 2) use.in_later_cells = true;
    if (table_.rows_read() == 1) {
      use.in_first_row = true;
    } else {
      use.below_first_row = true;
      ++mentions_below_first_row_;
    }
    return vertex;
  }

  Vertex add_place(std::string_view name) {
    const Vertex place = add_name(name, 0);
    uses_[place].has_row = true;
    return place;
  }

  void add_neighbour(Vertex place, std::string_view typed, std::size_t cell) {
    if (means_no_neighbour(typed)) {
      placeholders_.emplace_back(place, typed);
      return;
    }
    const auto name = normalize_name(typed, scratch_);
    if (!name)
      throw table_.error(fmt::format("the name {} {}", in_quotes(typed), why_not_a_name(typed)));
    const Vertex other = add_name(*name, cell);
    if (other != place) {
      edges_.emplace_back(place, other);
    } else if (!first_loop_) {
      first_loop_ = table_.error(
          fmt::format("{} is adjacent to itself, so no colouring could exist; remove that edge",
                      in_quotes(*name)));
    }
  }

  /// A title, or a header in unknown words, shares no name with the rows below it. Such a
  /// row is still data if its names are in the same series as the next, or if no two rows share a
  /// name.
  void refuse_unknown_header(std::size_t names_below) const {
    const CsvRow& first = table_.first_row();
    const auto is_shared = [](Use use) { return use.in_first_row && use.below_first_row; };
    if (names_below == 0 || std::ranges::any_of(uses_, is_shared) || (cost_ && first.size() == 3) ||
        count_number_cells(first) == first.size() || first[0].ends_with(':')) {
      return;
    }
    const Vertex next_name = uses_.size() - names_below;
    if (in_same_series(first[0], result_.names[next_name])) return;
    const auto is_heading = [&](const ColumnHeadings& column) {
      return !best_matches(first, column).empty();
    };
    if (mentions_below_first_row_ == names_below && std::ranges::none_of(headings_, is_heading))
      return;
    throw table_.error(first,
                       fmt::format("{} is named in no other row; begin a title with #, or put "
                                   "the header place,neighbours above data",
                                   in_quotes(first[0])));
  }

  /// A footer such as "(3 rows)" stands alone in the last row, and is the only name with a digit.
  void refuse_footer() const {
    const auto has_digit = [](std::string_view name) {
      return name.find_first_of("0123456789") != std::string_view::npos;
    };
    const CsvRow& row = table_.row();
    const Vertex last = uses_.size() - 1;
    if (last == 0 || row.size() != 1 || row[0] != result_.names[last] || !has_digit(row[0])) return;
    for (Vertex vertex = 0; vertex < last; ++vertex) {
      if (has_digit(result_.names[vertex])) return;
    }
    if (std::ranges::count(edges_, last, &VertexPairs::value_type::second) > 0) return;
    throw possible_remark();
  }

  [[nodiscard]] Error possible_remark() const {
    return table_.error(
        fmt::format("{} may begin a remark or be a place; begin a remark with #, or "
                    "add --columns to read every row under a header",
                    in_quotes(table_.row()[0])));
  }

  /// In rows such as "A,B,sea", no name from the third cell onwards appears in the first two.
  void refuse_attribute_column() const {
    const auto is_place = [](Use use) { return use.in_later_cells && use.in_first_two_cells; };
    const bool stands_apart = is_rectangular_ && width_ > 2 && table_.rows_read() > 1 &&
                              placeholders_.empty() && std::ranges::none_of(uses_, is_place);
    if (stands_apart || rows_of_three_numbers_ == table_.rows_read()) {
      throw cost_or_neighbour(table_.first_row());
    }
    const CsvRow& first = table_.first_row();
    if (first.size() == 2 && count_number_cells(first) == 2 && rows_of_three_numbers_ > 0 &&
        rows_of_three_numbers_ + 1 == table_.rows_read()) {
      throw table_.error(first,
                         "this row may count the edges below it; begin a count with #, and put a "
                         "header above, either from,to,cost or place,neighbours");
    }
  }

  [[nodiscard]] Error cost_or_neighbour(const CsvRow& row) const {
    return table_.error(row,
                        "the third cell may be a cost or a neighbour; put a header above, "
                        "either from,to,cost or place,neighbours");
  }

  void refuse_unsplit_lists() const {
    for (Vertex vertex = 0; vertex < uses_.size() && !table_.is_networkx(); ++vertex) {
      const std::string_view name = result_.names[vertex];
      const bool has_row = uses_[vertex].has_row;
      if (!looks_like_list(name, has_row, lists_, result_.names)) continue;
      throw file_.error(
          0, in_quotes(name) +
                 (has_row && lists_
                      ? " was also read as several names; end each list that holds it with ;"
                      : " looks like several names; give each a cell of its own"));
    }
  }

  TextFile& file_;
  bool columns_named_;
  std::vector<ColumnHeadings> headings_;
  CsvTable table_;

  // The layout, which the constructor decides.
  bool adjacency_rows_ =
      false;            // There is no header, and each cell after the first is a neighbour.
  bool lists_ = false;  // The heading of the neighbours is a plural.
  CsvColumn place_{0, "place"};
  std::vector<std::size_t> neighbour_cells_{1};
  std::optional<CsvColumn> cost_;
  std::optional<CsvColumn> reverse_cost_;

  ColouringInstance result_;
  VertexPairs edges_;
  // A word such as "None" is a neighbour only if it turns out to have a row of its own.
  std::vector<std::pair<Vertex, std::string>> placeholders_;
  std::string scratch_;

  // What the checks after the last row need.
  std::vector<Use> uses_;
  std::size_t mentions_below_first_row_ = 0;
  std::size_t rows_of_three_numbers_ = 0;
  std::size_t width_ = 0;            // The number of cells in the first row that has a neighbour.
  bool is_rectangular_ = true;       // Every row that has a neighbour has that many cells.
  std::optional<Error> first_loop_;  // A misread layout makes loops, so it is reported first.
};

}  // namespace

ColouringInstance read_neighbour_list(TextFile& file, const EdgeColumnNames& names,
                                      const Limits& limits, const NoteHandler& on_note) {
  return NeighbourListReader(file, names).read(limits, on_note);
}

}  // namespace loyd
