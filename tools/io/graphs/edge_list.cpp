#include "tools/io/graphs/edge_list.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "engine/base/limit_checker.hpp"
#include "tools/io/graphs/edge_columns.hpp"

namespace loyd::io {
namespace {

class EdgeListReader {
 public:
  EdgeListReader(text::TextFile& file, Directedness directedness, const EdgeColumnNames& names)
      : file_(file),
        directedness_(directedness),
        names_(names),
        table_(file, names.from.empty() ? edge_headings() : edge_headings(names),
               fmt::format("{} or --cost NAME", kColumnsAdvice), !names.from.empty()),
        columns_(find_edge_columns(table_, names)) {
    if (!table_.is_networkx() && !columns_.cost) refuse_missing_cost_column();
  }

  NamedGraph read(const NoteHandler& on_note) {
    while (read_batch()) {
      file_.need_memory(result_.bytes_to_build(result_.names.size(), edges_.size(), arcs_));
    }
    if (table_.rows_read() == 0) throw file_.error(0, "it holds no edge; each row is from,to,cost");
    if (rows_without_cost_ == table_.rows_read()) refuse_missing_cost_column();
    table_.check_first_row(result_.names);
    if (columns_.rows_are_arcs && directedness_ != Directedness::undirected) keep_arcs_apart();
    result_.graph = Graph(result_.names.size(), std::exchange(edges_, {}), file_.limits());
    if (rows_without_cost_ > 0) on_note(file_.error(0, unit_cost_note()).what());
    note_similar_names(result_.names, file_.limits(), on_note);
    const bool directed = direction_given_ || columns_.signs || columns_.rows_are_arcs;
    if (directedness_ == Directedness::by_format && !directed) note_unequal_pair(on_note);
    return std::move(result_);
  }

 private:
  /// The edges of one row: the cost in each direction in which there is an edge.
  struct RowCosts {
    std::optional<double> forward;
    std::optional<double> backward;
  };

  /// Rows are read in batches, so that the cache misses of their names overlap.
  bool read_batch() {
    costs_.clear();
    while (2 * costs_.size() < ends_.size() && table_.next()) {
      if (table_.is_networkx()) follow_networkx_attributes();
      table_.check_width(columns_.cost ? 3 : 2);
      ends_[2 * costs_.size()] = table_.name(columns_.from);
      ends_[(2 * costs_.size()) + 1] = table_.name(columns_.to);
      costs_.push_back(read_costs());
    }
    result_.names.prefetch(std::span(ends_).first(2 * costs_.size()));
    for (std::size_t row = 0; row < costs_.size(); ++row) {
      const Vertex from = result_.names.add(ends_[2 * row]);
      const Vertex to = result_.names.add(ends_[(2 * row) + 1]);
      const auto [forward, backward] = costs_[row];
      if (forward) edges_.push_back({from, to, *forward, forward == backward});
      if (backward && backward != forward) edges_.push_back({to, from, *backward});
      arcs_ += (forward ? 1 : 0) + (backward ? 1 : 0);
    }
    return !costs_.empty();
  }

  void follow_networkx_attributes() {
    const text::CsvRow& keys = table_.header();
    if (keys.has_cells_of(networkx_keys_)) return;
    networkx_keys_ = keys;
    columns_ = find_edge_columns(table_, names_);
    if (!columns_.cost) return;
    const std::string_view key = keys[columns_.cost->index];
    if (networkx_cost_key_.empty()) networkx_cost_key_ = key;
    if (key == networkx_cost_key_) return;
    throw table_.error(fmt::format("both {} and {} could be the cost; choose one with --cost",
                                   text::in_quotes(networkx_cost_key_), text::in_quotes(key)));
  }

  RowCosts read_costs() {
    if (!columns_.cost) ++rows_without_cost_;
    const auto cost = [&](const std::optional<CsvColumn>& column) {
      return column ? table_.non_negative(*column) : 1;
    };
    RowCosts costs;
    if (const auto& signs = columns_.signs) {
      if (table_.number(signs->first) >= 0) costs.forward = cost(columns_.cost);
      if (table_.number(signs->second) >= 0) costs.backward = cost(columns_.reverse_cost);
    } else {
      costs.forward = cost(columns_.cost);
      if (row_is_two_way()) costs.backward = costs.forward;
    }
    return costs;
  }

