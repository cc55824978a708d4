// Internal. Numbers abstract states without gaps, in lexicographic order.
//
// The index is a decision diagram that reads a packed state one byte at a time. A node stands for
// the values that the current component has left, and an edge holds the number of states that come
// before it. A state's rank is the sum along its path. One mechanism thus ranks permutations,
// arrangements with repeated values, independent variables and any product of those.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/domains/rules/layout.hpp"
#include "pdb/rules/abstract_space.hpp"

namespace loyd::rules {

inline constexpr double kMaxTableEntries = UINT32_MAX;

class StateIndex {
 public:
  /// How one byte of a state chooses among the edges of a node.
  struct Step {
    std::uint8_t byte = 0;
    std::array<std::uint8_t, 256> edge{};
  };
  /// The steps for the states of one space.
  using View = std::vector<Step>;

  /// There must be at most kMaxTableEntries states.
  StateIndex(const Layout& layout, const AbstractStates& states);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t bytes() const;

  /// The view for the states whose values these maps turn into abstract values.
  [[nodiscard]] View view(const std::vector<std::vector<Value>>& maps) const;
  /// The view for the abstract states themselves.
  [[nodiscard]] const View& own_view() const { return own_view_; }

  /// The state must have the invariant for which the index was made.
  [[nodiscard, gnu::always_inline]] std::uint32_t rank(std::span<const Step> view,
                                                       const std::uint8_t* state) const {
    std::uint32_t sum = 0;
    std::uint32_t node = 0;
    for (const Step& step : view) {
      const Edge edge = edges_[node + step.edge[state[step.byte]]];
      sum += edge.states_before;
      node = edge.node;
    }
    return sum;
  }

  /// Turns ranks into abstract states. It keeps the path of the last rank, so it is quickest for
  /// ranks that lie close together.
  class Cursor {
   public:
    explicit Cursor(const StateIndex& index);
    /// `state` must hold the result of the last call, or zeros at first.
    void seek(std::uint32_t rank, std::uint8_t* state);

   private:
    struct Level {
      std::uint32_t node = 0;
      std::uint32_t first_rank = 0;
      std::uint32_t states = 0;
    };

    const StateIndex& index_;
    std::vector<Level> path_;
  };

 private:
  struct Edge {
    std::uint32_t states_before = 0;
    std::uint32_t node = 0;  ///< A node is named by the index of its first edge.
  };
  struct Variable {
    std::uint16_t number = 0;
    Field field;
    std::uint16_t values = 0;
  };
  /// The variables of one byte. The first is the most significant in the number of an edge.
  struct Level {
    std::vector<Variable> variables;
    std::vector<std::uint8_t> byte_of_edge;
  };
  class Builder;

  std::vector<Level> levels_;
  std::vector<Edge> edges_;
  View own_view_;
  std::size_t size_ = 1;
};

}  // namespace loyd::rules
