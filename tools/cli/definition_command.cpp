// loyd definition
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "engine/domains/rules/definition/built_in.hpp"
#include "engine/domains/twisty/definition/built_in.hpp"
#include "tools/cli/command.hpp"
#include "tools/io/positions/puzzle_text.hpp"

namespace loyd::cli {
namespace {

class DefinitionCommand : public Command {
 public:
  using Command::Command;
  static constexpr CommandHelp kHelp{"definition",
                                     "Print a built-in puzzle's definition, or list the puzzles",
                                     "loyd definition pancake:5"};

  void add_options(CLI::App& command) {
    add_option(command, "name", "NAME", name_, "A built-in puzzle, as for --puzzle");
    add_json_option(command);
  }

  void run() { name_ ? print_definition(*name_) : list_puzzles(); }

 private:
  static constexpr std::string_view kTwistyFormat = "tws";
  static constexpr std::string_view kRuleFormat = "psvn";

  void list_puzzles() const {
    const auto show = [&](std::string_view name, std::string_view format,
                          std::string_view summary) {
      print({{"name", name}, {"format", format}, {"description", summary}},
            fmt::format("{:<17} {:<5} {}", name, format, summary));
    };
    for (const twisty::BuiltInPuzzle& puzzle : twisty::built_in_puzzles()) {
      show(puzzle.name, kTwistyFormat, puzzle.summary);
    }
    for (const rules::BuiltInFamily& family : rules::built_in_families()) {
      show(family.form, kRuleFormat, family.summary);
    }
  }

  void print_definition(const std::string& name) const {
    const auto show = [&](std::string_view format, std::string_view definition) {
      const std::string lines(text::trimmed(definition, "\n"));
      print({{"name", name}, {"format", format}, {"definition", lines + '\n'}}, lines);
    };
    for (const twisty::BuiltInPuzzle& puzzle : twisty::built_in_puzzles()) {
      if (puzzle.name == name) return show(kTwistyFormat, puzzle.text);
    }
    const std::optional<std::string> definition = rules::built_in_definition(name);
    if (!definition) {
      text::refuse_input("the puzzle {} is not one of {}", text::in_quotes(name),
                         io::built_in_puzzle_names());
    }
    show(kRuleFormat, *definition);
  }

  std::optional<std::string> name_;
};

const CommandEntry kDefinitionCommand(45, add_command<DefinitionCommand>);

}  // namespace
}  // namespace loyd::cli
