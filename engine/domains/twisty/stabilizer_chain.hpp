// Internal. The order, the members and uniformly random elements of a permutation group.
#pragma once

#include <cstddef>
#include <vector>

#include "engine/base/limit_checker.hpp"
#include "engine/base/random.hpp"
#include "engine/domains/twisty/permutation.hpp"

namespace loyd::twisty {

/// A chain takes seconds to make for this many points, and the time grows as their cube.
inline constexpr std::size_t kMaxChainPoints = 640;

/// The deterministic Schreier-Sims algorithm, in the form of Knuth (1991). Each level fixes one
/// more point, and each element of the group is one product of a coset representative from every
/// level.
class StabilizerChain {
 public:
  /// Throws Fault::stopped at a limit.
  StabilizerChain(std::size_t points, const std::vector<Permutation>& generators,
                  const Limits& limits = {});

  [[nodiscard]] double order() const;
  [[nodiscard]] bool contains(const Permutation& element) const { return sifts(element, 0); }
  [[nodiscard]] Permutation random_element(Random& random) const;
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Level {
    Point base = 0;
    std::vector<Permutation> generators = {};
    std::vector<Point> orbit = {};
    /// For each point of the orbit, an element that maps that point to the base. The other entries
    /// are empty.
    std::vector<Permutation> to_base = {};
  };

  /// Whether the element is in the group of a level.
  [[nodiscard]] bool sifts(Permutation element, std::size_t level) const;
  void add_generator(const Permutation& generator, std::size_t level, LimitChecker& checker);

  Permutation identity_;
  std::vector<Level> levels_;
};

}  // namespace loyd::twisty
