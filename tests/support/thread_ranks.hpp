// The ranks of a cluster as threads of this process.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>
#include <utility>
#include <variant>
#include <vector>

#include "tools/cluster/coordinator.hpp"

namespace loyd::test {

class ThreadRanks {
 public:
  /// Calls `serve(mailbox)` on a thread for each rank but 0, which is the caller's.
  ThreadRanks(int ranks, const std::function<void(cluster::Mailbox&)>& serve) : queues_(ranks) {
    for (int rank = 0; rank < ranks; ++rank) {
      mailboxes_.emplace_back(transports_.emplace_back(*this, rank));
    }
    for (int rank = 1; rank < ranks; ++rank)
      threads_.emplace_back(serve, std::ref(mailboxes_[rank]));
  }
  ~ThreadRanks() { cluster::shut_down(rank_zero()); }
  ThreadRanks(const ThreadRanks&) = delete;
  ThreadRanks& operator=(const ThreadRanks&) = delete;

  cluster::Mailbox& rank_zero() { return mailboxes_[0]; }

  /// Calls `solve`, and has the other ranks search every work unit, however quick the problem is.
  /// Rank r must have r + 1 threads. The digests of the ranks' tables seem to be off by `skew`.
  Solution distribute(const Bytes& problem, solver::Checkpointer& checkpointer,
                      const std::function<Solution()>& solve, std::uint64_t skew = 0) {
    namespace message = cluster::message;
    cluster::Mailbox& mailbox = rank_zero();
    cluster::WorkerGroup group(mailbox);
    for (int rank = 1; rank < mailbox.size(); ++rank) group.add(rank, rank + 1);
    const std::jthread receiver([&](const std::stop_token& quit) {
      for (; !quit.stop_requested(); group.tick()) {
        const auto envelope = mailbox.receive();
        if (!envelope) continue;
        if (const auto* ready = std::get_if<cluster::message::Ready>(&envelope->message))
          group.on(envelope->from, cluster::message::Ready{ready->id, ready->digest + skew});
        if (const auto* done = std::get_if<cluster::message::BatchDone>(&envelope->message))
          group.on(envelope->from, *done);
      }
    });
    checkpointer.distribute = [&](const solver::SearchSpec& search, ida::WorkBatch batch,
                                  ida::NodeBudget& node_budget) {
      return group.distribute(problem, search, std::move(batch), node_budget);
    };
    return solve();
  }

 private:
  struct ThreadTransport final : cluster::Transport {
    ThreadRanks& all;
    int number;

    ThreadTransport(ThreadRanks& ranks, int own) : all(ranks), number(own) {}
    [[nodiscard]] int rank() const override { return number; }
    [[nodiscard]] int size() const override { return static_cast<int>(all.queues_.size()); }
    void send(int to, std::vector<std::uint8_t> bytes) override {
      const std::scoped_lock lock(all.mutex_);
      all.queues_[to].push_back({number, std::move(bytes)});
    }
    std::optional<Packet> receive() override {
      const std::scoped_lock lock(all.mutex_);
      auto& queue = all.queues_[number];
      if (queue.empty()) return std::nullopt;
      Packet packet = std::move(queue.front());
      queue.pop_front();
      return packet;
    }
  };

  std::mutex mutex_;
  std::vector<std::deque<cluster::Transport::Packet>> queues_;
  std::list<ThreadTransport> transports_;
  std::deque<cluster::Mailbox> mailboxes_;
  std::vector<std::jthread> threads_;
};

}  // namespace loyd::test
