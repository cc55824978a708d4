// Internal. Starts and ends the ranks of a cluster, for any domain.
#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>
#include <string>
#include <thread>
#include <utility>

#include "tools/cluster/coordinator.hpp"
#include "tools/cluster/worker.hpp"

namespace loyd::cluster {

/// Rank 0 of a cluster. It runs the coordinator and a worker.
class Cluster {
 public:
  /// Waits for every rank to call `serve`. Throws Fault::input if the ranks' settings differ.
  /// `stop` ends all jobs, and `on_note` receives the other ranks' remarks for the user.
  Cluster(Mailbox& mailbox, ProblemSolver& solver, const std::stop_token& stop = {},
          std::function<void(const std::string&)> on_note = {});

  /// The threads of all ranks together.
  [[nodiscard]] std::size_t threads() const { return coordinator_.threads(); }
  void submit(Job job) { coordinator_.submit(std::move(job)); }

 private:
  void dispatch(Mailbox::Envelope envelope);

  Mailbox& mailbox_;
  std::function<void(const std::string&)> on_note_;
  Worker worker_;
  Coordinator coordinator_;
  std::jthread receiver_;
};

/// Runs a worker on a rank other than 0, until rank 0 calls `shut_down`.
void serve(Mailbox& mailbox, ProblemSolver& solver);
/// Rank 0 must call this at its end, even if it has made no Cluster.
void shut_down(Mailbox& mailbox);

}  // namespace loyd::cluster