  bool row_is_two_way() {
    const text::CsvRow& row = table_.row();
    for (const auto* column : {&columns_.one_way, &columns_.two_way, &columns_.type}) {
      if (!*column || row[(*column)->index].empty()) continue;
      const std::string_view cell = row[(*column)->index];
      std::string word = cell[0] == '-' ? std::string(cell) : heading_words(cell);
      std::erase(word, ' ');
      const bool is_type = column == &columns_.type;
      const bool one_way = text::is_among(word, "oneway directed");
      const bool two_way = text::is_among(word, "twoway both undirected bidirectional");
      // A type may be anything, such as "ferry", unless other rows use it for the direction.
      if (is_type) check_type(one_way || two_way || word == "mixed", !one_way && !two_way);
      if (is_type && !one_way && !two_way) continue;
      direction_given_ = true;
      if (one_way || two_way) return two_way;
      if (text::is_among(word, "yes y true t 1")) return column == &columns_.two_way;
      if (text::is_among(word, "no n false f 0")) return column == &columns_.one_way;
      throw table_.error(fmt::format("the {} cell {} is not yes, no, one-way or two-way",
                                     text::in_quotes(table_.header()[(*column)->index]),
                                     text::in_quotes(cell)));
    }
    if (directedness_ != Directedness::by_format) return directedness_ == Directedness::undirected;
    return !columns_.rows_are_arcs;
  }

  void check_type(bool about_direction, bool unknown) {
    type_is_direction_ = type_is_direction_ || about_direction;
    if (unknown && unknown_type_line_ == 0) unknown_type_line_ = table_.row().line;
    if (!type_is_direction_ || unknown_type_line_ == 0) return;
    throw file_.error(unknown_type_line_, "the type of this edge must be Directed or Undirected");
  }

  /// OSMnx gives a two-way street a row for each direction, and their costs can differ. So a row
  /// stands for both directions only if the opposite row is missing.
  void keep_arcs_apart() {
    std::vector<std::pair<Vertex, Vertex>> listed;
    for (const Edge& edge : edges_) {
      if (edge.two_way) listed.emplace_back(edge.from, edge.to);
    }
    std::ranges::sort(listed);
    for (Edge& edge : edges_) {
      if (std::ranges::binary_search(listed, std::pair(edge.to, edge.from))) edge.two_way = false;
    }
  }

  void refuse_missing_cost_column() const {
    if (names_.cost.empty()) return;
    throw file_.error(0,
                      fmt::format("no header names a column {}, beside the two ends of an edge; {}",
                                  text::in_quotes(names_.cost), kColumnsAdvice));
  }

  [[nodiscard]] std::string unit_cost_note() const {
    if (rows_without_cost_ < table_.rows_read()) {
      return fmt::format("an edge with no {} costs 1, as in networkx",
                         text::in_quotes(networkx_cost_key_));
    }
    return table_.header().size() > 2
               ? "no heading names a cost, so each edge costs 1; --cost NAME chooses a column"
               : "it has no costs, so each edge costs 1";
  }

  /// Two costs between one pair of places suggest that the list was meant to be directed.
  void note_unequal_pair(const NoteHandler& on_note) const {
    LimitChecker checker(file_.limits());
    std::vector<Arc> sorted;
    for (Vertex from = 0; from < result_.graph.size(); ++from) {
      const auto arcs = result_.graph.arcs(from);
      checker.spend(4 * (1 + arcs.size()));
      sorted.assign(arcs.begin(), arcs.end());
      std::ranges::sort(sorted, {}, &Arc::to);
      const auto pair = std::ranges::adjacent_find(sorted, [](const Arc& one, const Arc& other) {
        return one.to == other.to && one.cost != other.cost;
      });
      if (pair == sorted.end()) continue;
      on_note(
          fmt::format("{} and {} are joined at costs {} and {}, and every edge is taken to go "
                      "both ways; give --one-way if not, or --two-way to hide this note",
                      result_.name(from), result_.name(pair->to), pair[0].cost, pair[1].cost));
      return;
    }
  }

  text::TextFile& file_;
  Directedness directedness_;
  const EdgeColumnNames& names_;
  CsvTable table_;
  EdgeColumns columns_;
  NamedGraph result_;
  EdgeList edges_;
  std::size_t arcs_ = 0;  // The number of arcs that the edges will make.
  std::vector<std::string> ends_ = std::vector<std::string>(64);  // Two for each row of a batch.
  std::vector<RowCosts> costs_;                                   // One for each row of a batch.
  std::size_t rows_without_cost_ = 0;
  bool direction_given_ = false;
  bool type_is_direction_ = false;
  std::uint64_t unknown_type_line_ = 0;
  text::CsvRow networkx_keys_;
  std::string networkx_cost_key_;
};

}  // namespace

NamedGraph read_edge_list(text::TextFile& file, Directedness directedness,
                          const EdgeColumnNames& names, const NoteHandler& on_note) {
  return EdgeListReader(file, directedness, names).read(on_note);
}

}  // namespace loyd::io
