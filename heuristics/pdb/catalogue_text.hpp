// Internal. Partitions and catalogues as text, in the user's tile numbers.
#pragma once

#include <filesystem>
#include <istream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/domains/tiles/relabelling.hpp"
#include "heuristics/pdb/catalogue.hpp"

namespace loyd::pdb {

/// Reads "1,2,3/4,5,6". Throws Fault::input.
[[nodiscard]] Partition parse_partition(std::string_view text,
                                        const tiles::Relabelling& relabelling);
[[nodiscard]] std::string format_partition(const Partition& partition,
                                           const tiles::Relabelling& relabelling);

/// A catalogue file, which docs/formats.md describes.
class CatalogueText {
 public:
  static constexpr int kVersion = 1;

  /// `name` is for messages. Throws Fault::input, naming the line, or Fault::newer.
  CatalogueText(std::istream& in, std::string name);
  static CatalogueText read(const std::filesystem::path& path);

  /// The size and the goal that the file states, if it does.
  [[nodiscard]] std::optional<Size> size() const { return size_; }
  [[nodiscard]] const std::optional<Goal>& goal() const { return goal_; }

  /// Returns the file's catalogue for the goal of `relabelling`. If the file states a goal, its
  /// tile numbers refer to that goal. Throws Fault::input.
  [[nodiscard]] Catalogue catalogue(const tiles::Relabelling& relabelling) const;

  [[nodiscard]] static std::string format(const Catalogue& catalogue, const Goal& goal);

 private:
  struct Line {
    int number;
    std::string text;
  };

  void read_line(const Line& line);

  std::string name_;
  std::optional<Size> size_;
  std::optional<Goal> goal_;
  std::vector<Line> partitions_;
};

}  // namespace loyd::pdb
