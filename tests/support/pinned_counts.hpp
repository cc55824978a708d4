// Node counts of IDA* on one thread.
#pragma once

#include <nlohmann/json.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace loyd::test {

/// The bound, the nodes expanded and the nodes generated, for each iteration.
using IterationCounts = std::vector<std::array<std::uint64_t, 3>>;

inline IterationCounts iteration_counts(const nlohmann::json& record) {
  IterationCounts counts;
  for (const nlohmann::json& iteration : record.at("iterations")) {
    counts.push_back({iteration.at("bound").get<std::uint64_t>(),
                      iteration.at("expanded").get<std::uint64_t>(),
                      iteration.at("generated").get<std::uint64_t>()});
  }
  return counts;
}

/// Board 50 of Korf and Felner (2002), for the goal blank-first.
inline constexpr const char* kKorfFelnerFiftieth =
    "23 1 12 6 16/2 20 10 21 18/14 13 17 19 22/0 15 24 3 7/4 8 5 9 11";
/// With pdb:small. The search turns round before bound 101, and then selects PDBs again.
inline const IterationCounts kKorfFelnerFiftiethCounts{
    {91, 2, 5},           {93, 72, 155},           {95, 784, 1603},         {97, 11005, 22441},
    {99, 149006, 302955}, {101, 2573231, 5354744}, {103, 5953236, 12498562}};

/// For the goal blank-first.
inline constexpr const char* kSixByTwo = "1 7 2 11 10 9/0 3 6 4 5 8";
/// In the multi-tile metric, with slide-bound.
inline const IterationCounts kSixByTwoCounts{
    {13, 1, 6},          {14, 137, 310},    {15, 453, 1086},    {16, 755, 1392},
    {17, 1450, 3483},    {18, 5894, 13487}, {19, 15645, 36398}, {20, 25616, 49281},
    {21, 49397, 117914}, {22, 12130, 28425}};

}  // namespace loyd::test
