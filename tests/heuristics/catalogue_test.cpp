#include "heuristics/pdb/catalogue.hpp"

#include <gtest/gtest.h>

#include <sstream>

#include "heuristics/pdb/presets.hpp"
#include "tests/support/faults.hpp"
#include "tests/support/tables.hpp"

namespace loyd::test {
namespace {

using namespace pdb;
using namespace tiles;

using testing::ElementsAre;

std::vector<std::string> partitions_in(const std::string& text, const Board& goal) {
  std::istringstream in(text);
  const Relabelling labels(goal);
  std::vector<std::string> lines;
  for (const Partition& partition : CatalogueText(in, "cat.txt").catalogue(labels).partitions) {
    lines.push_back(format_partition(partition, labels));
  }
  return lines;
}

void expect_sound(const Catalogue& catalogue) {
  for (const Partition& partition : catalogue.partitions) {
    CellSet used = only(catalogue.puzzle.blank_home);
    for (const CellSet tiles : partition) {
      ASSERT_EQ(used & tiles, 0U);
      ASSERT_THAT(std::popcount(tiles),
                  testing::AllOf(testing::Ge(1), testing::Le(kMaxPatternTiles)));
      used |= tiles;
    }
    ASSERT_EQ(used, all_cells(catalogue.puzzle.size));
  }
  EXPECT_GE(catalogue.additive_sums().size(), catalogue.partitions.size());
}

TEST(Presets, CoverEachTileOnceOnEveryBoardAndGoal) {
  for (int width = 2; width <= 16; ++width) {
    for (int height = 2; width * height <= 32; ++height) {
      for (int blank = 0; blank < width * height; ++blank) {
        for (const Preset preset : kPresets)
          expect_sound(preset_catalogue(preset, {{width, height}, blank}));
      }
    }
  }
}

TEST(Presets, SlowStayWithinTheirSizesForEveryGoal) {
  const std::map<int, std::array<double, 3>> limits{{4, {8e6, 256e6, 2e9}}, {5, {250e6, 1e9, 8e9}}};
  for (const auto& [side, bytes] : limits) {
    for (int blank = 0; blank < side * side; ++blank) {
      for (const Preset preset : kPresets) {
        EXPECT_LE(preset_catalogue(preset, {{side, side}, blank}).table_bytes(),
                  bytes[static_cast<int>(preset)])
            << side << " " << blank << " " << preset_name(preset);
      }
    }
  }
}

TEST(Presets, GoalsWithTheBlankInAnyCornerShareTables) {
  const auto tables = [](Size size, int blank) {
    auto patterns = preset_catalogue(Preset::standard, {size, blank}).tables();
    std::ranges::sort(patterns);
    return patterns;
  };
  EXPECT_EQ(tables({4, 4}, 0), tables({4, 4}, 15));
  EXPECT_EQ(tables({5, 3}, 4), tables({3, 5}, 14));
}

TEST(Catalogue, ReflectsOnlyWhereTheBlanksHomeStays) {
  const auto additive_sums = [](Size size, int blank) {
    return Catalogue{{size, blank}, {{0b1100}}}.additive_sums().size();
  };
  EXPECT_EQ(additive_sums({4, 4}, 0), 2U);
  EXPECT_EQ(additive_sums({4, 4}, 1), 1U);
  EXPECT_EQ(additive_sums({5, 5}, 12), 8U);
  EXPECT_EQ(additive_sums({4, 3}, 0), 1U);
  EXPECT_EQ(additive_sums({5, 3}, 7), 4U);
}

TEST(CatalogueText, ReadsAFileAsPeopleSaveIt) {
  const std::string text =
      "\xEF\xBB\xBF# mine\r\n\r\nSize: 3x3\r\n 1, 2,3 / 4 5\t6 # first\r\n7,8/1/";
  EXPECT_THAT(partitions_in(text, Goal().board({3, 3})), ElementsAre("1,2,3/4,5,6", "1/7,8"));
}

TEST(CatalogueText, KeepsItsShapesUnderAnotherGoal) {
  const std::string text = "size 3x3\ngoal blank-first\n1,2/3,4,5,6,7,8\n";
  EXPECT_THAT(partitions_in(text, blank_first({3, 3})), ElementsAre("1,2/3,4,5,6,7,8"));
  EXPECT_THAT(partitions_in(text, Goal().board({3, 3})), ElementsAre("1,2,3,4,5,6/7,8"));
}

TEST(CatalogueText, ReadsWhatItWrites) {
  const Board goal({3, 2}, {4, 0, 1, 5, 2, 3});
  const Catalogue catalogue = catalogue_of(Relabelling(goal), {"1,5/2,3,4", "1,2,3/4,5"});
  EXPECT_THAT(partitions_in(CatalogueText::format(catalogue, goal), goal),
              ElementsAre("1,5/2,3,4", "1,2,3/4,5"));
}

TEST(CatalogueText, NamesTheLineAndTheCause) {
  const auto lookup = [](const std::string& text) {
    return [text] { partitions_in(text, Goal().board({4, 4})); };
  };
  EXPECT_THAT(lookup("1,2\n\n3,4/4"),
              Fails(Fault::input, "cat.txt, line 3: tile 4 is in the partition twice"));
  EXPECT_THAT(lookup("1,16"), Fails(Fault::input, "line 1: a 4x4 board has tiles 1 to 15, not 16"));
  EXPECT_THAT(lookup("0,1"), Fails(Fault::input, "not 0"));
  EXPECT_THAT(lookup("1,two"), Fails(Fault::input, "'two'"));
  EXPECT_THAT(lookup("1,2,3,4,5,6,7,8,9,10"), Fails(Fault::input, "1 to 9"));
  EXPECT_THAT(lookup("size 5x5\n1,2"), Fails(Fault::input, "5x5"));
  EXPECT_THAT(lookup("# nothing"), Fails(Fault::input, "no partition"));
  EXPECT_THAT(lookup("version 2\n1,2"), Fails(Fault::newer, "version 1"));
  EXPECT_THAT(lookup(std::string("1\0,\0", 4)), Fails(Fault::input, "UTF-8"));
}

TEST(Presets, SparePatternsAreCanonicalAndKeepToTheSizeLimit) {
  for (const int home : {0, 1, 2, 6, 7, 12}) {
    const Catalogue catalogue = preset_catalogue(Preset::standard, {{5, 5}, home});
    EXPECT_LE(catalogue.table_bytes(), preset_byte_limit(Preset::standard, {5, 5}));
    EXPECT_GT(catalogue.spare.size(), 20U);
    for (const Pattern& pattern : catalogue.spare) EXPECT_EQ(pattern, pattern.canonical());
  }
}

}  // namespace
}  // namespace loyd::test
