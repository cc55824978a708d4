// Internal, exported. Watching a search, one expansion at a time.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

namespace loyd {

/// How much of the open list an expansion shows.
inline constexpr std::size_t kTracedOpen = 20;

template <class State, class Cost>
struct TracedNode {
  State state;
  Cost g{};
  Cost h{};
  double f = 0;  ///< What the algorithm orders nodes by; g where it orders them by age.
};

/// A node that has just been expanded, and what waits after it.
template <class State, class Cost>
struct Expansion {
  TracedNode<State, Cost> node;
  std::vector<TracedNode<State, Cost>> open;  ///< The first kTracedOpen, the next to go first.
  std::size_t open_size = 0;
  std::optional<Cost> bound;  ///< Of the iteration, in iterative deepening.

  /// The same in other types. `convert(state)` gives each new state.
  template <class NewState, class NewCost, class Convert>
  [[nodiscard]] Expansion<NewState, NewCost> as(Convert convert) const {
    const auto converted = [&](const TracedNode<State, Cost>& old) {
      return TracedNode<NewState, NewCost>{NewState(convert(old.state)),
                                           static_cast<NewCost>(old.g), static_cast<NewCost>(old.h),
                                           old.f};
    };
    Expansion<NewState, NewCost> out{converted(node), {}, open_size, bound};
    for (const auto& waiting : open) out.open.push_back(converted(waiting));
    return out;
  }
};

/// A search that is given a tracer runs on the caller's thread alone.
template <class D>
using Tracer = std::function<void(const Expansion<typename D::State, typename D::Cost>&)>;

}  // namespace loyd
