// Internal. Turns measurements into the records of a profile, which docs/profile.md describes.
//
// A record is a flat JSON object whose field "record" names its kind. Every form of output is made
// from them.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/io/records/record.hpp"
#include "tools/profile/machine.hpp"
#include "tools/profile/trial.hpp"

namespace loyd::profile {

/// Incremented when a field changes its meaning.
inline constexpr int kProfileFormat = 1;

using Records = std::vector<io::Json>;

/// The value as JSON, which is null for NaN.
[[nodiscard]] io::Json figure(double value);

/// How records name an algorithm with a heuristic.
struct ConfigurationName {
  std::string algorithm;
  std::string heuristic;
  std::string settings;

  [[nodiscard]] io::Json start_record(const char* kind) const;
  bool operator==(const ConfigurationName&) const = default;
};

/// The repeats of one configuration on one number of threads.
struct Run {
  int threads = 1;
  std::vector<Trial> trials;

  /// `base` is the same configuration's run on the fewest threads, `built` the seconds that its
  /// tables took to build beforehand, and `reads` the cost of reading a block as large as the
  /// tables.
  [[nodiscard]] io::Json record(const ConfigurationName& name, const Run& base, double built,
                                const std::optional<ReadCost>& reads) const;
};

/// A record for each true distance.
[[nodiscard]] Records depth_records(const ConfigurationName& name, const BoardSet& set,
                                    const BoardResults& results);
/// A record for the boards' first iterations, a record for their second, and so on.
[[nodiscard]] Records iteration_records(const ConfigurationName& name, const BoardResults& results);
[[nodiscard]] io::Json board_record(const ConfigurationName& name, const ProfileBoard& entry,
                                    const Solution& solution);

/// A summary, and then the number of boards with each value and with each error.
[[nodiscard]] Records heuristic_records(const std::string& heuristic, const BoardSet& set,
                                        const std::function<int(const ProfileBoard&)>& estimate);

}  // namespace loyd::profile
