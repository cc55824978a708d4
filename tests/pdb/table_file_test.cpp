#include "pdb/table_file.hpp"

#include <gtest/gtest.h>

#include "engine/base/hash.hpp"
#include "pdb/cache/table_cache.hpp"
#include "pdb/stm/builder.hpp"
#include "tests/support/checksummed_files.hpp"
#include "tests/support/faults.hpp"
#include "tests/support/files.hpp"

namespace loyd::test {
namespace {

using namespace pdb;

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class TableFiles : public testing::Test {
 protected:
  /// Asks a new cache for the table, and checks it.
  std::shared_ptr<const PatternDatabase> fetch() {
    TableCache cache(scratch.path(), Limits{}.memory,
                     [&](const std::string& note) { notes.push_back(note); });
    auto table = cache.get(table_recipe(pattern), {});
    EXPECT_TRUE(std::ranges::equal(table->bytes(), right.bytes()));
    return table;
  }

  void expect_rebuilt_from(const std::string& bytes, const std::string& cause) {
    write_file(path, bytes);
    notes.clear();
    fetch();
    fetch();
    EXPECT_THAT(notes, ElementsAre(testing::AllOf(HasSubstr(path), HasSubstr(cause),
                                                  HasSubstr("rebuilding"))));
  }

  Scratch scratch;
  std::vector<std::string> notes;
  Pattern pattern = Pattern::of({{3, 4}}, 0b1'1110).canonical();
  PatternDatabase right = build_pdb(pattern);
  std::string path = scratch / file_name(pattern);
};

TEST_F(TableFiles, BuildOnceAndThenLoad) {
  fetch();
  const auto written = fs::last_write_time(path);
  EXPECT_EQ(fetch()->histogram(), right.histogram());
  EXPECT_EQ(fs::last_write_time(path), written);
  EXPECT_THAT(notes, IsEmpty());
  EXPECT_THAT(scratch.names(), ElementsAre(file_name(pattern)));
}

TEST_F(TableFiles, RebuildADamagedTableWithANote) {
  fetch();
  std::string bytes = read_file(path);
  expect_rebuilt_from(bytes.substr(0, bytes.size() - 1), "bytes, not");
  expect_rebuilt_from("", "cut short");
  bytes.back() ^= 4;
  expect_rebuilt_from(bytes, "checksum");
}

TEST_F(TableFiles, RebuildATableOfAnotherBoardOrGoal) {
  for (const Pattern other :
       {Pattern::of({{2, 6}}, pattern.tiles), Pattern{pattern.size, pattern.tiles, 11}}) {
    const Scratch elsewhere;
    TableCache(elsewhere.path()).get(table_recipe(other), {});
    expect_rebuilt_from(read_file(elsewhere / file_name(other)), file_name(other));
  }
}

TEST_F(TableFiles, LeaveALaterVersionAlone) {
  forge_checksummed(path, {kPdbFormat.kind, kPdbFormat.version + 1}, {}, right.bytes());
  const std::string before = read_file(path);
  EXPECT_THAT([&] { fetch(); }, Fails(Fault::newer, "later release"));
  EXPECT_EQ(read_file(path), before);
}

TEST_F(TableFiles, ATableInUseOutlivesItsFile) {
  fetch();
  const auto mapped = fetch();
  fs::remove(path);
  EXPECT_TRUE(std::ranges::equal(mapped->bytes(), right.bytes()));
}

TEST_F(TableFiles, TakeOverWhatAKilledBuildLeft) {
  write_file(path + ".partial", std::string(100'000, 'x'));
  fetch();
  fetch();
  EXPECT_THAT(notes, IsEmpty());
  EXPECT_THAT(scratch.names(), ElementsAre(file_name(pattern)));
}

std::uint64_t digest_of(const std::string& path) {
  const std::string bytes = read_file(path);
  return hash_bytes(std::span(bytes));
}

// These files must open in every later release. If what is written has to change, raise the version
// and keep a reader for these bytes; do not change the figures.
TEST(Formats, WhatIsWrittenIsPinned) {
  const Scratch scratch;
  TableCache cache(scratch.path());
  cache.get(table_recipe(Pattern{{3, 4}, 0b111'1110, 0}), {});
  EXPECT_EQ(digest_of(scratch / "3x4-tiles-1-2-3-4-5-6-blank-0.pdb"), 12447339135295355842U);
  cache.get(table_recipe(AutomatonSpec{{4, 3}, 10}), {});
  EXPECT_EQ(digest_of(scratch / "4x3-depth-10.fsm"), 7300688935100415844U);
}

TEST_F(TableFiles, ATableOfVersionOneIsRebuilt) {
  fetch();
  const FileHeader sound = read_header(path, kPdbFormat);
  forge_checksummed(path, {kPdbFormat.kind, 1}, sound.fields, right.bytes());
  expect_rebuilt_from(read_file(path), "version 1");
}

}  // namespace
}  // namespace loyd::test
