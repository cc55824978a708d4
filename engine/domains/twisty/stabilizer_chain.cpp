#include "engine/domains/twisty/stabilizer_chain.hpp"

#include <algorithm>
#include <utility>

namespace loyd::twisty {

StabilizerChain::StabilizerChain(std::size_t points, const std::vector<Permutation>& generators,
                                 const Limits& limits)
    : identity_(identity(points)) {
  levels_.reserve(points);  // `add_generator` holds a reference to a level while it adds others.
  LimitChecker checker(limits);
  for (const Permutation& generator : generators) add_generator(generator, 0, checker);
}

bool StabilizerChain::sifts(Permutation element, std::size_t level) const {
  for (; level < levels_.size(); ++level) {
    const Point image = element[levels_[level].base];
    if (image == levels_[level].base) continue;
    const Permutation& to_base = levels_[level].to_base[image];
    if (to_base.empty()) return false;
    for (Point& point : element) point = to_base[point];
  }
  return element == identity_;
}

void StabilizerChain::add_generator(const Permutation& generator, std::size_t level,
                                    LimitChecker& checker) {
  checker.spend(identity_.size() * (1 + levels_.size() - level) / 8);
  if (sifts(generator, level)) return;
  if (level == levels_.size()) {
    const Point base = *std::ranges::mismatch(identity_, generator).in1;
    levels_.push_back({.base = base, .orbit = {base}});
    levels_.back().to_base.resize(identity_.size());
    levels_.back().to_base[base] = identity_;
  }
  Level& own = levels_[level];
  own.generators.push_back(generator);
  // Each generator is combined once with each point of the orbit. The product either reaches a new
  // point, or gives a Schreier generator of the next level.
  const std::size_t known = own.orbit.size();
  for (std::size_t i = 0; i < own.orbit.size(); ++i) {
    const Permutation from_base = inverse(own.to_base[own.orbit[i]]);
    const std::size_t count = own.generators.size();
    for (std::size_t g = i < known ? count - 1 : 0; g < count; ++g) {
      const Permutation product = permuted(own.generators[g], from_base);
      const Point image = product[own.base];
      if (own.to_base[image].empty()) {
        own.to_base[image] = inverse(product);
        own.orbit.push_back(image);
      } else {
        add_generator(permuted(own.to_base[image], product), level + 1, checker);
      }
    }
  }
}

double StabilizerChain::order() const {
  double order = 1;
  for (const Level& level : levels_) order *= static_cast<double>(level.orbit.size());
  return order;
}

Permutation StabilizerChain::random_element(Random& random) const {
  Permutation element = identity_;
  for (const Level& level : levels_) {
    element = permuted(level.to_base[level.orbit[random.below(level.orbit.size())]], element);
  }
  return element;
}

std::size_t StabilizerChain::bytes() const {
  std::size_t bytes_per_point = 0;
  for (const Level& level : levels_) {
    bytes_per_point +=
        sizeof(Permutation) + (sizeof(Point) * (level.orbit.size() + level.generators.size()));
  }
  return bytes_per_point * identity_.size();
}

}  // namespace loyd::twisty
