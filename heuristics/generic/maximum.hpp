// Internal, exported. The greater of two heuristics.
#pragma once

#include <algorithm>
#include <type_traits>

namespace loyd {

/// The maximum is admissible or consistent if both heuristics are. They must outlive it.
template <class A, class B>
class Maximum {
 public:
  struct Value {
    A::Value first;
    B::Value second;
  };

  Maximum(const A& first, const B& second) : first_(first), second_(second) {}

  [[nodiscard]] Value evaluate(const auto& state) const {
    return {first_.evaluate(state), second_.evaluate(state)};
  }
  [[nodiscard]] Value update(const Value& parent, const auto& child, const auto& move) const {
    return {first_.update(parent.first, child, move), second_.update(parent.second, child, move)};
  }
  [[nodiscard]] auto estimate(const Value& value) const {
    const auto first = first_.estimate(value.first);
    const auto second = second_.estimate(value.second);
    return std::max<std::common_type_t<decltype(first), decltype(second)>>(first, second);
  }
  [[nodiscard]] bool admissible(const auto& domain) const {
    return first_.admissible(domain) && second_.admissible(domain);
  }

 private:
  const A& first_;
  const B& second_;
};

}  // namespace loyd
