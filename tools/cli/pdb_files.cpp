// loyd pdb list, info, verify and remove
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <memory>

#include "engine/base/memory.hpp"
#include "engine/base/parallel/thread_pool.hpp"
#include "pdb/inventory.hpp"
#include "tools/cli/pdb_command.hpp"
#include "tools/io/records/table_report.hpp"

namespace loyd::cli {
namespace {

namespace fs = std::filesystem;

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

/// The four commands select their files in the same way, so they share one object.
class PdbFileCommands : public PdbCommand, public std::enable_shared_from_this<PdbFileCommands> {
 public:
  using PdbCommand::PdbCommand;

  void add_to(CLI::App& pdb) {
    const auto add = [&](const CommandHelp& help, void (PdbFileCommands::*run)()) -> CLI::App& {
      CLI::App& command = add_subcommand(pdb, help);
      add_option(command, "files", "FILE", names_, "Files, here or in the table folder");
      add_table_options(command);
      add_resource_options(command);
      add_json_option(command);
      return *command.callback([self = shared_from_this(), run, &command] {
        self->prepare(command);
        (*self.*run)();
      });
    };
    add({"list", "List the files in the table folder", "loyd pdb list"},
        &PdbFileCommands::list_files);
    add({"info", "Show tables' patterns and distances, or explain a puzzle's tables",
         "loyd pdb info --size 4x4"},
        &PdbFileCommands::show_files);
    add({"verify", "Check files, by default all in the table folder", "loyd pdb verify --deep"},
        &PdbFileCommands::verify_files)
        .add_flag("--deep", deep_, "Also work out every entry again");
    add({"remove", "Remove files from the table folder", "loyd pdb remove --size 5x5"},
        &PdbFileCommands::remove_files)
        .add_flag("--all", all_, "Remove every table");
  }

 private:
  void list_files() {
    std::uint64_t bytes = 0;
    for (const fs::path& path : paths()) {
      const pdb::StoredFile file = pdb::describe_file(path);
      bytes += file.bytes;
      print(file_json(file), file_line(file));
    }
    if (bytes > 0 && !json_) {
      console_.print(fmt::format("{} in {}", format_bytes(bytes), folder().string()));
    }
  }

  void show_files() {
    if (puzzle_.defined()) {
      if (!names_.empty()) throw Error(Fault::input, "give either files or --puzzle, and not both");
      Solver solver(resources_);
      return print_summary(solver);
    }
    for (const fs::path& path : paths()) {
      const pdb::StoredFile file = pdb::describe_file(path);
      io::Json json = file_json(file);
      std::string text = file_line(file);
      if (!file.fault.empty()) {
        session_.fail(file.fault, Exit::failure);
      } else if (file.kind == "table") {
        const pdb::PdbHeader header = pdb::read_pdb_header(path);
        json.update(io::table_json(header));
        text += '\n' + io::table_text(header);
      }
      print(json, text);
    }
  }

  void verify_files() {
    ThreadPool pool(resources_.threads);
    const Control control = make_control(pool);
    for (const fs::path& path : paths()) {
      if (session_.stop.stop_requested()) return;
      const pdb::StoredFile file = pdb::describe_file(path);
      io::Json json = file_json(file);
      std::string status = file.kind == "unfinished" ? file.kind : "ok";
      bool deep = deep_;
      try {
        if (status == "ok") deep = pdb::check_file(path, deep_, control);
      } catch (const Error& error) {
        if (error.fault() == Fault::stopped) throw;
        status = error.fault() == Fault::damaged ? "damaged" : "unchecked";
        json["error"] = error.what();
        session_.fail(error.what(), exit_for(error.fault()));
      }
      json.update({{"status", status}, {"deep", deep}});
      print(json, fmt::format("{:10} {}{}", status, path.filename().string(),
                              deep == deep_ ? "" : " (checksums only)"));
    }
  }

  void remove_files() {
    if (!all_ && !selects()) {
      throw Error(
          Fault::input,
          "say what to remove: file names, --size, --puzzle, --preset, --partition, or --all");
    }
    for (const fs::path& path : paths()) {
      io::Json json = file_json(pdb::describe_file(path));
      const Removal removal = pdb::remove_table_file(path, folder());
      if (removal == Removal::not_own) {
        const std::string text = path.string() + " is not one of loyd's tables, and is left alone";
        if (names_.empty()) {
          console_.note(text);
        } else {
          session_.fail(text, Exit::bad_input);
        }
      } else if (removal == Removal::removed) {
        json["status"] = "removed";
        print(json, "removed " + path.filename().string());
      } else {
        console_.note(path.string() + " is being built, and is left alone");
      }
    }
  }

  [[nodiscard]] bool selects() const {
    return !names_.empty() || names_tables() || puzzle_.size() || puzzle_.defined();
  }

  /// The files and the tables that the arguments name. If they name none, all the files for the
  /// size.
  [[nodiscard]] std::vector<fs::path> paths() const {
    std::vector<fs::path> found;
    found.reserve(names_.size());
    for (const std::string& name : names_) found.push_back(locate(name));
    if (names_tables() || puzzle_.defined()) {
      for (const std::string& name : table_names()) {
        const fs::path path = folder() / name;
        if (fs::exists(path)) {
          found.push_back(path);
        } else {
          console_.note(name + " has not been built");
        }
      }
      if (found.empty())
        throw Error(Fault::input, "none of those tables is in " + folder().string());
    } else if (names_.empty()) {
      found = pdb::stored_files(folder());
      if (const auto size = puzzle_.size())
        std::erase_if(found, [&](const fs::path& path) { return !is_for(path, *size); });
      if (found.empty()) console_.note("no tables in " + folder().string());
    }
    return found;
  }

  /// The files of the tables that the options name, whether or not they have been built.
  [[nodiscard]] std::vector<std::string> table_names() const {
    std::vector<std::string> names;
    if (puzzle_.defined()) {
      Solver solver(resources_);
      for (const DerivedTable& table : derived_tables(solver))
        names.push_back(table.file.filename());
    } else {
      for (const pdb::AnyRecipe& table : board_tables()) {
        if (!table.name.ends_with(pdb::kAutomatonExtension)) names.push_back(table.name);
      }
    }
    return names;
  }

  [[nodiscard]] fs::path locate(const std::string& name) const {
    for (const fs::path& path :
         {folder() / name, folder() / (name + std::string(pdb::kPdbExtension)), fs::path(name)}) {
      if (std::error_code unknown; fs::is_regular_file(path, unknown)) return path;
    }
    throw Error(Fault::input, fmt::format("there is no file {}, here or in {}; see `loyd pdb list`",
                                          name, folder().string()));
  }

  /// A board shares its tables with its transpose.
  static bool is_for(const fs::path& path, Size size) {
    const std::string name = path.filename();
    const std::optional<Size> stated = pdb::describe_file(path).size;
    const auto has_size = [&](Size wanted) {
      return stated == wanted || name.starts_with(wanted.to_string() + '-');
    };
    return has_size(size) || has_size({size.height, size.width});
  }

  std::vector<std::string> names_;
  bool deep_ = false;
  bool all_ = false;
};

}  // namespace

void add_pdb_file_commands(CLI::App& pdb, Session& session) {
  std::make_shared<PdbFileCommands>(session)->add_to(pdb);
}

}  // namespace loyd::cli
