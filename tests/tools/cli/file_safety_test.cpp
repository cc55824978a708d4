// No command loses a user's file, or one of loyd's own.
#include <fcntl.h>
#include <gmock/gmock.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdlib>

#include "tests/support/long_runs.hpp"
#include "tests/support/program.hpp"

namespace loyd::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// From now on, the system call fails with ENOSYS in this process.
void remove_system_call(unsigned number) {
  std::array<sock_filter, 4> filter{{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                                     BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 1),
                                     BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
                                     BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}};
  const sock_fprog program{filter.size(), filter.data()};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  if (prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0) _exit(126);
}

class FileSafety : public testing::Test {
 protected:
  static constexpr const char* kUserText = "1 2 3/4 5 6/0 7 8\n";
  static constexpr const char* kTable = "4x4-tiles-0-1-2-blank-3.pdb";

  [[nodiscard]] Arguments in_folder(Arguments arguments) const {
    arguments.insert(arguments.end(), {"--table-dir", folder.path()});
    return arguments;
  }
  static Arguments discover_into(const std::string& path) {
    return {"pdb", "discover", "--size=3x2", "--time-limit=0.1", "--output", path};
  }
  [[nodiscard]] Arguments long_run() const {
    return {"solve",  kKorfSecond,         "--goal=blank-first", "--heuristic=manhattan",
            "--json", "--node-limit=2000", "--checkpoint",       folder / "run"};
  }

  Scratch folder;
  Arguments build = in_folder(
      {"pdb", "build", "--size=4x4", "--goal=blank-first", "--partition=1,2,3", "--progress"});
};

TEST_F(FileSafety, RemoveSparesWhatOnlyLooksLikeATable) {
  ASSERT_EQ(run_loyd(build).exit, 0);
  const Scratch elsewhere;
  const std::vector<std::string> spared{
      folder.file("4x4-boards-100.txt", kUserText), folder.file("4x4-korf-78.pdb", kUserText),
      folder.file("4x4-korf-78.pdb.partial", kUserText), elsewhere.file(kTable, kUserText)};
  for (const std::string& path : spared) {
    EXPECT_EQ(run_loyd(in_folder({"pdb", "remove", path})).exit, 2) << path;
  }
  for (const char* own : {"3x3-depth-9.fsm", "3x3-depth-8.fsm.partial", ".loyd-0123abcd.partial"}) {
    write_file(folder / own, "damaged");
  }
  EXPECT_EQ(run_loyd(in_folder({"pdb", "remove", "--all"})).exit, 0);
  for (const std::string& path : spared) EXPECT_EQ(read_file(path), kUserText) << path;
  EXPECT_EQ(folder.names().size(), 3U);
}

TEST_F(FileSafety, NoOutputReplacesAUsersFile) {
  const std::string boards = folder.file("boards.txt", kUserText);
  const std::string site = folder.file("index.html", "<!doctype html>\n<title>Mine</title>");
  const std::string catalogue = folder.file("mine.txt", "# Mine.\nversion 1\n1,2/3,4,5\n");
  for (const std::string& path : {boards, site, catalogue}) {
    const std::string before = read_file(path);
    for (const Arguments& arguments :
         {discover_into(path), Arguments{"learn", "--size=5x5", "--output", path},
          Arguments{"solve", "1 2/0 3", "--html", path},
          Arguments{"profile", "--size=3x3", "--html", path},
          Arguments{"route", "-", "--from=a", "--to=b", "--html", path}}) {
      const Outcome outcome = run_loyd(arguments, "a,b,1\n");
      EXPECT_EQ(outcome.exit, 2) << arguments[0];
      EXPECT_EQ(outcome.out, "") << arguments[0];
      EXPECT_THAT(outcome.err, HasSubstr(path + " is not a"));
      EXPECT_EQ(read_file(path), before);
    }
  }
  EXPECT_EQ(folder.names().size(), 3U);
}

TEST_F(FileSafety, AUsersFileUnderADraftsNameOrBehindALinkIsKept) {
  const std::string draft = folder.file("run.partial", kUserText);
  EXPECT_EQ(run_loyd(long_run()).exit, 3);
  EXPECT_THAT(run_loyd(long_run()).err, HasSubstr("1 begun"));
  fs::create_symlink(draft, folder / kTable);
  EXPECT_EQ(run_loyd(build).exit, 4);
  EXPECT_EQ(read_file(draft), kUserText);
}

