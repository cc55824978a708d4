// Internal. Runs a step that may run out of memory.
#pragma once

#include <new>
#include <optional>
#include <string>

#include "engine/base/error.hpp"
#include "engine/base/process_memory.hpp"

namespace loyd {

/// Runs `step`. If a plan, the process's limit or the system refuses it memory, this returns the
/// message for the user. Any other exception passes through.
[[nodiscard]] std::optional<std::string> memory_failure_of(const auto& step) {
  try {
    step();
    return std::nullopt;
  } catch (const Error& error) {
    if (error.fault() != Fault::limit) throw;
    const process_memory::NoRefusal reporting;
    return error.what();
  } catch (const process_memory::LimitReached& refusal) {
    const process_memory::NoRefusal reporting;
    return refusal.what();
  } catch (const std::bad_alloc&) {
    return "the system has no more memory; give a lower --memory-limit, or use smaller tables";
  }
}

/// Runs an optional step, and returns whether it had the memory to finish.
bool run_if_it_fits(const auto& step) { return !memory_failure_of(step); }

}  // namespace loyd
