#include "heuristics/partial/partial_search.hpp"

#include "engine/search/ida/resumable_driver.hpp"
#include "heuristics/partial/partial_kernel.hpp"

namespace loyd::partial {
namespace {

template <class K>
class IdaSearch final : public ida::ResumableDriver<K> {
 public:
  IdaSearch(const K& kernel, const ida::SearchOptions& options, const Control& control)
      : ida::ResumableDriver<K>(kernel, kernel.root(), options,
                                {.initial = 512, .maximum = 65536, .expansions_per_node = 128},
                                control) {}

 private:
  [[nodiscard]] ida::MovePath solution_path(const K::Node& goal) const override {
    return this->kernel_.encode(goal);
  }
};

}  // namespace

/// A search that collects solutions keeps ties, so that it also finds the solution that sorts
/// first.
std::unique_ptr<ida::Search> make_search(const Heuristic& heuristic, const State& start,
                                         const ida::SearchOptions& options,
                                         const Control& control) {
  return with_kernel(heuristic, start, /*keeps_ties=*/options.counter != nullptr,
                     [&]<class K>(const K& kernel) -> std::unique_ptr<ida::Search> {
                       return std::make_unique<IdaSearch<K>>(kernel, options, control);
                     });
}

}  // namespace loyd::partial
