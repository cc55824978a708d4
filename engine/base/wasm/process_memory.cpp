// The host gives WebAssembly's heap a maximum size, at which allocations fail. Nothing is therefore
// counted here. This file defines only the functions that the module calls.
#include "engine/base/process_memory.hpp"

#include <limits>

namespace loyd::process_memory {

void set_limit(std::size_t /*bytes*/) {}

bool is_enforced() { return false; }

std::size_t usable() { return std::numeric_limits<std::size_t>::max(); }

std::size_t available() { return usable(); }

void set_file_share(double /*share*/) {}

double file_share() { return 1; }

void count_file_in_memory(std::size_t /*bytes*/) {}

NoRefusal::NoRefusal() = default;

NoRefusal::~NoRefusal() = default;

Reclaimer::Reclaimer(std::function<bool()> /*evict*/) {}

Reclaimer::~Reclaimer() = default;

}  // namespace loyd::process_memory
