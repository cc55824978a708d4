#include "tools/cluster/mailbox.hpp"

#include <algorithm>
#include <cassert>
#include <chrono>
#include <span>
#include <utility>

#include "tools/solver/checkpoint/serialization.hpp"

namespace loyd {

void serialize(auto& archive, solver::SearchSpec& it) {
  archive(it.heuristic.names, it.heuristic.digest, it.heuristic.definition, it.key);
}
void serialize(auto& archive, Progress& it) {
  archive(it.task, it.share, it.expanded, it.nodes_a_second, it.seconds_left);
}

}  // namespace loyd

namespace loyd::cluster {
namespace message {

void serialize(auto& archive, Solve& it) {
  archive(it.id, it.problem, it.time_limit, it.node_limit, it.state, it.origin, it.first_save,
          it.save_interval);
}
void serialize(auto& archive, Halt& it) { archive(it.id, it.when_searching); }
void serialize(auto& archive, Join& it) { archive(it.id, it.problem, it.search); }
void serialize(auto& /*archive*/, Recall& /*it*/) {}
void serialize(auto& /*archive*/, Quit& /*it*/) {}
void serialize(auto& archive, Hello& it) { archive(it.settings, it.threads); }
void serialize(auto& archive, Saved& it) { archive(it.id, it.state); }
void serialize(auto& archive, Report& it) { archive(it.id, it.progress); }
void serialize(auto& archive, Solved& it) {
  archive(it.id, it.solution, it.solution.stop_reason, it.state, it.seconds, it.halted);
}
void serialize(auto& archive, Ready& it) { archive(it.id, it.digest); }
void serialize(auto& archive, BatchDone& it) { archive(it.id, it.result); }
void serialize(auto& archive, Failure& it) { archive(it.id, it.fault, it.what); }
void serialize(auto& archive, Note& it) { archive(it.text); }

}  // namespace message

namespace {

Message decode_message(std::span<const std::uint8_t> bytes) {
  BinaryReader archive(bytes);
  std::size_t kind = 0;
  archive(kind);
  archive.require(kind < std::variant_size_v<Message>);
  Message message;
  [&]<std::size_t... Kind>(std::index_sequence<Kind...>) {
    ((kind == Kind ? archive(message.emplace<Kind>()) : void()), ...);
  }(std::make_index_sequence<std::variant_size_v<Message>>());
  return message;
}

}  // namespace

void Mailbox::send(int to, Message message) {
  assert(to >= 0 && to < size());
  const bool own = to == rank();
  const auto encode = [&](const auto& body) { return to_bytes(message.index(), body); };
  Bytes bytes = own ? Bytes() : std::visit(encode, message);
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
