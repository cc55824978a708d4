// What a cache counts for tables that other processes share, or that lie on a tmpfs.
#include <gtest/gtest.h>
#include <unistd.h>

#include <string>

#include "engine/base/process_memory.hpp"
#include "engine/base/storage.hpp"
#include "pdb/cache/table_cache.hpp"
#include "pdb/table_file.hpp"
#include "tests/support/files.hpp"

namespace loyd::test {
namespace {

pdb::TableRecipe<pdb::PatternDatabase> five_tile_table() {
  return pdb::table_recipe(pdb::Pattern{{4, 4}, 0b111110, 0});
}

TEST(TableFileMemory, ProcessesThatShareATableEachCountTheirPart) {
  const Scratch folder;
  if (storage_of(folder.path()) == Storage::other) GTEST_SKIP() << "its files are not mapped";
  const auto recipe = five_tile_table();
  const std::size_t bytes = pdb::TableCache(folder.path()).get(recipe, {})->bytes().size();

  process_memory::set_file_share(0.25);
  pdb::TableCache shared(folder.path(), bytes / 2);
  pdb::TableCache without_files("", bytes / 2);
  process_memory::set_file_share(1);
  EXPECT_FALSE(without_files.plan({recipe.erased()}).fits());
  const auto tables = shared.load(shared.plan({recipe.erased()}), {});
  EXPECT_EQ(shared.memory().reserved(), bytes / 4);
}

TEST(TableFileMemory, AFileOnATmpfsCountsOnceFromWhenItIsWritten) {
  if (storage_of("/dev/shm") != Storage::memory || access("/dev/shm", W_OK) != 0) {
    GTEST_SKIP() << "there is no tmpfs to write to";
  }
  const fs::path folder = "/dev/shm/loyd-test-" + std::to_string(getpid());
  const auto recipe = five_tile_table();
  pdb::TableCache writer(folder);
  writer.assume_default_limit();
  const std::size_t bytes = writer.borrow(recipe, {})->bytes().size();
  EXPECT_EQ(writer.memory().reserved(), bytes);

  pdb::TableCache reader(folder, bytes / 2);
  EXPECT_FALSE(reader.plan({recipe.erased()}).fits());
  reader.assume_default_limit();
  EXPECT_TRUE(reader.plan({recipe.erased()}).fits());
  fs::remove_all(folder);
}

}  // namespace
}  // namespace loyd::test
