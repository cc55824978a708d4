// Internal. A Search over any domain with integer costs, and any heuristic.
#pragma once

#include <memory>
#include <type_traits>
#include <utility>

#include "engine/search/cost.hpp"
#include "engine/search/ida/generic_kernel.hpp"
#include "engine/search/ida/resumable_driver.hpp"

namespace loyd::ida {

/// What a GenericKernel refers to. `H` may be a reference to a heuristic that lives elsewhere.
template <Domain D, class H>
struct GenericProblem {
  D domain;
  H heuristic;

  GenericProblem(D its_domain, const auto& make_heuristic)
      : domain(std::move(its_domain)), heuristic(make_heuristic(domain)) {}
};

template <Domain D, class H>
class GenericSearch final : GenericProblem<D, H>,
                            public ResumableDriver<GenericKernel<D, std::remove_cvref_t<H>>> {
 public:
  GenericSearch(D its_domain, const auto& make_heuristic, const D::State& start,
                const SearchOptions& options, const Control& control, const Tracer<D>& trace)
      : GenericProblem<D, H>(std::move(its_domain), make_heuristic),
        Base(K(domain, heuristic, start, trace), K(domain, heuristic, start).root(), options,
             FrontierSize{}, control),
        start_(start) {}

  [[nodiscard]] SearchResult result() const override {
    SearchResult result = Base::result();
    const auto& goal = this->goal();
    Result<typename D::Move, int> with_moves;
    if (goal) {
      with_moves.status = result.status;
      with_moves.path = goal->path;
      with_moves.cost = result.cost = result.lower_bound = goal->position.cost;
    }
    if (!heuristic.admissible(domain) || find_overestimate(domain, heuristic, start_, with_moves)) {
      withdraw_proof(result);
    }
    return result;
  }

 private:
  using K = GenericKernel<D, std::remove_cvref_t<H>>;
  using Base = ResumableDriver<K>;
  using GenericProblem<D, H>::domain;
  using GenericProblem<D, H>::heuristic;

  [[nodiscard]] MovePath solution_path(const K::Node& goal) const override {
    return this->kernel_.encode(goal);
  }

  D::State start_;
};

/// The search owns `domain`, and calls `make_heuristic` once with its own copy. `control` must
/// outlive the search, and must have one thread if `trace` is set.
template <Domain D, class MakeHeuristic>
[[nodiscard]] std::unique_ptr<Search> make_generic_search(
    D domain, const MakeHeuristic& make_heuristic, const typename D::State& start,
    const SearchOptions& options, const Control& control, const Tracer<D>& trace = {}) {
  using H = std::invoke_result_t<MakeHeuristic, const D&>;
  return std::make_unique<GenericSearch<D, H>>(std::move(domain), make_heuristic, start, options,
                                               control, trace);
}

}  // namespace loyd::ida
