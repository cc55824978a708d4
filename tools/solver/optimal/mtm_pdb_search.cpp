#include "tools/solver/optimal/mtm_pdb_search.hpp"

#include <algorithm>
#include <utility>

#include "engine/domains/tiles/mtm/mtm_kernel.hpp"
#include "engine/search/ida/resumable_driver.hpp"

namespace loyd::solver {
namespace {

class MtmIdaSearch final : public ida::ResumableDriver<tiles::MtmKernel<pdb::MtmPdbHeuristic>> {
 public:
  MtmIdaSearch(const tiles::MtmKernel<pdb::MtmPdbHeuristic>& kernel,
               const ida::SearchOptions& options, const Control& control)
      : ResumableDriver(kernel, kernel.root(), options,
                        {.initial = 1024, .maximum = 65536, .expansions_per_node = 64}, control) {}

 private:
  [[nodiscard]] tiles::BlankPath solution_path(const Node& goal) const override {
    return kernel_.blank_path(goal);
  }
};

}  // namespace

MtmPdbSearch::MtmPdbSearch(const tiles::Puzzle& puzzle, pdb::MtmPdbList tables,
                           std::shared_ptr<const tiles::Automaton> automaton, Isa isa)
    : puzzle_(puzzle),
      heuristic_(puzzle, std::move(tables), isa),
      automaton_(std::move(automaton)) {}

Result<tiles::TileMove, int> MtmPdbSearch::solve(const tiles::TileAtCell& board, int proved,
                                                 const Control& control) const {
  if (std::ranges::is_sorted(board)) {
    return {.status = Status::optimal, .path = {}, .counters = {}, .iterations = {{0, {}}}};
  }
  return tiles::with_tile_moves(puzzle_, board, start(board, {proved}, control)->run());
}

std::unique_ptr<ida::Search> MtmPdbSearch::start(const tiles::TileAtCell& board,
                                                 const ida::SearchOptions& options,
                                                 const Control& control,
                                                 const tiles::Automaton* automaton) const {
  const tiles::Automaton& pruning = automaton != nullptr ? *automaton : *automaton_;
  return std::make_unique<MtmIdaSearch>(tiles::MtmKernel(puzzle_, heuristic_, pruning, board),
                                        options, control);
}

std::uint64_t MtmPdbSearch::digest() const {
  std::uint64_t sum = automaton_->checksum();
  for (const auto& table : heuristic_.tables()) sum += table->bits.checksum();
  return sum;
}

}  // namespace loyd::solver
