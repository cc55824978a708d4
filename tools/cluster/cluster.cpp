#include "tools/cluster/cluster.hpp"

#include <fmt/core.h>

#include <optional>
#include <utility>
#include <variant>
#include <vector>

namespace loyd::cluster {
namespace {

/// Returns whether the message is one that a worker handles.
bool pass_to_worker(Worker& worker, Message& message) {
  return std::visit(
      [&](auto& body) {
        constexpr bool kForWorker = requires { worker.on(std::move(body)); };
        if constexpr (kForWorker) worker.on(std::move(body));
        return kForWorker;
      },
      message);
}

/// Waits for the Hello of every other rank, and returns the threads of each rank.
std::vector<int> await_ranks(Mailbox& mailbox, ProblemSolver& solver) {
  const std::string settings = solver.settings();
  std::vector<int> threads(mailbox.size(), solver.pool().size());
  for (int missing = mailbox.size() - 1; missing > 0;) {
    const std::optional<Mailbox::Envelope> envelope = mailbox.receive();
    if (!envelope) continue;
    if (const auto* const failure = std::get_if<message::Failure>(&envelope->message)) {
      throw Error(failure->fault, fmt::format("rank {}: {}", envelope->from, failure->what));
    }
    const auto& hello = std::get<message::Hello>(envelope->message);
    if (hello.settings != settings) {
      throw Error(Fault::input,
                  fmt::format("the ranks must agree, but rank 0 runs {} and rank {} runs {}",
                              settings, envelope->from, hello.settings));
    }
    threads[envelope->from] = hello.threads;
    --missing;
  }
  return threads;
}

}  // namespace

Cluster::Cluster(Mailbox& mailbox, ProblemSolver& solver, const std::stop_token& stop,
                 std::function<void(const std::string&)> on_note)
    : mailbox_(mailbox),
      on_note_(std::move(on_note)),
      worker_(mailbox, solver),
      coordinator_(mailbox, solver, stop, await_ranks(mailbox, solver)),
      receiver_([this](const std::stop_token& quit) {
        while (!quit.stop_requested()) {
          if (auto envelope = mailbox_.receive()) dispatch(std::move(*envelope));
          coordinator_.tick();
        }
      }) {}

void Cluster::dispatch(Mailbox::Envelope envelope) {
  if (pass_to_worker(worker_, envelope.message)) return;
  if (const auto* const note = std::get_if<message::Note>(&envelope.message); note && on_note_) {
    on_note_(fmt::format("rank {}: {}", envelope.from, note->text));
  }
  std::visit(
      [&](auto& body) {
        if constexpr (requires { coordinator_.on(0, std::move(body)); }) {
          coordinator_.on(envelope.from, std::move(body));
        }
      },
      envelope.message);
}

void serve(Mailbox& mailbox, ProblemSolver& solver) {
  Worker worker(mailbox, solver);
  mailbox.send(0, message::Hello{solver.settings(), solver.pool().size()});
  for (;;) {
    std::optional<Mailbox::Envelope> envelope = mailbox.receive();
    if (envelope && !pass_to_worker(worker, envelope->message)) return;
  }
}

void shut_down(Mailbox& mailbox) {
  for (int rank = 1; rank < mailbox.size(); ++rank) mailbox.send(rank, message::Quit{});
}

}  // namespace loyd::cluster
