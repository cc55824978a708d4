#include "loyd/tools/cluster/messages.hpp"

#include <utility>

#include "loyd/tools/solver/bookmark_wire.hpp"

namespace loyd {

void transfer(auto& wire, Size& it) { wire(it.width, it.height); }
void transfer(auto& wire, Errand& it) {
  wire(it.size, it.goal, it.heuristics, it.digest, it.search, it.pdbs);
}
void transfer(auto& wire, Progress& it) {
  wire(it.task, it.share, it.expanded, it.nodes_a_second, it.seconds_left);
}

namespace message {

void transfer(auto& wire, Task& it) {
  wire(it.id, it.size, it.board, it.goal, it.goal_name, it.time_limit, it.node_limit, it.bookmark,
       it.origin, it.first_beat, it.beat_interval);
}
void transfer(auto& wire, Halt& it) { wire(it.id, it.gently); }
void transfer(auto& wire, Join& it) { wire(it.id, it.errand); }
void transfer(auto& /*wire*/, Recall& /*it*/) {}
void transfer(auto& /*wire*/, Quit& /*it*/) {}
void transfer(auto& wire, Hello& it) { wire(it.settings, it.threads); }
void transfer(auto& wire, Mark& it) { wire(it.id, it.bookmark); }
void transfer(auto& wire, Report& it) { wire(it.id, it.progress); }
void transfer(auto& wire, Outcome& it) {
  wire(it.id, it.solution, it.bookmark, it.seconds, it.recalled);
}
void transfer(auto& wire, Ready& it) { wire(it.id, it.digest); }
void transfer(auto& wire, Hauled& it) { wire(it.id, it.haul); }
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

}  // namespace loyd
