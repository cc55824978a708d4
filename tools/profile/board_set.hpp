// Internal. The boards that a profile runs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tools/solver/solver.hpp"

namespace loyd::profile {

inline constexpr std::size_t kMaxProfileBoards = 1'000'000;

struct ProfileBoard {
  std::string id;
  Board board;  ///< It can reach the goal.
  Goal goal;
  std::optional<int> distance;  ///< Set once it is proved.

  /// Boards of one kind use the same tables.
  [[nodiscard]] std::string kind() const { return board.size().to_string() + goal.to_string(); }
};

struct BoardSet {
  std::string name;
  std::vector<ProfileBoard> boards;

  /// The same for the same boards and goals, whatever their order and their ids.
  [[nodiscard]] std::string digest() const;
};

/// Reads items such as "12", "2..24" and "2..24:2", the last with a step. The distances come back
/// in order, each once. Throws Fault::input.
[[nodiscard]] std::vector<int> parse_distances(std::span<const std::string> items);

struct SeededSet {
  Size size;
  std::size_t count = 0;       ///< At each distance.
  std::vector<int> distances;  ///< None means uniformly random boards.
  std::uint64_t seed = 0;

  /// At each distance, the boards that a Scrambler with this seed gives. Throws as Scrambler does.
  [[nodiscard]] BoardSet generate(const SolveOptions& options, const Resources& resources) const;
};

}  // namespace loyd::profile
