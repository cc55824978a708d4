// Internal. The headings by which the columns of a graph's tables are recognised.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tools/text/csv_rows.hpp"

namespace loyd::io {

/// The headings that one column may have. Case, spaces and punctuation are ignored.
struct ColumnHeadings {
  /// What may follow the title or a synonym: nothing, a unit as in "length_m", or any words.
  enum class Suffix : std::uint8_t { none, unit, any };

  std::string title;          ///< The heading that wins over the synonyms.
  std::string synonyms = {};  ///< They are separated by spaces.
  Suffix suffix = Suffix::none;
  bool numeric = false;
};

/// The cells of `header` that fit `headings` best. Several cells mean an ambiguous header.
[[nodiscard]] std::vector<std::size_t> best_matches(const text::CsvRow& header,
                                                    const ColumnHeadings& headings);

/// Turns "Distance_(km)" into "distance km".
[[nodiscard]] std::string heading_words(std::string_view heading);

/// The headings that the user gave with --columns and --cost. An empty string was not given.
struct EdgeColumnNames {
  std::string from = {};
  std::string to = {};
  std::string cost = {};
};

inline constexpr std::string_view kColumnsAdvice = "name the columns with --columns FROM,TO[,COST]";

/// The headings of an edge's start, its end and its cost, in that order.
[[nodiscard]] std::vector<ColumnHeadings> edge_headings();
/// The same list for --columns, which has a cost only if `names` has one.
[[nodiscard]] std::vector<ColumnHeadings> edge_headings(const EdgeColumnNames& names);

}  // namespace loyd::io
