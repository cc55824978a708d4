#include "tools/cluster/mailbox.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace loyd::cluster {

void Mailbox::send(int to, Message message) {
  const bool own = to == rank();
  std::vector<std::uint8_t> bytes;
  if (!own) bytes = encode_message(message);
  const std::scoped_lock lock(mutex_);
  if (own) {
    own_.push_back(std::move(message));
  } else {
    transport_.send(to, std::move(bytes));
  }
  last_traffic_ = Clock::now();
  sent_.notify_one();
}

/// MPI waits by spinning, which would take a core from the search. So this function sleeps between
/// polls. The sleep is short while an answer is likely, and grows while no message arrives.
std::optional<Mailbox::Envelope> Mailbox::receive() {
  using std::chrono::microseconds;
  std::unique_lock lock(mutex_);
  if (!own_.empty()) {
    Envelope envelope{rank(), std::move(own_.front())};
    own_.pop_front();
    return envelope;
  }
  if (const std::optional<Transport::Packet> packet = transport_.receive()) {
    last_traffic_ = Clock::now();
    lock.unlock();
    return Envelope{packet->from, decode_message(packet->bytes)};
  }
  const Clock::duration quiet = Clock::now() - last_traffic_;
  sent_.wait_for(lock,
                 std::clamp<Clock::duration>(quiet / 2, microseconds(100), microseconds(1000)));
  return std::nullopt;
}

}  // namespace loyd::cluster
