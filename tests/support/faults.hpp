// A matcher for loyd's errors.
#pragma once

#include <gmock/gmock.h>

#include <string>

#include "engine/base/error.hpp"

namespace loyd::test {

/// Matches a function that throws an Error of this fault, with `words` in its message.
inline auto Fails(Fault fault, const std::string& words = {}) {
  return testing::Throws<Error>(
      testing::AllOf(testing::Property(&Error::fault, fault),
                     testing::Property(&Error::what, testing::HasSubstr(words))));
}

}  // namespace loyd::test
