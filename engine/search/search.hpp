// Internal, exported. Any of the algorithms, chosen at run time.
#pragma once

#include <stdexcept>

#include "engine/search/beam.hpp"
#include "engine/search/best_first/best_first_search.hpp"
#include "engine/search/idastar.hpp"
#include "engine/search/iddfs.hpp"
#include "engine/search/method.hpp"
#include "engine/search/smastar.hpp"

namespace loyd {

/// The one place that turns an `Algorithm` into a call. Each algorithm is compiled again for each
/// domain and heuristic, so a caller with many of those can name algorithms that it never asks for.
template <Algorithm... Omitted, Domain D, Heuristic<D> H>
Result<typename D::Move, typename D::Cost> search_without(const D& domain, const H& heuristic,
                                                          const typename D::State& start,
                                                          const Method& method,
                                                          const Control& control,
                                                          const Tracer<D>& trace) {
  switch (method.algorithm) {
    case Algorithm::idastar:
      if constexpr (((Omitted != Algorithm::idastar) && ...)) {
        return idastar(domain, heuristic, start, control, trace);
      }
      break;
    case Algorithm::iddfs:
      if constexpr (((Omitted != Algorithm::iddfs) && ...)) {
        return iddfs(domain, start, control, trace);
      }
      break;
    case Algorithm::smastar:
      if constexpr (((Omitted != Algorithm::smastar) && ...)) {
        return smastar(domain, heuristic, start, method.max_nodes, control, trace);
      }
      break;
    case Algorithm::beam:
      if constexpr (((Omitted != Algorithm::beam) && ...)) {
        return beam(domain, heuristic, start, method.width, control, trace);
      }
      break;
    default:
      return best_first::best_first_search(domain, heuristic, start, method, control, trace);
  }
  throw std::logic_error("internal fault: the algorithm was omitted for this domain");
}

/// An algorithm that uses no heuristic ignores `heuristic`. Throws Fault::input for a method that
/// does not fit the domain.
template <Domain D, Heuristic<D> H>
Result<typename D::Move, typename D::Cost> search(const D& domain, const H& heuristic,
                                                  const typename D::State& start,
                                                  const Method& method, const Control& control = {},
                                                  const Tracer<D>& trace = {}) {
  return search_without<>(domain, heuristic, start, method, control, trace);
}

}  // namespace loyd
