// loyd pdb list, info, verify and remove
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <memory>

#include "engine/base/memory.hpp"
#include "engine/base/parallel/thread_pool.hpp"
#include "pdb/inventory.hpp"
#include "tools/cli/pdb_options.hpp"
#include "tools/io/records/record.hpp"
#include "tools/io/records/table_report.hpp"

namespace loyd::cli {
namespace {

namespace fs = std::filesystem;

struct FileArguments : PdbOptions {
  std::vector<std::string> names;
  bool deep = false;
  bool all = false;

  [[nodiscard]] bool selects() const { return !names.empty() || names_tables() || puzzle.size(); }

  /// The files that are named; else those of the tables that are named; else those of the size.
  [[nodiscard]] std::vector<fs::path> paths() const {
    std::vector<fs::path> found;
    found.reserve(names.size());
    for (const std::string& name : names) found.push_back(locate(name));
    if (names_tables()) {
      for (const pdb::Pattern& pattern : catalogue().tables()) {
        const fs::path path = folder() / pdb::file_name(pattern);
        if (fs::exists(path)) {
          found.push_back(path);
        } else {
          resources.on_note(pdb::file_name(pattern) + " has not been built");
        }
      }
      if (found.empty())
        throw Error(Fault::input, "none of those tables is in " + folder().string());
    } else if (names.empty()) {
      found = pdb::stored_files(folder());
      if (const auto size = puzzle.size())
        std::erase_if(found, [&](const fs::path& path) { return !is_for(path, *size); });
      if (found.empty()) resources.on_note("no tables in " + folder().string());
    }
    return found;
  }

 private:
  [[nodiscard]] fs::path locate(const std::string& name) const {
    for (const fs::path& path :
         {folder() / name, folder() / (name + std::string(pdb::kPdbExtension)), fs::path(name)}) {
      if (std::error_code unknown; fs::is_regular_file(path, unknown)) return path;
    }
    throw Error(Fault::input, fmt::format("there is no file {}, here or in {}; see `loyd pdb list`",
                                          name, folder().string()));
  }

  /// A board shares its tables with the same board on its side.
  static bool is_for(const fs::path& path, Size size) {
    const std::string name = path.filename();
    return name.starts_with(size.to_string() + '-') ||
           name.starts_with(Size{size.height, size.width}.to_string() + '-');
  }
};

io::Json file_json(const pdb::StoredFile& file) {
  io::Json json{{"file", file.path.filename().string()},
                {"path", file.path.string()},
                {"kind", file.kind},
                {"bytes", file.bytes}};
  if (file.size) json["size"] = file.size->to_string();
  if (file.fault.empty()) {
    json["description"] = file.description;
  } else {
    json["error"] = file.fault;
  }
  return json;
}

std::string file_line(const pdb::StoredFile& file) {
  return fmt::format("{:<44} {:>7}  {}", file.path.filename().string(), format_bytes(file.bytes),
                     file.fault.empty() ? file.description : "unusable; see `loyd pdb verify`");
}

void list_files(const FileArguments& arguments, Session& session) {
  std::uint64_t bytes = 0;
  for (const fs::path& path : arguments.paths()) {
    const pdb::StoredFile file = pdb::describe_file(path);
    bytes += file.bytes;
    session.console.print(arguments.json ? io::json_line(file_json(file)) : file_line(file));
  }
  if (bytes > 0 && !arguments.json) {
    session.console.print(
        fmt::format("{} in {}", format_bytes(bytes), arguments.folder().string()));
  }
}

void show_files(const FileArguments& arguments, Session& session) {
  for (const fs::path& path : arguments.paths()) {
    const pdb::StoredFile file = pdb::describe_file(path);
    io::Json json = file_json(file);
    std::string text = file_line(file);
    if (!file.fault.empty()) {
      session.console.note(file.fault);
      session.met(Exit::failure);
    } else if (file.kind == "table") {
      const pdb::PdbHeader label = pdb::read_pdb_header(path);
      json.update(io::table_json(label));
      text += '\n' + io::table_text(label);
    }
    session.console.print(arguments.json ? io::json_line(json) : text);
  }
}

void verify_files(const FileArguments& arguments, Session& session) {
  ThreadPool pool(arguments.resources.threads);
  const Control control = arguments.control(session, pool);
  for (const fs::path& path : arguments.paths()) {
    if (session.stop.stop_requested()) return;
    const pdb::StoredFile file = pdb::describe_file(path);
    io::Json json = file_json(file);
    std::string status = file.kind == "unfinished" ? file.kind : "ok";
    try {
      if (status == "ok") pdb::check_file(path, arguments.deep, control);
    } catch (const Error& error) {
      if (error.fault() == Fault::stopped) throw;
      status = error.fault() == Fault::damaged ? "damaged" : "unchecked";
      json["error"] = error.what();
      session.console.note(error.what());
      session.met(exit_for(error.fault()));
    }
    json.update({{"status", status}, {"deep", arguments.deep}});
    session.console.print(arguments.json
                              ? io::json_line(json)
                              : fmt::format("{:10} {}", status, path.filename().string()));
  }
}

void remove_files(const FileArguments& arguments, Session& session) {
  if (!arguments.all && !arguments.selects()) {
    throw Error(Fault::input,
                "say what to remove: file names, --size, --preset, --partition, or --all");
  }
  for (const fs::path& path : arguments.paths()) {
    io::Json json = file_json(pdb::describe_file(path));
    const Removal removal = pdb::remove_table_file(path, arguments.folder());
    if (removal == Removal::not_own) {
      session.console.note(path.string() + " is not one of loyd's tables, and is left alone");
      if (!arguments.names.empty()) session.met(Exit::bad_input);
    } else if (removal == Removal::removed) {
      json["status"] = "removed";
      session.console.print(arguments.json ? io::json_line(json)
                                           : "removed " + path.filename().string());
    } else {
      session.console.note(path.string() + " is being built, and is left alone");
    }
  }
}

}  // namespace

void add_pdb_file_commands(CLI::App& pdb, Session& session) {
  auto arguments = std::make_shared<FileArguments>();
  const auto add = [&](const std::string& name, const std::string& summary,
                       const std::string& example,
                       void (*run)(const FileArguments&, Session&)) -> CLI::App& {
    CLI::App& command = add_command(pdb, name, summary, example);
    command.add_option("files", arguments->names, "Files, here or in the table folder")
        ->type_name("FILE");
    arguments->add_table_options(command);
    add_resource_options(command, arguments->resources, session);
    add_json_option(command, arguments->json);
    command.callback([arguments, &session, run] { run(*arguments, session); });
    return command;
  };
  add("list", "List the files in the table folder", "loyd pdb list", list_files);
  add("info", "Show tables' patterns and distances", "loyd pdb info --size 4x4", show_files);
  add("verify", "Check files, by default all in the table folder", "loyd pdb verify --deep",
      verify_files)
      .add_flag("--deep", arguments->deep, "Also work out every entry again");
  add("remove", "Remove files from the table folder", "loyd pdb remove --size 5x5", remove_files)
      .add_flag("--all", arguments->all, "Remove every table");
}

}  // namespace loyd::cli
