// loyd learn
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cstdint>
#include <memory>

#include "engine/base/limit_reason.hpp"
#include "engine/base/parallel/thread_pool.hpp"
#include "engine/domains/tiles/relabelling.hpp"
#include "heuristics/learned/model_file.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/work_options.hpp"
#include "tools/io/records/record.hpp"
#include "tools/training/learn.hpp"

namespace loyd::cli {
namespace {

struct LearnArguments {
  PuzzleOptions puzzle;
  std::string output;
  std::uint64_t games = 10'000;
  WorkOptions work;
  bool json = false;
};

/// One side of an exam.
struct ValidationScore {
  int solved = 0;
  double mean = 0;

  explicit ValidationScore(const std::vector<int>& lengths) {
    for (const int length : lengths) {
      if (length != training::Validation::kFailed) mean += (length - mean) / ++solved;
    }
  }
  [[nodiscard]] io::Json json() const { return {{"solved", solved}, {"mean_length", mean}}; }
  [[nodiscard]] std::string text() const {
    return fmt::format("{} solved, in {:.1f} moves on average", solved, mean);
  }
};

void run_learn(const LearnArguments& arguments, Session& session) {
  const Clock::time_point start = Clock::now();
  const Goal goal = arguments.puzzle.goal();
  const tiles::Puzzle puzzle =
      tiles::Relabelling(goal.board(arguments.puzzle.required_size())).puzzle();
  ThreadPool pool(arguments.work.resources.threads);
  const Control control = arguments.work.control(pool, session);
  // Opened now, so that it fails before the work.
  OutputFile file(arguments.output, checksummed_file_type(learned::kModelFormat, "model"), [&] {
    throw Error(Fault::system, fmt::format("another process is writing {}", arguments.output));
  });

  training::TrainingResult learning;
  try {
    learning = training::learn(puzzle, arguments.games, arguments.work.seed, control);
  } catch (const Error& error) {
    if (error.fault() != Fault::stopped) throw;
    throw Error(Fault::stopped,
                session.stop.stop_requested()
                    ? "interrupted; no model was saved"
                    : "the limits leave too little to train and check a model; none was saved");
  }
  const bool passed = learning.validation.passed();
  if (passed) learned::write_model(file, learning.model);

  const ValidationScore untrained(learning.validation.untrained);
  const ValidationScore trained(learning.validation.trained);
  const std::size_t boards = learning.validation.trained.size();
  session.console.print(
      arguments.json
          ? io::json_line({{"size", puzzle.size.to_string()},
                           {"goal", goal.to_string()},
                           {"output", arguments.output},
                           {"saved", passed},
                           {"seed", arguments.work.seed},
                           {"games", learning.games},
                           {"boards", boards},
                           {"width", training::Validation::kWidth},
                           {"untrained", untrained.json()},
                           {"trained", trained.json()},
                           {"expanded", learning.expanded},
                           {"threads", pool.size()},
                           {"seconds", seconds_since(start)}})
          : fmt::format(
                "trained on {} games in {:.1f} s\n{} fresh boards, with a beam of {}:\n"
                "  untrained: {}\n  trained:   {}{}",
                learning.games, seconds_since(start), boards, training::Validation::kWidth,
                untrained.text(), trained.text(),
                passed ? "\nsaved; use it with --heuristic learned:" + arguments.output : ""));
  if (passed) return;
  session.console.note(
      "the model is worse than the untrained one, and was not saved; try more "
      "--games, more time or another --seed");
  session.met(Exit::no_solution);
}

void add_learn_command(CLI::App& app, Session& session) {
  CLI::App& command = add_command(app, "learn", "Train a heuristic that finds short solutions fast",
                                  "loyd learn --size 6x5 --output 6x5.model");
  auto arguments = std::make_shared<LearnArguments>();
  arguments->puzzle.add_to(command);
  command
      .add_option("-o,--output", arguments->output,
                  "Save the model here, for --heuristic learned:FILE")
      ->type_name("FILE")
      ->required();
  command.add_option("--games", arguments->games, "How many random boards to learn from (10000)")
      ->type_name("N")
      ->transform(whole_number(1, INT64_MAX));
  arguments->work.add_to(command);
  command.get_option("--time-limit")
      ->description("Most time to take; training is shortened to fit");
  add_json_option(command, arguments->json);
  command.callback([arguments, &session] { run_learn(*arguments, session); });
}

const CommandEntry kLearnCommand(85, add_learn_command);

}  // namespace
}  // namespace loyd::cli