TEST_F(FileSafety, ACatalogueThatAnEarlierReleaseDiscoveredIsReplaced) {
  const std::string old = read_file(fs::path(LOYD_SOURCE_DIR) / "tests/stored/version1.catalogue");
  const std::string path = folder.file("best.txt", old);
  EXPECT_EQ(run_loyd(discover_into(path)).exit, 0);
  EXPECT_THAT(read_file(path), HasSubstr("size 3x2"));
}

TEST_F(FileSafety, ACatalogueIsReplacedWholeOrNotAtAll) {
  const auto fill_disk = [] {
    const rlimit small{20, 20};
    setrlimit(RLIMIT_FSIZE, &small);
    if (const int sink = open("/dev/null", O_WRONLY); sink >= 0) dup2(sink, STDOUT_FILENO);
  };
  const Arguments discover = discover_into(folder / "best.txt");
  EXPECT_EQ(Program(discover, fill_disk).finish().exit, 4);
  EXPECT_THAT(folder.names(), IsEmpty());
  ASSERT_EQ(run_loyd(discover).exit, 0);
  const std::string first = read_file(folder / "best.txt");
  EXPECT_EQ(Program(discover, fill_disk).finish().exit, 4);
  EXPECT_EQ(read_file(folder / "best.txt"), first);
  EXPECT_EQ(run_loyd(discover).exit, 0);
  EXPECT_THAT(folder.names(), ElementsAre("best.txt"));
}

TEST_F(FileSafety, NothingIsPrintedIntoAFileThatTookAClosedDescriptor) {
  for (const int closed : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    fs::remove_all(folder.path());
    fs::create_directory(folder.path());
    const auto close_one = [closed] { close(closed); };
    EXPECT_EQ(Program(long_run(), close_one).finish().exit, closed == STDOUT_FILENO ? 4 : 3);
    EXPECT_THAT(run_loyd(long_run()).err, HasSubstr("1 begun")) << closed;
    write_file(folder / kTable, "damaged, so that a note is printed during the build");
    if (closed == STDOUT_FILENO) continue;
    EXPECT_EQ(Program(build, close_one).finish().exit, 0);
    EXPECT_EQ(run_loyd(in_folder({"pdb", "verify"})).exit, 0) << closed;
  }
}

TEST_F(FileSafety, AFileSystemWithoutLocksServes) {
  const auto no_locks = [] { remove_system_call(SYS_flock); };
  EXPECT_EQ(Program(long_run(), no_locks).finish().exit, 3);
  EXPECT_THAT(Program(long_run(), no_locks).finish().err, HasSubstr("1 begun"));
  EXPECT_EQ(Program(build, no_locks).finish().exit, 0);
  EXPECT_EQ(run_loyd(in_folder({"pdb", "verify"})).exit, 0);
  EXPECT_THAT(folder.names(), ElementsAre(testing::EndsWith(".fsm"), kTable, "run"));
  write_file(folder / kTable + ".partial", "left by a killed build");
  EXPECT_EQ(Program(in_folder({"pdb", "remove", "--all"}), no_locks).finish().exit, 0);
  EXPECT_THAT(folder.names(), ElementsAre("run"));
}

// To a process that maps a file, its removal by another NFS client is like its truncation.
TEST_F(FileSafety, ATableThatIsNotKnownToBeOnALocalDiskOutlivesItsData) {
  ASSERT_EQ(run_loyd(build).exit, 0);
  Program solver(in_folder({"solve", "--json", "--goal=blank-first", "--heuristic=pdb:1,2,3"}),
                 [] { remove_system_call(SYS_fstatfs); });
  solver.send("1 0 2 3/4 5 6 7/8 9 10 11/12 13 14 15\n");
  ASSERT_TRUE(eventually([&] { return !solver.so_far().out.empty(); }));
  for (const std::string& name : folder.names()) fs::resize_file(folder / name, 0);
  solver.send("1 2 0 3/4 5 6 7/8 9 10 11/12 13 14 15\n");
  EXPECT_EQ(solver.finish().records().at(1)["length"], 2);
}

TEST_F(FileSafety, ARelativeCacheHomeIsIgnored) {
  const auto relative = [&] {
    unsetenv("LOYD_TABLE_DIR");
    setenv("XDG_CACHE_HOME", "cache", 1);
    setenv("HOME", "/home/user", 1);
  };
  const Arguments plan{"pdb", "build", "--size=3x2", "--dry-run", "--json"};
  EXPECT_EQ(Program(plan, relative).finish().record()["table_dir"], "/home/user/.cache/loyd");
}

}  // namespace
}  // namespace loyd::test
