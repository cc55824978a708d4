#include <algorithm>
#include <cassert>

#include "engine/domains/tiles/mtm/mtm_kernel.hpp"
#include "engine/search/ida/resumable_driver.hpp"
#include "tools/solver/heuristic/search_tables.hpp"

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

std::unique_ptr<ida::Search> MtmTables::start(const tiles::TileAtCell& board,
                                              const ida::SearchOptions& options,
                                              const Control& control,
                                              const tiles::Automaton& automaton) const {
  assert(!std::ranges::is_sorted(board));
  return std::make_unique<MtmIdaSearch>(tiles::MtmKernel(puzzle_, heuristic_, automaton, board),
                                        options, control);
}

std::uint64_t MtmTables::digest() const {
  std::uint64_t sum = automaton_->checksum();
  for (const auto& table : heuristic_.tables()) sum += table->bits.checksum();
  return sum;
}

}  // namespace loyd::solver
