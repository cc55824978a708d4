// Internal. Carries messages among the ranks of a cluster.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <vector>

#include "tools/cluster/messages.hpp"

namespace loyd::cluster {

/// Carries bytes between processes, in order for each pair of ranks. No call may block, and the
/// mailbox makes only one call at a time.
class Transport {
 public:
  struct Packet {
    int from = 0;
    std::vector<std::uint8_t> bytes;
  };

  virtual ~Transport() = default;
  [[nodiscard]] virtual int rank() const = 0;
  [[nodiscard]] virtual int size() const = 0;
  virtual void send(int to, std::vector<std::uint8_t> bytes) = 0;
  virtual std::optional<Packet> receive() = 0;
};

/// Any thread may send, even to its own rank. One thread receives.
class Mailbox {
 public:
  struct Envelope {
    int from = 0;
    Message message;
  };

  explicit Mailbox(Transport& transport) : transport_(transport) {}

  [[nodiscard]] int rank() const { return transport_.rank(); }
  [[nodiscard]] int size() const { return transport_.size(); }

  void send(int to, Message message);
  /// Waits for a millisecond at most.
  std::optional<Envelope> receive();

 private:
  Transport& transport_;
  std::mutex mutex_;
  std::condition_variable sent_;
  std::deque<Message> own_;  // The messages that this rank has sent to itself.
  Clock::time_point last_traffic_ = Clock::now();
};

}  // namespace loyd::cluster
