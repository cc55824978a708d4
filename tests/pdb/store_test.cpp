#include "loyd/pdb/store.hpp"

#include <gtest/gtest.h>

#include "loyd/engine/system/hash.hpp"
#include "loyd/pdb/builder.hpp"
#include "tests/support/faults.hpp"
#include "tests/support/files.hpp"
#include "tests/support/sealed_files.hpp"

namespace loyd::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Stores : public testing::Test {
 protected:
  /// Asks a new store for the table, and checks it.
  std::shared_ptr<const Table> fetch() {
    Store store(scratch.path(), Store::Saving::required,
                [&](const std::string& note) { notes.push_back(note); });
    auto table = store.table(pattern, {});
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
  Table right = build_table(pattern);
  std::string path = scratch / file_name(pattern);
};

TEST_F(Stores, BuildOnceAndThenLoad) {
  fetch();
  const auto written = fs::last_write_time(path);
  EXPECT_EQ(fetch()->histogram(), right.histogram());
  EXPECT_EQ(fs::last_write_time(path), written);
  EXPECT_THAT(notes, IsEmpty());
  EXPECT_THAT(scratch.names(), ElementsAre(file_name(pattern)));
}

TEST_F(Stores, RebuildADamagedTableWithANote) {
  fetch();
  std::string bytes = read_file(path);
  expect_rebuilt_from(bytes.substr(0, bytes.size() - 1), "bytes, not");
  expect_rebuilt_from("", "cut short");
  bytes.back() ^= 4;
  expect_rebuilt_from(bytes, "checksum");
}

TEST_F(Stores, RebuildATableOfAnotherBoardOrGoal) {
  for (const Pattern other :
       {Pattern::of({{2, 6}}, pattern.tiles), Pattern{pattern.size, pattern.tiles, 11}}) {
    const Scratch elsewhere;
    Store(elsewhere.path(), Store::Saving::required).table(other, {});
    expect_rebuilt_from(read_file(elsewhere / file_name(other)), file_name(other));
  }
}

TEST_F(Stores, LeaveALaterVersionAlone) {
  forge_sealed(path, {kTableFormat.kind, kTableFormat.version + 1}, {}, right.bytes());
  const std::string before = read_file(path);
  EXPECT_THAT([&] { fetch(); }, Fails(Fault::newer, "later release"));
  EXPECT_EQ(read_file(path), before);
}

TEST_F(Stores, ATableInUseOutlivesItsFile) {
  fetch();
  const auto mapped = fetch();
  fs::remove(path);
  EXPECT_TRUE(std::ranges::equal(mapped->bytes(), right.bytes()));
}

TEST_F(Stores, TakeOverWhatAKilledBuildLeft) {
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
  Store store(scratch.path(), Store::Saving::required);
  store.table({{3, 4}, 0b111'1110, 0}, {});
  EXPECT_EQ(digest_of(scratch / "3x4-tiles-1-2-3-4-5-6-blank-0.pdb"), 12447339135295355842U);
  store.automaton({{4, 3}, 10}, {});
  EXPECT_EQ(digest_of(scratch / "4x3-depth-10.fsm"), 7300688935100415844U);
}

void write_version_one(const std::string& path, const Table& table) {
  const std::size_t block = block_bytes(table.count());
  std::vector<std::uint8_t> blocks(table.index().size() * block);
  for (std::size_t shape = 0; shape < table.index().size(); ++shape) {
    for (std::size_t order = 0; order < kFactorial[table.count()]; ++order) {
      blocks[(shape * block) + (order / 8)] |= table.bit((order * table.row_bits()) + shape)
                                               << order % 8;
    }
  }
  const Pattern& pattern = table.pattern();
  std::vector<std::uint64_t> fields(4);
  fields[0] = pattern.size.width;
  fields[1] = pattern.size.height;
  fields[2] = pattern.tiles;
  fields[3] = pattern.blank;
  fields.insert(fields.end(), table.histogram().begin(), table.histogram().end());
  forge_sealed(path, {kTableFormat.kind, 1}, fields, blocks);
}

TEST_F(Stores, OpenATableOfVersionOneAndLeaveItAsItIs) {
  for (const CellSet tiles : {0b10, 0b1110, 0b1'1110, 0b111'1110}) {
    pattern = Pattern::of({{3, 4}}, tiles).canonical();
    right = build_table(pattern);
    path = scratch / file_name(pattern);
    write_version_one(path, right);
    const std::uint64_t before = digest_of(path);
    const auto opened = fetch();
    EXPECT_EQ(opened->histogram(), right.histogram());
    EXPECT_EQ(opened->fingerprint(), right.fingerprint());
    EXPECT_EQ(digest_of(path), before);
  }
  EXPECT_THAT(notes, IsEmpty());
  // The digest of the file that loyd itself wrote in version 1.
  EXPECT_EQ(digest_of(scratch / "3x4-tiles-1-2-3-4-5-6-blank-0.pdb"), 5353941744395551786U);
}

}  // namespace
}  // namespace loyd::test
