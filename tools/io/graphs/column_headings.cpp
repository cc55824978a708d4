#include "tools/io/graphs/column_headings.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace loyd::io {
namespace {

constexpr std::string_view kUnitWords =
    "in m km mi ft meters metres kilometers kilometres miles feet ms s sec secs seconds min mins "
    "minutes h hr hrs hours days usd eur gbp";

std::string without_spaces(std::string words) {
  std::erase(words, ' ');
  return words;
}

/// Turns "Distance (approx.)" and "distance_in_km" into "distance".
std::string without_unit(std::string_view heading) {
  std::string words = heading_words(heading.substr(0, heading.find_first_of("([")));
  for (std::size_t space = words.rfind(' ');
       space != std::string::npos && text::is_among(words.substr(space + 1), kUnitWords);
       space = words.rfind(' ')) {
    words.resize(space);
  }
  return without_spaces(words);
}

constexpr int kNoHeadingMatch = 4;

/// A lower rank is a better match.
int heading_rank(std::string_view heading, const ColumnHeadings& headings) {
  if (heading == headings.title) return 0;
  const std::string words = heading_words(heading);
  const std::string title = without_spaces(heading_words(headings.title));
  const auto is_known = [&](const std::string& word) {
    return !word.empty() && (word == title || text::is_among(word, headings.synonyms));
  };
  if (is_known(without_spaces(words))) return without_spaces(words) == title ? 1 : 2;
  if (headings.suffix == ColumnHeadings::Suffix::none) return kNoHeadingMatch;
  if (is_known(without_unit(heading))) return 2;
  const bool any = headings.suffix == ColumnHeadings::Suffix::any;
  return any && is_known(words.substr(0, words.find(' '))) ? 3 : kNoHeadingMatch;
}

}  // namespace

std::vector<std::size_t> best_matches(const text::CsvRow& header, const ColumnHeadings& headings) {
  std::array<std::vector<std::size_t>, kNoHeadingMatch + 1> ranked;
  for (std::size_t cell = 0; cell < header.size(); ++cell) {
    ranked[heading_rank(header[cell], headings)].push_back(cell);
  }
  ranked.back().clear();
  return *std::find_if(ranked.begin(), ranked.end() - 1,
                       [](auto& cells) { return !cells.empty(); });
}

std::string heading_words(std::string_view heading) {
  std::string words;
  for (const unsigned char letter : heading) {
    if (letter >= 0x80 || std::isalnum(letter) != 0) {
      words += static_cast<char>(letter < 0x80 ? std::tolower(letter) : letter);
    } else if (!words.empty() && words.back() != ' ') {
      words += ' ';
    }
  }
  if (words.ends_with(' ')) words.pop_back();
  return words;
}

std::vector<ColumnHeadings> edge_headings() {
  using enum ColumnHeadings::Suffix;
  return {{"from", "source src origin start tail u node1 vertex1 place1 city1", any},
          {"to", "target dst dest destination end goal head v node2 vertex2 place2 city2", any},
          {"cost",
           "costs weight weights distance distances dist length lengths km miles time traveltime "
           "minutes duration price",
           unit, true}};
}

std::vector<ColumnHeadings> edge_headings(const EdgeColumnNames& names) {
  std::vector<ColumnHeadings> headings{{names.from}, {names.to}};
  if (!names.cost.empty()) headings.push_back({names.cost, "", ColumnHeadings::Suffix::any, true});
  return headings;
}

}  // namespace loyd::io
