// Internal. What the ranks of a cluster send to each other. All ranks run the same release.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "engine/base/serialization.hpp"
#include "tools/solver/checkpoint/checkpointer.hpp"

namespace loyd::cluster::message {

// From the coordinator to a worker.

/// Solve this problem, resuming from `state`.
struct Solve {
  std::uint64_t id = 0;
  Bytes problem;
  std::optional<double> time_limit;
  std::optional<std::uint64_t> node_limit;
  solver::ResumeState state;
  std::string origin;
  std::optional<double> first_save;  ///< In seconds from now. Send Saved at each scheduled time.
  double save_interval = 0;
};
/// Stop solving a problem, and send Solved.
struct Halt {
  std::uint64_t id = 0;
  bool when_searching = false;  ///< Finish loading or building the tables first.
};
/// Leave any distributed search. If `search` is set, make that search, and send Ready.
struct Join {
  std::uint64_t id = 0;
  Bytes problem;
  std::optional<solver::SearchSpec> search;
};
/// End the current batch early, and send BatchDone.
struct Recall {};
struct Quit {};

// From a worker to the coordinator.

struct Hello {
  std::string settings;
  int threads = 0;
};
struct Saved {
  std::uint64_t id = 0;
  solver::ResumeState state;
};
struct Report {
  std::uint64_t id = 0;
  Progress progress;
};
struct Solved {
  std::uint64_t id = 0;
  Solution solution;
  solver::ResumeState state;  ///< It holds only the heuristic, unless the solution was stopped.
  double seconds = 0;         ///< The time that counts against the time limit.
  bool halted = false;        ///< The work was stopped by a Halt.
};
struct Ready {
  std::uint64_t id = 0;
  std::uint64_t digest = 0;
};
struct BatchDone {
  std::uint64_t id = 0;
  ida::BatchResult result;
};
/// The work for a Solve or a Join has thrown an exception.
struct Failure {
  std::uint64_t id = 0;
  Fault fault = Fault::system;
  std::string what;
};
struct Note {
  std::string text;
};

}  // namespace loyd::cluster::message

namespace loyd::cluster {

using Message =
    std::variant<message::Solve, message::Halt, message::Join, ida::WorkBatch, message::Recall,
                 message::Quit, message::Hello, message::Saved, message::Report, message::Solved,
                 message::Ready, message::BatchDone, message::Failure, message::Note>;

}  // namespace loyd::cluster
