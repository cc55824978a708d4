// Internal, exported. An algorithm together with its settings.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/search/algorithm_registry.hpp"

namespace loyd {

/// The open list of A*, weighted A*, greedy and uniform-cost search.
enum class Queue : std::uint8_t {
  automatic,  ///< Buckets where moves cost 1 and priorities are small integers, else the heap.
  heap,       ///< A binary heap with decrease-key.
  buckets,    ///< A stack for each f and h. Costs and the weight must be integers.
};

struct BestFirstOptions {
  Queue queue = Queue::automatic;
  /// A* and weighted A* expand a state again when they find a cheaper path to it. That keeps their
  /// promises under a heuristic that is admissible but not consistent.
  bool reopen = true;
  /// A* raises a child's estimate to its parent's, less the cost of the move (Mero, 1984).
  bool pathmax = true;
  /// Tree search keeps no table of states, and prunes only paths that contain a cycle.
  bool tree = false;

  bool operator==(const BestFirstOptions&) const = default;
};

struct Method {
  Algorithm algorithm = Algorithm::astar;
  double weight = 2;                  ///< For wastar. It is from 1 to a million.
  std::size_t max_nodes = 1'000'000;  ///< For smastar. It is at least 1.
  BestFirstOptions options = {};
  /// For beam. It is at least 1. Without a width, the beam is as wide as the limits allow.
  std::optional<std::size_t> width = {};

  /// Throws Fault::input if a setting is out of range.
  void check() const;
};

/// Why a beam search whose result is `too_narrow` has no solution.
[[nodiscard]] inline std::string_view too_narrow_reason(const Method& method) {
  return method.width ? "the beam dropped every way to the goal; raise --width"
                      : "no beam that the limits allow found a way to the goal; raise them";
}

/// "auto, idastar, astar" and so on, for help and error messages.
[[nodiscard]] std::string algorithm_choices();

/// The method that a user's words ask for; "auto" means `automatic`. Throws Fault::input for an
/// unknown name, and for a setting that is out of range or that the algorithm would ignore.
[[nodiscard]] Method choose_method(std::string_view name, Algorithm automatic,
                                   std::optional<double> weight,
                                   std::optional<std::size_t> max_nodes,
                                   const BestFirstOptions& options,
                                   std::optional<std::size_t> width = {});

}  // namespace loyd
