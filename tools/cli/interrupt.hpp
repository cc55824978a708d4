// Internal. Turns Ctrl-C into a request to stop.
#pragma once

#include <stop_token>

namespace loyd::cli {

/// Call once, from the main thread, before any other thread starts. The first SIGINT or SIGTERM
/// sets the token and ends standard input; a second ends the process.
std::stop_token watch_for_interrupts();

/// If a signal has asked the process to stop, the process now dies of that signal. A shell ends a
/// loop or a script only if the command died of the signal, and not if it exited with 130.
void die_if_interrupted();

}  // namespace loyd::cli
