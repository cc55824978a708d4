// The functions that JavaScript calls. They run the commands of the command line on one solver, so
// the module has the same options, checks and records. Records go to standard output, and notes to
// standard error. tools/web/package/engine.ts is the other side.
#include <emscripten/emscripten.h>
#include <nlohmann/json.hpp>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "engine/base/memory.hpp"
#include "tools/cli/program.hpp"
#include "tools/html/page.hpp"

namespace loyd::web {
namespace {

std::shared_ptr<Solver> shared_solver;

/// An event is a line of standard output whose object has one member, which no record has.
void print_event(cli::Console& console, const std::string& name, const std::string& json) {
  console.print("{\"" + name + "\":" + json + "}");
}

void print_progress(cli::Console& console, const Progress& progress) {
  io::Json json{
      {"task", progress.task}, {"share", progress.share}, {"expanded", progress.expanded}};
  if (progress.seconds_left) json["seconds_left"] = *progress.seconds_left;
  print_event(console, "on_progress", io::json_line(json));
}

}  // namespace

/// Connects the standard streams to the host's devices. Then it makes the solver, whose plans leave
/// room in a heap of at most `heap_bytes`.
extern "C" EMSCRIPTEN_KEEPALIVE void loyd_open(double heap_bytes) {
  if (std::freopen("/dev/output", "w", stdout) == nullptr ||
      std::freopen("/dev/notes", "w", stderr) == nullptr)
    std::abort();
  shared_solver = std::make_shared<Solver>(
      Resources{.table_dir = "",
                .memory_limit = safe_share_of(static_cast<std::uint64_t>(heap_bytes)),
                .on_note = [](const std::string& note) { cli::Console().note(note); }});
}

/// Runs the command whose arguments are a JSON list in the file `arguments`. Returns its exit code.
extern "C" EMSCRIPTEN_KEEPALIVE int loyd_run(bool reports_solutions) {
  cli::Session session;
  session.shared_solver = shared_solver;
  session.console.divert_progress(std::bind_front(print_progress, std::ref(session.console)));
  if (reports_solutions) {
    session.on_solution = [&](const io::Record& record) {
      print_event(session.console, "on_solution", record.line());
    };
  }
  session.attempt([&] {
    std::ifstream file("arguments");
    std::vector<std::string> words = io::Json::parse(file);
    std::vector<char*> arguments;
    arguments.reserve(words.size());
    for (std::string& word : words) arguments.push_back(word.data());
    cli::run_command("loyd", "", arguments, session);
  });
  return static_cast<int>(session.exit());
}

}  // namespace loyd::web

/// The module has no option --html, so it leaves out the pages' scripts.
std::string_view loyd::html::page_asset(std::string_view /*name*/) {
  throw Error(Fault::input, "this build of loyd writes no pages");
}
