#include "pdb/rules/state_index.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

namespace loyd::rules {

/// Makes the nodes depth-first, and each only once.
class StateIndex::Builder {
 public:
  /// How often each value remains in the current component.
  using Supply = std::vector<std::uint16_t>;
  struct Node {
    std::uint32_t first_edge = 0;
    std::uint32_t states = 0;
  };

  Builder(StateIndex& index, const AbstractStates& states)
      : index_(index),
        nodes_(index.levels_.size()),
        first_supply_(states.domain_sizes.size()),
        is_conserved_(states.domain_sizes.size()) {
    for (const Component& component : states.components) {
      if (!component.is_conserved) continue;
      Supply& supply = first_supply_[component.variables.front()];
      supply.resize(states.domain_sizes[component.variables.front()]);
      for (const std::uint16_t v : component.variables) {
        ++supply[states.invariant[v]];
        is_conserved_[v] = true;
      }
    }
  }

  Node node_for(std::size_t depth, const Supply& supply) {
    if (depth == nodes_.size()) return {0, 1};
    if (const auto known = nodes_[depth].find(supply); known != nodes_[depth].end()) {
      return known->second;
    }
    const Level& level = index_.levels_[depth];
    Node node{static_cast<std::uint32_t>(index_.edges_.size()), 0};
    index_.edges_.resize(index_.edges_.size() + level.byte_of_edge.size());
    Supply left;
    for (std::size_t edge = node.first_edge; const std::uint8_t byte : level.byte_of_edge) {
      left = supply;
      const Node child = take(level, byte, left) ? node_for(depth + 1, left) : Node{};
      index_.edges_[edge++] = {node.states, child.first_edge};
      node.states += child.states;
    }
    return nodes_[depth][supply] = node;
  }

 private:
  /// Returns false if the supply lacks a value of the byte.
  bool take(const Level& level, std::uint8_t byte, Supply& supply) const {
    for (const Variable& variable : level.variables) {
      if (!is_conserved_[variable.number]) continue;
      if (const Supply& first = first_supply_[variable.number]; !first.empty()) supply = first;
      if (supply[variable.field.in_byte(byte)]-- == 0) return false;
    }
    return true;
  }

  StateIndex& index_;
  std::vector<std::map<Supply, Node>> nodes_;  // By level.
  std::vector<Supply> first_supply_;           // For the first variable of a conserved component.
  std::vector<bool> is_conserved_;
};

StateIndex::StateIndex(const Layout& layout, const AbstractStates& states) {
  for (const Component& component : states.components) {
    for (const std::uint16_t v : component.variables) {
      const Variable variable{v, layout[v], states.domain_sizes[v]};
      if (variable.values == 1) continue;
      if (levels_.empty() || levels_.back().variables[0].field.byte() != variable.field.byte()) {
        levels_.push_back({{}, {0}});
      }
      Level& level = levels_.back();
      level.variables.push_back(variable);
      for (const std::uint8_t byte : std::exchange(level.byte_of_edge, {})) {
        for (std::size_t value = 0; value < variable.values; ++value) {
          level.byte_of_edge.push_back(byte | (value << (variable.field.shift % 8)));
        }
      }
    }
  }
  size_ = Builder(*this, states).node_for(0, {}).states;
  edges_.shrink_to_fit();
  own_view_ = view(identity_abstraction({states.domain_sizes, {}, {}, {}}).maps);
}

std::size_t StateIndex::bytes() const {
  return (edges_.size() * sizeof(Edge)) + (2 * levels_.size() * sizeof(Step));
}

StateIndex::View StateIndex::view(const std::vector<std::vector<Value>>& maps) const {
  View steps;
  for (const Level& level : levels_) {
    Step& step = steps.emplace_back();
    step.byte = level.variables.front().field.byte();
    for (std::size_t byte = 0; byte < step.edge.size(); ++byte) {
      for (const Variable& variable : level.variables) {
        const std::vector<Value>& map = maps[variable.number];
        const Value value = variable.field.in_byte(byte);
        step.edge[byte] =
            (step.edge[byte] * variable.values) + (value < map.size() ? map[value] : 0);
      }
    }
  }
  return steps;
}

StateIndex::Cursor::Cursor(const StateIndex& index)
    : index_(index), path_(index.levels_.size() + 1) {
  path_.front().states = index.size();
}

void StateIndex::Cursor::seek(std::uint32_t rank, std::uint8_t* state) {
  std::size_t depth = path_.size() - 1;
  while (rank - path_[depth].first_rank >= path_[depth].states) --depth;
  for (; depth + 1 < path_.size(); ++depth) {
    const Level& level = path_[depth];
    const std::vector<std::uint8_t>& bytes = index_.levels_[depth].byte_of_edge;
    const Edge* const edges = &index_.edges_[level.node];
    // This binary search has no branch. It finds the last edge that starts at or before the rank.
    const std::uint32_t offset = rank - level.first_rank;
    std::size_t edge = 0;
    for (std::size_t count = bytes.size(); count > 1; count -= count / 2) {
      edge += edges[edge + (count / 2)].states_before <= offset ? count / 2 : 0;
    }
    const std::uint32_t end =
        edge + 1 < bytes.size() ? edges[edge + 1].states_before : level.states;
    state[index_.own_view_[depth].byte] = bytes[edge];
    path_[depth + 1] = {edges[edge].node, level.first_rank + edges[edge].states_before,
                        end - edges[edge].states_before};
  }
}

}  // namespace loyd::rules
