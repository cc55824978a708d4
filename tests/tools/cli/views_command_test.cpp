// --html and --show, as far as they need no browser and no terminal.
#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "tests/support/program.hpp"

namespace loyd::test {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;

constexpr const char* kViewedBoard = "1 2 3/4 5 6/0 7 8";

// How the pages of the first release start. Every later release must know them as its own.
constexpr const char* kReleasedPage = R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>)";

nlohmann::json data_of_page(const std::string& path) {
  const std::string page = read_file(path);
  const std::size_t begin = page.find('{', page.find("application/json"));
  return nlohmann::json::parse(page.substr(begin, page.find("</script>", begin) - begin));
}

TEST(HtmlOption, ABadPathIsRefusedBeforeAnyWork) {
  const Scratch folder;
  for (const std::string& path : {folder / "missing/page.html", folder.path(), std::string("-")}) {
    const Outcome outcome = run_loyd({"solve", kViewedBoard, "--html", path});
    EXPECT_EQ(outcome.exit, 2) << path;
    EXPECT_EQ(outcome.out, "") << path;
  }
}

TEST(HtmlOption, NoInputIsOverwritten) {
  const Scratch folder;
  const std::string input = folder.file("input.html", "1 2 3");
  fs::create_symlink(input, folder / "link.html");
  const auto refuses = [](const Outcome& outcome) {
    EXPECT_EQ(outcome.exit, 2);
    EXPECT_THAT(outcome.err, HasSubstr("would overwrite an input"));
  };
  refuses(run_loyd({"solve", input, "--html", folder / "link.html"}));
  refuses(run_loyd({"route", "-", "--scenarios", input, "--html", input}));
  refuses(Program({"solve", "--html", input}, [&] {
            if (const int file = open(input.c_str(), O_RDONLY); file >= 0) dup2(file, STDIN_FILENO);
          }).finish());
  EXPECT_EQ(read_file(input), "1 2 3");
}

TEST(HtmlOption, AForgottenNameCostsNoFile) {
  const Scratch folder;
  const std::string boards = folder.file("boards.txt", kViewedBoard);
  EXPECT_THAT(run_loyd({"solve", "--html", boards}).err, HasSubstr("is not a page"));
  EXPECT_EQ(read_file(boards), kViewedBoard);
}

TEST(HtmlOption, AMistypedInputCostsNoPage) {
  const Scratch folder;
  const std::string page = folder.file("page.html", kReleasedPage);
  EXPECT_EQ(run_loyd({"solve", "missing.txt", "--html", page}).exit, 2);
  EXPECT_EQ(run_loyd({"route", "-", "--from=a", "--to=z", "--html", page}, "a,b,1\n").exit, 2);
  EXPECT_EQ(read_file(page), kReleasedPage);
}

TEST(HtmlOption, APageIsReplacedWholeOrNotAtAll) {
  const Scratch folder;
  const std::string page = folder.file("page.html", kReleasedPage);
  const Arguments arguments{"solve", kViewedBoard, "--heuristic=manhattan", "--html", page};
  const auto fill_disk = [] {
    const rlimit small{1000, 1000};
    setrlimit(RLIMIT_FSIZE, &small);
  };
  EXPECT_EQ(Program(arguments, fill_disk).finish().exit, 4);
  EXPECT_EQ(read_file(page), kReleasedPage);
  EXPECT_THAT(folder.names(), ElementsAre("page.html"));
  EXPECT_EQ(run_loyd(arguments).exit, 0);
  EXPECT_EQ(data_of_page(page)["entries"][0]["played"][0], "LL");
}

TEST(HtmlOption, AnInterruptLeavesThePage) {
  const Scratch folder;
  Program program({"solve", "--json", "--heuristic=manhattan", "--html", folder / "page.html"});
  program.send(std::string(kViewedBoard) + "\n");
  ASSERT_TRUE(eventually([&] { return !program.so_far().out.empty(); }));
  program.signal(SIGINT);
  EXPECT_EQ(program.wait().exit, -SIGINT);
  EXPECT_EQ(data_of_page(folder / "page.html")["entries"][0]["length"], 2);
}

TEST(HtmlOption, ARivalIsOnThePageButNotInTheOutput) {
  const Scratch folder;
  const Outcome outcome = run_loyd(
      {"route", "-", "--from=a", "--to=c", "--json", "--compare=bfs", "--html", folder / "p.html"},
      "from,to,cost\na,b,1\nb,c,1\na,c,5\nd,e,1\n");
  EXPECT_EQ(outcome.record()["cost"], 2);
  EXPECT_EQ(data_of_page(folder / "p.html")["entries"][0]["searches"][1]["cost"], 5);
}

TEST(ShowOption, OffATerminalItPrintsEachBoard) {
  EXPECT_THAT(run_loyd({"solve", "--show", "--heuristic=manhattan"}, "0 2/1 3").out,
              EndsWith("start\n . 2\n 1 3\n\nmove 1 of 2: 1 up\n 1 2\n . 3\n\n"
                       "move 2 of 2: 3 left\n 1 2\n 3 .\n\n"));
}

TEST(ShowOption, LeavesStandardOutputToJson) {
  const Outcome outcome = run_loyd({"solve", kViewedBoard, "--show", "--json", "--metric=mtm"});
  EXPECT_EQ(outcome.record()["length"], 1);
  EXPECT_THAT(outcome.err, HasSubstr("move 1 of 1: 7 8 left\n 1 2 3\n 4 5 6\n 7 8 .\n"));
}

}  // namespace
}  // namespace loyd::test
