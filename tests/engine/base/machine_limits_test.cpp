// The default threads and memory, on mock files of /proc and /sys.
#include "engine/base/machine_limits.hpp"

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "engine/base/memory.hpp"
#include "tests/support/files.hpp"

namespace loyd::test {
namespace {

class MockMachine : public testing::Test {
 protected:
  MockMachine() { put("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable: 1000 kB\n"); }

  void put(const std::string& name, const std::string& text) const {
    fs::create_directories(fs::path(root_ / name).parent_path());
    write_file(root_ / name, text);
  }
  void put_group(const std::string& name, const std::string& text) const {
    put("sys/fs/cgroup/" + name, text);
  }

  /// The process is in the group `own`, and `top` is the group that is mounted.
  void use_version2(const std::string& own, const std::string& top = "/") const {
    put("proc/self/cgroup", "0::" + own + "\n");
    put("proc/self/mountinfo", "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n30 22 0:26 " + top +
                                   " /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw\n");
  }
  void use_version1(const std::string& own, const std::string& top = "/") const {
    put("proc/self/cgroup",
        "5:cpuset:/other\n4:memory:" + own + "\n3:cpu,cpuacct:" + own + "\n0::/other\n");
    std::string mounts = "29 22 0:25 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n";
    for (const char* controllers : {"cpuset", "cpu,cpuacct", "memory"}) {
      mounts += "30 22 0:26 " + top + " /sys/fs/cgroup/" + controllers + " rw - cgroup cgroup rw," +
                controllers + "\n";
    }
    put("proc/self/mountinfo", mounts);
  }

  [[nodiscard]] std::vector<std::uint64_t> millicores() const {
    std::vector<std::uint64_t> amounts;
    for (const SharedLimit& quota : cpu_quotas(root_.path())) amounts.push_back(quota.amount);
    return amounts;
  }
  [[nodiscard]] int threads() const { return default_thread_count(root_.path()); }
  [[nodiscard]] std::size_t memory() const { return default_memory_limit(root_.path()); }

 private:
  Scratch root_;
};

TEST_F(MockMachine, WithoutControlGroupsTheMachineDecides) {
  EXPECT_EQ(threads(), allowed_cores().size());
  EXPECT_EQ(memory(), 819'200U);
}

TEST_F(MockMachine, TheLeastQuotaOfAnyAncestorLimitsTheThreads) {
  use_version2("/job/step/task");
  put_group("job/step/task/cpu.max", "max 100000\n");
  put_group("job/step/cpu.max", "125000 50000\n");
  put_group("job/cpu.max", "50000 100000\n");
  put_group("sibling/cpu.max", "1000 100000\n");
  EXPECT_THAT(millicores(), testing::ElementsAre(2500, 500));
  EXPECT_EQ(threads(), 1);
  EXPECT_EQ(threads_for_quota(2000), 2);
  EXPECT_EQ(threads_for_quota(2500), 3);
}

TEST_F(MockMachine, AQuotaAboveTheAllowedCoresAddsNoThreads) {
  use_version2("/");
  put_group("cpu.max", "1000000000 100000\n");
  EXPECT_EQ(threads(), allowed_cores().size());
}

TEST_F(MockMachine, Version1HasItsQuotaInTwoFiles) {
  use_version1("/job/task");
  put_group("cpu,cpuacct/job/task/cpu.cfs_quota_us", "-1\n");
  put_group("cpu,cpuacct/job/task/cpu.cfs_period_us", "100000\n");
  put_group("cpu,cpuacct/job/cpu.cfs_quota_us", "200000\n");
  put_group("cpu,cpuacct/job/cpu.cfs_period_us", "100000\n");
  EXPECT_THAT(millicores(), testing::ElementsAre(2000));
}

TEST_F(MockMachine, AContainerSeesOnlyItsOwnPartOfTheHierarchy) {
  put_group("cpu.max", "200000 100000\n");
  put_group("inner/cpu.max", "100000 100000\n");
  use_version2("/docker/a\\x2db/inner", "/docker/a\\134x2db");
  EXPECT_THAT(millicores(), testing::ElementsAre(1000, 2000));
  for (const char* hidden : {"/docker/abc", "/../../inner", "/"}) {
    use_version2(hidden);
    EXPECT_THAT(millicores(), testing::ElementsAre(2000)) << hidden;
  }
}

TEST_F(MockMachine, MalformedFilesSetNoLimit) {
  use_version2("/");
  for (const char* text : {"", "many 100000", "100000", "100000 0", "-5 100000"}) {
    put_group("cpu.max", text);
    EXPECT_THAT(millicores(), testing::IsEmpty()) << text;
  }
  put("proc/self/cgroup", "nonsense");
  put("proc/self/mountinfo", " - cgroup2 \n1 2 3 \\ \\1 - cgroup2 x\n");
  EXPECT_EQ(memory(), 819'200U);
}

TEST_F(MockMachine, TheLowerOfMemoryMaxAndMemoryHighCounts) {
  use_version2("/outer/inner");
  put_group("outer/inner/memory.max", "max\n");
  put_group("outer/inner/memory.high", "max\n");
  put_group("outer/memory.max", "600000\n");
  put_group("outer/memory.stat", "anon 100000\nfile 400000\n");
  EXPECT_EQ(memory(), 400'000U);
  put_group("outer/inner/memory.high", "300000\n");
  EXPECT_EQ(memory(), 240'000U);
}

TEST_F(MockMachine, OnlyWhatTheKernelCanReclaimIsFree) {
  use_version2("/");
  put_group("memory.max", "1000000\n");
  put_group("memory.current", "950000\n");
  // The other 50,000 bytes are locked files and kernel memory.
  put_group("memory.stat",
            "anon 100000\nfile 820000\nshmem 500000\ninactive_file 200000\nactive_file 90000\n"
            "slab_reclaimable 10000\n");
  EXPECT_EQ(memory(), 280'000U);
  put_group("memory.high", "600000\n");
  EXPECT_EQ(memory(), 0U);
}

TEST_F(MockMachine, Version1CountsSharedMemoryAndHiddenAncestors) {
  use_version1("/docker/abc", "/docker/abc");
  put_group("memory/memory.limit_in_bytes", "9223372036854771712\n");
  EXPECT_EQ(memory(), 819'200U);
  put_group("memory/memory.stat",
            "hierarchical_memory_limit 900000\ntotal_cache 700000\ntotal_rss 100000\n"
            "total_shmem 300000\n");
  EXPECT_EQ(memory(), 400'000U);
}

}  // namespace
}  // namespace loyd::test
