// Plays a recorded iteration on any number of simulated ranks, under the real scheduler.
#pragma once

#include "recording.hpp"

namespace loyd {

/// The cost of each operation, in seconds.
struct SimulatedCosts {
  double node = 0;
  double latency = 500e-6;   ///< Of a message, including the receiver's sleep.
  double message = 10e-6;    ///< For rank 0 to send or receive one, which it does one at a time.
  double handling = 0.3e-6;  ///< For rank 0, for each unit in a message or at the start of a pass.
  double replay = 30e-6;     ///< For a rank to make a node of a unit.
  double growth = 1e-6;      ///< For rank 0 to expand a frontier node while all the others wait.
};

/// The seconds that ranks of one thread take, if each piece is `scale` times as large.
[[nodiscard]] double simulate_ranks(const Recording& recording, int ranks, std::uint64_t scale,
                                    const SimulatedCosts& costs);

}  // namespace loyd
