// loyd_ranks: records the work units of a 24-puzzle's search, and simulates many ranks on them.
#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <array>
#include <exception>
#include <string>
#include <utility>
#include <vector>

#include "engine/base/error.hpp"
#include "simulation.hpp"
#include "tools/io/boards/board_reader.hpp"
#include "tools/solver/heuristic/pdb_loader.hpp"

namespace loyd {
namespace {

/// The share of an iteration that its largest unit holds.
double largest_share(const Recording& recording) {
  std::vector<std::uint64_t> whole(recording.size.begin(), recording.size.end());
  for (std::size_t piece = whole.size(); piece-- > 0;) {
    for (auto next = recording.child[piece]; next != 0; next = recording.sibling[next]) {
      whole[piece] += whole[next];
    }
  }
  return static_cast<double>(std::ranges::max(whole)) / static_cast<double>(recording.expanded);
}

/// Adds up the simulated time of a search, and prints it an iteration at a time.
class SimulatedTime {
 public:
  SimulatedTime(std::vector<int> ranks, const SimulatedCosts& costs)
      : ranks_(std::move(ranks)), seconds_(ranks_.size()), costs_(costs) {}

  void add(const Recording& recording, std::uint64_t scale) {
    const double work =
        static_cast<double>(recording.serial + (recording.expanded * scale)) * costs_.node;
    work_ += work;
    for (std::size_t i = 0; i < ranks_.size(); ++i) {
      const double seconds = simulate_ranks(recording, ranks_[i], scale, costs_);
      seconds_[i] += seconds;
      fmt::print(
          "  {} simulated ranks: {:.1f}% efficient; so far {:.1f}%, {:.0f} s of work in {:.2f} s\n",
          ranks_[i], 100 * work / ranks_[i] / seconds, 100 * work_ / ranks_[i] / seconds_[i], work_,
          seconds_[i]);
    }
    std::fflush(stdout);
  }

 private:
  std::vector<int> ranks_;
  std::vector<double> seconds_;
  SimulatedCosts costs_;
  double work_ = 0;
};

void record_and_simulate(const Board& board, const Goal& goal, std::uint64_t nodes, int further,
                         SimulatedTime simulated_time) {
  const tiles::Relabelling labels(goal.board(board.size()));
  if (board.size() != Size{5, 5} || !board.can_reach(labels.goal())) {
    throw Error(Fault::input, "give a 5x5 board that can reach the goal");
  }
  pdb::TableCache cache(pdb::default_table_folder());
  const solver::PdbSpec spec =
      solver::pdb_spec(pdb::preset_catalogue(pdb::Preset::standard, labels.puzzle()));
  const auto tables = solver::load_pdbs(cache, labels.puzzle(), spec, {}).stm;

  std::uint64_t before = 1;
  const auto show = [&](const Recording& recording) {
    if (recording.units.empty()) return;
    fmt::print("bound {}, recorded: {} nodes in {} units, the largest with {:.2f}%\n",
               recording.bound, recording.expanded, recording.units.size(),
               100 * largest_share(recording));
    simulated_time.add(recording, 1);
    const std::uint64_t growth = recording.expanded / std::exchange(before, recording.expanded);
    std::uint64_t scale = 1;
    for (int step = 1; recording.expanded >= nodes && step <= further; ++step) {
      scale *= growth;
      fmt::print("bound {}, extrapolated: every size times {}\n", recording.bound + (2 * step),
                 scale);
      simulated_time.add(recording, scale);
    }
  };
  record_search(labels.puzzle(), *tables, *tables->automaton(), labels.relabel(board), nodes, show);
}

}  // namespace
}  // namespace loyd

int main(int argc, char** argv) try {
  CLI::App app("Simulates loyd-mpi on many ranks, from the work units of a real search");
  std::string board;
  std::string goal = "blank-last";
  double nodes = 1e9;
  double nanoseconds = 0;
  std::vector<int> ranks{64, 1024};
  int further = 0;
  app.add_option("board", board, "A hard 24-puzzle")->required();
  app.add_option("--goal", goal)->check(CLI::IsMember({"blank-last", "blank-first", "snail"}));
  app.add_option("--nodes", nodes, "Stop after an iteration of this many")
      ->check(CLI::Range(1.0, 1e11));
  app.add_option("--node-time", nanoseconds, "Nanoseconds an expansion")
      ->required()
      ->check(CLI::PositiveNumber);
  app.add_option("--ranks", ranks)->delimiter(',')->check(CLI::Range(1, 1 << 20));
  app.add_option("--further", further, "Iterations to add by scaling up the last")
      ->check(CLI::Range(0, 4));
  CLI11_PARSE(app, argc, argv);
  loyd::record_and_simulate(loyd::io::parse_board(board), *loyd::Goal::named(goal),
                            static_cast<std::uint64_t>(nodes), further,
                            {ranks, {.node = nanoseconds * 1e-9}});
} catch (const std::exception& error) {
  std::fprintf(stderr, "loyd_ranks: %s\n", error.what());
  return 2;
}
