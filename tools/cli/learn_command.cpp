// loyd learn
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "engine/base/limit_reason.hpp"
#include "engine/base/parallel/thread_pool.hpp"
#include "engine/domains/tiles/relabelling.hpp"
#include "heuristics/learned/model_file.hpp"
#include "tools/cli/command.hpp"
#include "tools/training/learn.hpp"

namespace loyd::cli {
namespace {

/// How well one model, trained or untrained, solved the validation boards.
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

class LearnCommand : public Command {
 public:
  using Command::Command;
  static constexpr CommandHelp kHelp{"learn", "Train a heuristic that finds short solutions fast",
                                     "loyd learn --size 6x5 --output 6x5.model"};

  void add_options(CLI::App& command) {
    puzzle_.add_with_complete_goal_to(command);
    add_option(command, "-o,--output", "FILE", output_,
               "Save the model here, for --heuristic learned:FILE")
        ->required();
    add_integer_option(command, "--games", games_, 1, INT64_MAX,
                       "How many random boards to learn from (10000)");
    add_work_options(command, "Most time to take; training is shortened to fit");
    add_json_option(command);
  }

  void run() {
    const Clock::time_point start = Clock::now();
    const Goal goal = puzzle_.goal();
    const tiles::Puzzle puzzle = tiles::Relabelling(goal.board(puzzle_.required_size())).puzzle();
    ThreadPool pool(resources_.threads);
    const Control control = make_control(pool);
    // The file is opened before training, so that a bad path wastes no work.
    OutputFile file(output_, checksummed_file_type(learned::kModelFormat, "model"), [&] {
      throw Error(Fault::system, fmt::format("another process is writing {}", output_));
    });

    training::TrainingResult learning;
    try {
      learning = training::learn(puzzle, games_, seed_, control);
    } catch (const Error& error) {
      if (error.fault() != Fault::stopped) throw;
      throw Error(Fault::stopped,
                  session_.stop.stop_requested()
                      ? "interrupted; no model was saved"
                      : "the limits leave too little to train and check a model; none was saved");
    }
    const bool passed = learning.validation.passed();
    if (passed) learned::write_model(file, learning.model);

    const ValidationScore untrained(learning.validation.untrained);
    const ValidationScore trained(learning.validation.trained);
    const std::size_t boards = learning.validation.trained.size();
    print({{"size", puzzle.size.to_string()},
           {"goal", goal.to_string()},
           {"output", output_},
           {"saved", passed},
           {"seed", seed_},
           {"games", learning.games},
           {"boards", boards},
           {"width", training::Validation::kWidth},
           {"untrained", untrained.json()},
           {"trained", trained.json()},
           {"expanded", learning.expanded},
           {"threads", pool.size()},
           {"seconds", seconds_since(start)}},
          fmt::format("trained on {} games in {:.1f} s\n{} fresh boards, with a beam of {}:\n"
                      "  untrained: {}\n  trained:   {}{}",
                      learning.games, seconds_since(start), boards, training::Validation::kWidth,
                      untrained.text(), trained.text(),
                      passed ? "\nsaved; use it with --heuristic learned:" + output_ : ""));
    if (passed) return;
    session_.fail(
        "the model is worse than the untrained one, and was not saved; try more "
        "--games, more time or another --seed",
        Exit::no_solution);
  }

 private:
  std::string output_;
  std::uint64_t games_ = 10'000;
};

const CommandEntry kLearnCommand(85, add_command<LearnCommand>);

}  // namespace
}  // namespace loyd::cli
