#include "tools/training/learn.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <utility>

#include "engine/base/limit_reason.hpp"
#include "engine/base/memory.hpp"
#include "heuristics/learned/model.hpp"
#include "tools/training/trainer.hpp"

namespace loyd::training {
namespace {

class TrainingRun {
 public:
  TrainingRun(const tiles::Puzzle& puzzle, std::uint64_t seed, const Control& control)
      : control_(control),
        start_(learned::formula_model(puzzle)),
        random_(seed),
        validation_seed_(random_()) {}

  TrainingResult run(std::uint64_t games) {
    const std::size_t bytes = Trainer::bytes(start_.puzzle, control_.crew->size());
    if (bytes > control_.limits.memory) {
      throw Error(Fault::limit,
                  fmt::format("training needs about {}, and the memory limit is {}",
                              format_bytes(bytes), format_bytes(control_.limits.memory)));
    }
    const Evaluator untrained(start_);
    Validation& validation = result_.validation;
    do {
      validate(untrained, validation.untrained);
    } while (validation.untrained.size() < Validation::kMostBoards && used() < kValidationShare);
    Trainer trainer(start_, random_(), control_.limits);
    try {
      train(trainer, games, 1 - (kValidationMargin * used()));
    } catch (const Error& error) {
      if (error.fault() != Fault::stopped) throw;
    }
    if (result_.games == 0) throw Error(Fault::stopped, "the limits leave no room to train");
    result_.model = trainer.model();
    const Evaluator trained(result_.model);
    while (validation.trained.size() < validation.untrained.size())
      validate(trained, validation.trained);
    calibrate(trained);
    return std::move(result_);
  }

 private:
  static constexpr std::size_t kValidationBatch = 8;
  // The share of the limits that validating the formula may use.
  static constexpr double kValidationShare = 0.04;
  // Validating the model may cost this many times as much.
  static constexpr double kValidationMargin = 4;

  /// Returns the share of the time limit or of the node limit that is used up, whichever is
  /// greater.
  [[nodiscard]] double used() const {
    const Limits& limits = control_.limits;
    const double nodes =
        static_cast<double>(result_.expanded) / (static_cast<double>(limits.nodes) + 1);
    if (limits.deadline == Limits{}.deadline) return nodes;
    const double elapsed = seconds_since(begun_);
    return std::max(nodes, elapsed / std::max(elapsed + seconds_until(limits.deadline), elapsed));
  }

  /// Returns a Control that stops once the share `end` of the limits is used up.
  [[nodiscard]] Control control_until(double end) const {
    Control control = control_;
    Limits& limits = control.limits;
    limits.nodes -= static_cast<std::uint64_t>((1 - end) * static_cast<double>(limits.nodes));
    limits.nodes -= std::min(limits.nodes, result_.expanded);
    if (limits.deadline != Limits{}.deadline) {
      limits.deadline -=
          std::chrono::duration_cast<Clock::duration>((1 - end) * (limits.deadline - begun_));
    }
    return control;
  }

  void report(std::string task, double share) const {
    if (control_.on_progress) control_.on_progress({std::move(task), share, result_.expanded});
  }

  void validate(const Evaluator& evaluator, std::vector<int>& lengths) {
    const std::vector<Episode> episodes = run_episodes(
        evaluator, {kValidationBatch, validation_seed_ + lengths.size(), Validation::kWidth, 1},
        control_until(1));
    for (const Episode& episode : episodes) {
      lengths.push_back(episode.solved ? episode.length : Validation::kFailed);
      result_.expanded += episode.expanded;
    }
    const auto solved = std::ranges::find_if(episodes, &Episode::solved);
    if (solved != episodes.end()) samples_.push_back(*solved);
    report("check on fresh boards", static_cast<double>(lengths.size()) / Validation::kMostBoards);
  }

  /// Ends after `games` episodes, or once the share `end` of the limits is used up.
  void train(Trainer& trainer, std::uint64_t games, double end) {
    const double begin = used();
    while (result_.games < games && used() < end) {
      const double progress =
          std::max(static_cast<double>(result_.games) / static_cast<double>(games),
                   (used() - begin) / (end - begin));
      const std::size_t count =
          std::min<std::uint64_t>(Trainer::kEpisodesPerRound, games - result_.games);
      int solved = 0;
      double moves = 0;
      for (const Episode& episode : trainer.round(count, progress, control_until(end))) {
        result_.expanded += episode.expanded;
        solved += episode.solved ? 1 : 0;
        moves += episode.length;
      }
      result_.games += count;
      report(fmt::format("{} games, the last of {:.0f} moves", result_.games,
                         moves / std::max(solved, 1)),
             progress);
    }
  }

  /// Sets `score_per_move` so that, along some solution paths, the estimates sum to the moves that
  /// remained.
  void calibrate(const Evaluator& evaluator) {
    const std::size_t example = 2 * std::size_t(evaluator.features().cells());
    double scores = 0;
    double moves = 0;
    for (const Episode& episode : samples_) {
      for (std::size_t at = 0; at < episode.examples.size(); at += example) {
        scores += evaluator.score(&episode.examples[at]) - evaluator.goal_score();
        moves += episode.length - 1 - static_cast<int>(at / example);
      }
    }
    if (moves > 0)
      result_.model.score_per_move = static_cast<int>(std::clamp(scores / moves, 1.0, 1e6));
  }

  const Control& control_;
  Clock::time_point begun_ = Clock::now();
  Model start_;
  std::mt19937_64 random_;
  std::uint64_t validation_seed_;
  std::vector<Episode> samples_;
  TrainingResult result_;
};

}  // namespace

bool Validation::passed() const {
  std::int64_t saved = 0;
  for (std::size_t i = 0; i < trained.size(); ++i) {
    if (untrained[i] != kFailed && trained[i] != kFailed) {
      saved += untrained[i] - trained[i];
    } else if (untrained[i] != trained[i]) {
      saved += untrained[i] == kFailed ? trained[i] : -untrained[i];
    }
  }
  return saved >= 0 && std::ranges::any_of(trained, [](int length) { return length != kFailed; });
}

TrainingResult learn(const tiles::Puzzle& puzzle, std::uint64_t games, std::uint64_t seed,
                     const Control& control) {
  return TrainingRun(puzzle, seed, control).run(games);
}

}  // namespace loyd::training
