#include <gtest/gtest.h>
#include <unistd.h>

#include <array>
#include <tuple>

#include "engine/base/checksummed_file.hpp"
#include "engine/base/memory.hpp"
#include "tests/support/checksummed_files.hpp"
#include "tests/support/faults.hpp"
#include "tests/support/files.hpp"

namespace loyd::test {
namespace {

constexpr FileFormat kSampleFormat{.kind = "sample", .version = 3};
constexpr std::array<std::uint64_t, 3> kSampleFields{7, 0, ~0ULL};
constexpr std::array<std::uint8_t, 21> kSamplePayload{1, 2, 3};

class ChecksummedFiles : public testing::Test {
 protected:
  ChecksummedFiles() { forge_checksummed(path, kSampleFormat, kSampleFields, kSamplePayload); }

  [[nodiscard]] auto reading(FileFormat format = kSampleFormat) const {
    return [this, format] { std::ignore = read_checksummed(path, format); };
  }

  Scratch scratch;
  std::string path = scratch / "file";
};

TEST_F(ChecksummedFiles, ComeBackAsWritten) {
  const ChecksummedFile file = read_checksummed(path, {.kind = "sample", .version = 4});
  EXPECT_EQ(file.header.version, 3U);
  EXPECT_THAT(file.header.fields, testing::ElementsAreArray(kSampleFields));
  EXPECT_TRUE(std::ranges::equal(file.payload.bytes(), kSamplePayload));
  EXPECT_THAT(scratch.names(), testing::ElementsAre("file"));
}

TEST_F(ChecksummedFiles, ALimitStopsTheReadingOfALargeOne) {
  std::vector<std::uint8_t> large(20'000'001);
  for (std::size_t i = 0; i < large.size(); i += 1000) large[i] = i % 251;
  forge_checksummed(path, kSampleFormat, kSampleFields, large);
  EXPECT_EQ(read_checksummed(path, kSampleFormat).payload.bytes().size(), large.size());
  Limits past;
  past.deadline = Clock::now();
  EXPECT_THAT([&] { std::ignore = read_checksummed(path, kSampleFormat, past); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("time limit")));
}

TEST_F(ChecksummedFiles, EveryFlippedBitIsCaught) {
  const std::string good = read_file(path);
  for (std::size_t bit = 0; bit < good.size() * 8; ++bit) {
    std::string bad = good;
    bad[bit / 8] = static_cast<char>(bad[bit / 8] ^ (1 << bit % 8));
    ASSERT_TRUE(fs::remove(path));
    write_file(path, bad);
    ASSERT_THAT(reading(), Fails(Fault::damaged, path)) << "bit " << bit;
  }
}

TEST_F(ChecksummedFiles, EveryWrongLengthIsCaught) {
  const std::uintmax_t size = fs::file_size(path);
  fs::resize_file(path, size + 1);
  EXPECT_THAT(reading(), Fails(Fault::damaged));
  for (std::uintmax_t length = size; length-- > 0;) {
    fs::resize_file(path, length);
    ASSERT_THAT(reading(), Fails(Fault::damaged)) << length << " bytes";
  }
}

TEST_F(ChecksummedFiles, ALaterVersionAndAnotherKindAreToldApart) {
  EXPECT_THAT(reading({.kind = "sample", .version = 2}), Fails(Fault::newer, "version 3"));
  EXPECT_THAT(reading({.kind = "other", .version = 3}), Fails(Fault::damaged, "kind"));
}

TEST_F(ChecksummedFiles, AWriterThatGivesUpLeavesTheOldFile) {
  {
    const FileType type = checksummed_file_type(kSampleFormat, "sample");
    const OutputFile writer(path, type, [] {});
    EXPECT_THAT([&] { writer.check_free_space(~0ULL); }, Fails(Fault::system, "free"));
    EXPECT_THAT([&] { OutputFile(path, type, [] { throw Error(Fault::stopped, "taken"); }); },
                Fails(Fault::stopped));
  }
  EXPECT_NO_THROW(reading()());
  EXPECT_THAT(scratch.names(), testing::ElementsAre("file"));
}

TEST_F(ChecksummedFiles, AUsersFileThatAppearsDuringTheWorkIsKept) {
  OutputFile file(path, checksummed_file_type(kSampleFormat, "sample"));
  write_file(path, "mine");
  EXPECT_THAT([&] { file.commit("new"); }, Fails(Fault::input, "is not a sample"));
  EXPECT_EQ(read_file(path), "mine");
}

TEST_F(ChecksummedFiles, AReplacedFileKeepsItsPermissions) {
  const fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(path, owner_only);
  forge_checksummed(path, kSampleFormat, {}, {});
  EXPECT_EQ(fs::status(path).permissions(), owner_only);
}

TEST_F(ChecksummedFiles, AHostWithClosedDescriptorsPrintsNothingIntoOne) {
  const std::array saved{dup(0), dup(1), dup(2)};
  for (int number = 0; number < 3; ++number) close(number);
  OutputFile file(path, checksummed_file_type(kSampleFormat, "sample"), [] {});
  for (int number = 0; number < 3; ++number) std::ignore = write(number, "text", 4);
  write_checksummed(file, kSampleFormat, kSampleFields, kSamplePayload);
  for (int number = 0; number < 3; ++number) {
    dup2(saved[number], number);
    close(saved[number]);
  }
  EXPECT_NO_THROW(reading()());
}

TEST(Memory, SizesAreShownInPowersOfAThousand) {
  EXPECT_EQ(format_bytes(999), "999 B");
  EXPECT_EQ(format_bytes(1'477'400), "1.5 MB");
  EXPECT_EQ(format_bytes(195'630'952), "196 MB");
  EXPECT_EQ(format_bytes(999'600'000), "1.0 GB");
}

}  // namespace
}  // namespace loyd::test
