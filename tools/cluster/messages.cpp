#include "tools/cluster/messages.hpp"

#include <utility>

#include "tools/solver/checkpoint/serialization.hpp"

namespace loyd {

void transfer(auto& wire, SearchSpec& it) {
  wire(it.heuristic.names, it.heuristic.digest, it.heuristic.definition, it.key);
}
void transfer(auto& wire, Progress& it) {
  wire(it.task, it.share, it.expanded, it.nodes_a_second, it.seconds_left);
}

}  // namespace loyd

namespace loyd::cluster {
namespace message {

void transfer(auto& wire, Solve& it) {
  wire(it.id, it.problem, it.time_limit, it.node_limit, it.state, it.origin, it.first_save,
       it.save_interval);
}
void transfer(auto& wire, Halt& it) { wire(it.id, it.when_searching); }
void transfer(auto& wire, Join& it) { wire(it.id, it.problem, it.search); }
void transfer(auto& /*wire*/, Recall& /*it*/) {}
void transfer(auto& /*wire*/, Quit& /*it*/) {}
void transfer(auto& wire, Hello& it) { wire(it.settings, it.threads); }
void transfer(auto& wire, Saved& it) { wire(it.id, it.state); }
void transfer(auto& wire, Report& it) { wire(it.id, it.progress); }
void transfer(auto& wire, Solved& it) {
  wire(it.id, it.solution, it.solution.stop_reason, it.state, it.seconds, it.halted);
}
void transfer(auto& wire, Ready& it) { wire(it.id, it.digest); }
void transfer(auto& wire, BatchDone& it) { wire(it.id, it.result); }
void transfer(auto& wire, Failure& it) { wire(it.id, it.fault, it.what); }
void transfer(auto& wire, Note& it) { wire(it.text); }

}  // namespace message

Bytes encode_message(const Message& message) {
  return std::visit([&](const auto& body) { return to_wire(message.index(), body); }, message);
}

Message decode_message(std::span<const std::uint8_t> bytes) {
  WireReader wire(bytes);
  std::size_t kind = 0;
  wire(kind);
  wire.require(kind < std::variant_size_v<Message>);
  Message message;
  [&]<std::size_t... Kind>(std::index_sequence<Kind...>) {
    ((kind == Kind ? wire(message.emplace<Kind>()) : void()), ...);
  }(std::make_index_sequence<std::variant_size_v<Message>>());
  return message;
}

}  // namespace loyd::cluster
