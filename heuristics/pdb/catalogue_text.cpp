#include "heuristics/pdb/catalogue_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

#include "engine/base/error.hpp"
#include "engine/base/input_file.hpp"
#include "engine/base/utf8.hpp"

namespace loyd::pdb {
namespace {

constexpr std::string_view kSpaces = " \t\r";
constexpr std::size_t kMaxFileBytes = 1 << 20;

/// Removes from `text`, and returns, the part before the first of `separators`.
std::string_view cut(std::string_view& text, std::string_view separators) {
  const std::string_view part = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(std::min(text.size(), part.size() + 1));
  return part;
}

std::string_view trimmed(std::string_view text, std::string_view junk = kSpaces) {
  text = text.substr(0, text.find_last_not_of(junk) + 1);
  return text.substr(std::min(text.size(), text.find_first_not_of(junk)));
}

std::vector<Tile> numbers_in(std::string_view text) {
  std::vector<Tile> numbers;
  while (!text.empty()) {
    const std::string_view word = cut(text, ",;/ \t");
    if (word.empty()) continue;
    const char* const end = word.data() + word.size();
    if (const auto read = std::from_chars(word.data(), end, numbers.emplace_back());
        read.ec != std::errc{} || read.ptr != end) {
      throw Error(Fault::input, fmt::format("'{:.40}' is not a tile number", word));
    }
  }
  return numbers;
}

/// Puts a file's name and line in front of any error.
template <class Step>
auto at_line(const std::string& name, int line, Step step) {
  try {
    return step();
  } catch (const Error& error) {
    throw Error(error.fault(), fmt::format("{}, line {}: {}", name, line, error.what()));
  }
}

}  // namespace

Partition parse_partition(std::string_view text, const tiles::Relabelling& relabelling) {
  const Size size = relabelling.puzzle().size;
  require_table_size(size);
  Partition partition;
  CellSet used = 0;
  do {
    const std::vector<Tile> numbers = numbers_in(cut(text, "/"));
    if (numbers.empty() || numbers.size() > kMaxPatternTiles) {
      throw Error(Fault::input,
                  fmt::format("pattern {} has {} tiles; a pattern has 1 to {}",
                              partition.size() + 1, numbers.size(), kMaxPatternTiles));
    }
    CellSet& tiles = partition.emplace_back();
    for (const Tile tile : numbers) {
      if (tile == 0 || tile >= size.cells()) {
        throw Error(Fault::input, fmt::format("a {} board has tiles 1 to {}, not {}",
                                              size.to_string(), size.cells() - 1, tile));
      }
      const CellSet home = only(relabelling.home_of(tile));
      if ((used & home) != 0) {
        throw Error(Fault::input, fmt::format("tile {} is in the partition twice", tile));
      }
      used |= home;
      tiles |= home;
    }
  } while (!text.empty());
  return partition;
}

std::string format_partition(const Partition& partition, const tiles::Relabelling& relabelling) {
  std::vector<std::vector<Tile>> patterns;
  for (const CellSet pattern : partition) {
    std::vector<Tile>& tiles = patterns.emplace_back();
    for_each_cell(pattern, [&](int home) { tiles.push_back(relabelling.tile_of(home)); });
    std::ranges::sort(tiles);
  }
  std::ranges::sort(patterns);
  std::string text;
  for (const auto& tiles : patterns) {
    text += fmt::format("{}{}", text.empty() ? "" : "/", fmt::join(tiles, ","));
  }
  return text;
}

CatalogueText::CatalogueText(std::istream& in, std::string name) : name_(std::move(name)) {
  std::string whole(kMaxFileBytes + 1, '\0');
  whole.resize(in.read(whole.data(), std::ssize(whole)).gcount());
  if (whole.size() > kMaxFileBytes) throw Error(Fault::input, name_ + " is over 1 MB long");
  std::string_view text;
  try {
    text = as_text(whole);
  } catch (const Error& error) {
    throw Error(Fault::input, name_ + ": " + error.what());
  }
  const std::string_view line_end = text.find('\n') == std::string_view::npos ? "\r" : "\n";
  for (int number = 1; !text.empty(); ++number) {
    std::string_view line = cut(text, line_end);
    const Line content{number, std::string(trimmed(cut(line, "#")))};
    if (!content.text.empty()) at_line(name_, number, [&] { read_line(content); });
  }
  if (partitions_.empty()) throw Error(Fault::input, name_ + " holds no partition");
}

CatalogueText CatalogueText::read(const std::filesystem::path& path) {
  std::ifstream in = open_input(path);
  return {in, path.string()};
}

void CatalogueText::read_line(const Line& line) {
  std::string_view rest = line.text;
  std::string key(cut(rest, " \t:="));
  std::ranges::transform(key, key.begin(), [](unsigned char c) { return std::tolower(c); });
  const std::string_view value = trimmed(rest, " \t:=");
  if (key == "version") {
    const std::vector<Tile> version = numbers_in(value);
    if (version.size() != 1) throw Error(Fault::input, "a version is one number");
    if (version[0] > kVersion) {
      throw Error(Fault::newer,
                  fmt::format("this loyd reads catalogues up to version {}", kVersion));
    }
  } else if (key == "size") {
    size_ = Size::parse(value);
  } else if (key == "goal") {
    goal_ = Goal::named(value);
    if (goal_) return;
    if (!size_)
      throw Error(Fault::input,
                  "a goal is blank-last, blank-first, snail, or a board "
                  "after a line that gives the size");
    goal_ = Board(*size_, numbers_in(value));
  } else {
    partitions_.push_back(line);
  }
}

Catalogue CatalogueText::catalogue(const tiles::Relabelling& relabelling) const {
  const Size size = size_.value_or(relabelling.puzzle().size);
  const tiles::Relabelling own = goal_ ? tiles::Relabelling(goal_->board(size)) : relabelling;
  if (own.puzzle().size != size) {
    throw Error(Fault::input, fmt::format("{} is for {} boards, not {}", name_, size.to_string(),
                                          relabelling.puzzle().size.to_string()));
  }
  Catalogue read{.puzzle = own.puzzle(), .partitions = {}};
  for (const Line& line : partitions_) {
    read.partitions.push_back(
        at_line(name_, line.number, [&] { return parse_partition(line.text, own); }));
  }
  return read.moved_to(relabelling.puzzle());
}

std::string CatalogueText::format(const Catalogue& catalogue, const Goal& goal) {
  const Size size = catalogue.puzzle.size;
  const tiles::Relabelling relabelling(goal.board(size));
  std::string text =
      fmt::format("version {}\nsize {}\ngoal {}\n", kVersion, size.to_string(), goal.to_string());
  for (const Partition& partition : catalogue.partitions)
    text += format_partition(partition, relabelling) + '\n';
  return text;
}

}  // namespace loyd::pdb
