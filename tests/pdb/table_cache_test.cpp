// The cache, with a kind of table that has nothing to do with tiles.
#include "pdb/cache/table_cache.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <numeric>
#include <thread>
#include <tuple>

#include "engine/base/parallel/thread_pool.hpp"
#include "tests/support/faults.hpp"
#include "tests/support/files.hpp"

namespace loyd::test {
namespace {

using namespace pdb;

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class ToyTables : public testing::Test {
 protected:
  /// The numbers 0, 1, 2 and so on, modulo 256.
  using Ramp = std::vector<std::uint8_t>;

  TableRecipe<Ramp> ramp(std::size_t length) {
    static constexpr FileFormat kFormat{"ramp", 1};
    return {.name = "ramp-" + std::to_string(length),
            .cost = {.table_bytes = length, .peak_bytes = 2 * length, .seconds = 0.1},
            .build =
                [this, length](const Control& control) {
                  if (control.limits.reached()) throw Error(Fault::stopped, "stopped");
                  if (control.on_progress) control.on_progress({.task = "", .share = 1});
                  ++builds;
                  Ramp numbers(length);
                  std::iota(numbers.begin(), numbers.end(), 0);
                  return numbers;
                },
            .bytes = [](const Ramp& numbers) { return numbers.size(); },
            .format = kFormat,
            .read =
                [](const fs::path& path, const Limits& limits) {
                  const ChecksummedFile file = read_checksummed(path, kFormat, limits);
                  return Ramp(file.payload.bytes().begin(), file.payload.bytes().end());
                },
            .write = [](OutputFile& file,
                        const Ramp& numbers) { write_checksummed(file, kFormat, {}, numbers); }};
  }

  Scratch folder;
  std::atomic<int> builds = 0;
  std::vector<std::string> notes;
  TableCache cache{folder.path(), 1000, [this](const std::string& note) { notes.push_back(note); }};
};

TEST_F(ToyTables, AreBuiltOnceAndThenFoundInMemoryOrOnDisk) {
  const auto first = cache.get(ramp(3), {});
  EXPECT_THAT(*first, ElementsAre(0, 1, 2));
  EXPECT_EQ(cache.get(ramp(3), {}), first);
  EXPECT_EQ(*TableCache(folder.path()).get(ramp(3), {}), *first);
  EXPECT_EQ(builds, 1);
  EXPECT_THAT(folder.names(), ElementsAre("ramp-3"));
}

TEST_F(ToyTables, AreReadInParallelAndADamagedOneIsRebuilt) {
  ThreadPool pool(4);
  Control control;
  control.crew = &pool;
  std::atomic<int> prepared = 0;
  std::vector<AnyRecipe> recipes;
  for (const std::size_t length : {10, 40, 20, 30}) {
    recipes.push_back(ramp(length).erased());
    recipes.back().prepare = [&] { return std::make_shared<int>(++prepared); };
  }
  const auto expect_load = [&](int all_builds) {
    const std::vector<AnyTable> tables = cache.load(cache.plan(recipes), control);
    std::vector<std::size_t> lengths;
    lengths.reserve(tables.size());
    for (const AnyTable& table : tables) lengths.push_back(recipes[0].bytes(table));
    EXPECT_THAT(lengths, ElementsAre(10, 40, 20, 30));
    EXPECT_EQ(cache.memory().available(), 900U);
    EXPECT_EQ(builds, all_builds);
  };
  expect_load(4);
  expect_load(4);
  EXPECT_EQ(prepared, 4);
  fs::resize_file(cache.folder() / "ramp-20", 70);
  expect_load(5);
  EXPECT_THAT(notes, ElementsAre(HasSubstr("rebuilding")));
}

TEST_F(ToyTables, ThreadsShareOneBuildAndAFailedBuildIsTriedAgain) {
  Control late;
  late.limits.deadline = Clock::now();
  TableCache in_memory("");
  EXPECT_THAT([&] { in_memory.get(ramp(100), late); }, Fails(Fault::stopped));
  {
    std::vector<std::jthread> threads(4);
    for (auto& thread : threads) thread = std::jthread([&] { in_memory.get(ramp(100), {}); });
  }
  EXPECT_EQ(builds, 1);
  EXPECT_EQ(in_memory.memory().reserved(), 100U);
}

TEST_F(ToyTables, CountInTheLedgerWhileTheyHaveAnOwner) {
  cache.get(ramp(100), {});
  {
    const auto borrowed = cache.borrow(ramp(200), {});
    const Reservation other = cache.memory().reserve(50);
    EXPECT_EQ(cache.borrow(ramp(200), {}), borrowed);
    EXPECT_EQ(cache.memory().available(), 650U);
  }
  EXPECT_EQ(cache.memory().available(), 900U);
}

TEST_F(ToyTables, APlanCountsWhatIsMissingAndWhatOthersHold) {
  cache.get(ramp(100), {});
  const auto held = cache.get(ramp(150), {});
  const TablePlan plan = cache.plan({ramp(100).erased(), ramp(300).erased(), ramp(200).erased()});
  EXPECT_THAT(plan.missing, ElementsAre(1, 2));
  EXPECT_EQ(plan.table_bytes, 600U);
  EXPECT_EQ(plan.missing_bytes, 500U);
  EXPECT_EQ(plan.build_bytes, 600U);
  EXPECT_EQ(plan.load_bytes, 800U);
  EXPECT_EQ(plan.room, 850U);
  std::vector<std::pair<std::string, double>> reports;
  Control control;
  control.on_progress = [&](const Progress& now) { reports.emplace_back(now.task, now.share); };
  const std::vector<AnyTable> tables = cache.load(plan, control);
  EXPECT_THAT(reports,
              ElementsAre(testing::Pair("table 1 of 2", 0.5), testing::Pair("table 2 of 2", 1)));
  EXPECT_EQ(cache.memory().reserved(), 750U);
  EXPECT_THAT([&] { std::ignore = cache.load(cache.plan({ramp(126).erased()}), {}); },
              Fails(Fault::limit));
  EXPECT_EQ(builds, 4);
}

TEST_F(ToyTables, TheLeastRecentlyUsedIdleTableIsEvictedFirst) {
  const auto held = cache.get(ramp(100), {});
  const std::weak_ptr<const Ramp> used_again = cache.get(ramp(201), {});
  const std::weak_ptr<const Ramp> oldest = cache.get(ramp(202), {});
  const std::weak_ptr<const Ramp> newer = cache.get(ramp(203), {});
  cache.get(ramp(201), {});
  const TablePlan plan = cache.plan({ramp(200).erased()});
  EXPECT_EQ(plan.room, 900U);
  std::ignore = cache.load(plan, {});
  EXPECT_TRUE(oldest.expired());
  EXPECT_FALSE(newer.expired() || used_again.expired());
  EXPECT_EQ(cache.make_room(1000), 900U);
  EXPECT_EQ(cache.get(ramp(100), {}), held);
}

TEST_F(ToyTables, AMemoKeepsItsTablesOnlyWhileItIsInUse) {
  using Tables = std::vector<AnyTable>;
  auto memo = cache.memoize(
      "pair", [&] { return Tables{cache.get(ramp(300), {}), cache.get(ramp(400), {})}; },
      [](const Tables& tables) { return Footprint{10, tables}; });
  EXPECT_EQ(cache.room(), 290U);
  EXPECT_THROW(std::ignore = cache.load(cache.plan({ramp(450).erased()}), {}), MemoryInUse);
  memo.reset();
  EXPECT_EQ(cache.room(), 1000U);
  EXPECT_EQ(cache.load(cache.plan({ramp(450).erased()}), {}).size(), 1U);
  EXPECT_EQ(cache.memory().reserved(), 0U);
}

TEST(TableCache, HoldsABoundedNumberOfMemosWithoutALimit) {
  TableCache cache("");
  for (int i = 0; i < 5000; ++i) {
    cache.memoize(std::to_string(i), [&] { return i; });
    ASSERT_EQ(*cache.memoize("in constant use", [&] { return i; }), 0);
    ASSERT_LT(cache.memory().reserved(), 1100 * Footprint{}.bytes);
  }
}

TEST_F(ToyTables, SavingKeepsNothingInMemoryAndMustSucceed) {
  const TablePlan plan = cache.plan({ramp(10).erased(), ramp(20).erased()});
  EXPECT_TRUE(cache.save(plan, 0, {}));
  EXPECT_FALSE(cache.save(plan, 0, {}));
  EXPECT_EQ(cache.memory().reserved(), 0U);
  fs::create_directory(folder / "ramp-20");
  EXPECT_THAT([&] { cache.save(plan, 1, {}); }, Fails(Fault::system));
  EXPECT_EQ(cache.get(ramp(20), {})->size(), 20U);
  EXPECT_THAT(notes, testing::Contains(HasSubstr("working in memory")));
}

TEST_F(ToyTables, OneWithoutAReaderHasNoFile) {
  TableRecipe<Ramp> recipe = ramp(5);
  recipe.read = {};
  EXPECT_EQ(cache.get(recipe, {})->size(), 5U);
  EXPECT_THAT(folder.names(), IsEmpty());
}

}  // namespace
}  // namespace loyd::test
