#include "engine/base/huge_pages.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <random>
#include <thread>

#include "engine/base/mapped_buffer.hpp"
#include "engine/base/output_file.hpp"
#include "tests/support/files.hpp"

namespace loyd::test {
namespace {

/// A mapped file that is on small pages, as on a kernel that cannot collapse it.
class SmallPagedFile : public testing::Test {
 protected:
  static constexpr std::size_t kHeaderBytes = 192;

  void SetUp() override {
    std::string modes;
    std::getline(std::ifstream("/sys/kernel/mm/transparent_hugepage/enabled"), modes);
    if (modes.empty() || modes.ends_with("[never]")) GTEST_SKIP() << "there are no huge pages";
    std::ranges::generate(contents, std::mt19937(1));
    std::ofstream(path, std::ios::binary) << contents;
    buffer = map();
  }

  [[nodiscard]] MappedBuffer map() const {
    MappedBuffer mapped = MappedBuffer::map(Descriptor(path, O_RDONLY).get(), contents.size());
    madvise(mapped.bytes().data(), contents.size(), MADV_NOHUGEPAGE);
    mapped.skip(kHeaderBytes);
    EXPECT_TRUE(is_intact(mapped));
    return mapped;
  }

  [[nodiscard]] bool is_intact(const MappedBuffer& mapped) const {
    return std::memcmp(mapped.bytes().data(), &contents[kHeaderBytes], mapped.bytes().size()) == 0;
  }

  [[nodiscard]] std::size_t copy(const Limits& limits = {}) const {
    return copy_to_huge_pages(std::vector{buffer.bytes()}, limits);
  }

  Scratch folder;
  fs::path path = fs::path(folder.path()) / "table";
  std::string contents = std::string((5 * kHugePage) + 12345, 0);
  MappedBuffer buffer;
};

TEST_F(SmallPagedFile, IsCopiedOnceAndInPlaceWhileAnotherThreadReads) {
  {
    const std::jthread reader([&](const std::stop_token& stop) {
      while (!stop.stop_requested()) ASSERT_TRUE(is_intact(buffer));
    });
    EXPECT_GE(copy(), contents.size());
  }
  EXPECT_EQ(copy(), 0U);
  std::ofstream(path, std::ios::in | std::ios::binary) << std::string(contents.size(), 'x');
  EXPECT_TRUE(is_intact(buffer));
}

TEST_F(SmallPagedFile, IsNotCopiedWhileItIsSharedOrAfterALimit) {
  {
    const MappedBuffer other = map();
    EXPECT_EQ(copy(), 0U);
  }
  Limits late;
  late.deadline = Clock::now();
  EXPECT_EQ(copy(late), 0U);
  EXPECT_GE(copy(), contents.size());
}

TEST_F(SmallPagedFile, IsNotCopiedForAShortSearch) {
  DeferredHugePages pages;
  pages.add(buffer.bytes());
  pages.count_expansions(1000, {});
  EXPECT_GE(copy(), contents.size());
}

TEST_F(SmallPagedFile, IsCopiedAfterManyShortSearches) {
  DeferredHugePages pages;
  pages.add(buffer.bytes());
  for (int i = 0; i < 1000; ++i) pages.count_expansions(1000, {});
  std::ofstream(path, std::ios::in | std::ios::binary) << std::string(contents.size(), 'x');
  EXPECT_TRUE(is_intact(buffer));
}

}  // namespace
}  // namespace loyd::test
