#include "tools/cli/interrupt.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <string_view>
#include <thread>
#include <tuple>

#include "tools/cli/session.hpp"

namespace loyd::cli {
namespace {

std::atomic<int> first_interrupt = 0;  // The number of the signal.

/// Tables are mapped, so reading one that has been cut short, or whose disk has failed, is SIGBUS.
void report_lost_table(int /*number*/) {
  constexpr std::string_view kMessage = "\nloyd: a table in use was cut short, or cannot be read\n";
  std::ignore = write(STDERR_FILENO, kMessage.data(), kMessage.size());
  _exit(static_cast<int>(Exit::failure));
}

}  // namespace

std::stop_token watch_for_interrupts() {
  sigset_t watched;
  sigemptyset(&watched);
  sigaddset(&watched, SIGINT);
  sigaddset(&watched, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &watched, nullptr);
  std::signal(SIGURG, [](int /*number*/) {});
  // A write past the file size limit should fail like any other, not end the process.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGBUS, report_lost_table);

  std::stop_source source;
  std::thread([source, watched, reader = pthread_self()]() mutable {
    int number = 0;
    sigwait(&watched, &number);
    first_interrupt = number;
    source.request_stop();
    // A read that is waiting starts again after a signal, and now finds the end of the input.
    if (const int empty = open("/dev/null", O_RDONLY); empty >= 0) dup2(empty, STDIN_FILENO);
    pthread_kill(reader, SIGURG);
    // timeout(1) signals the process and then its group, and that is still one request.
    const Clock::time_point first = Clock::now();
    while (seconds_since(first) < 0.2) sigwait(&watched, &number);
    die_if_interrupted();
  }).detach();
  return source.get_token();
}

void die_if_interrupted() {
  const int number = first_interrupt;
  if (number == 0) return;
  sigset_t fatal;
  sigemptyset(&fatal);
  sigaddset(&fatal, number);
  std::signal(number, SIG_DFL);
  pthread_sigmask(SIG_UNBLOCK, &fatal, nullptr);
  std::raise(number);
  _exit(128 + number);  // The first process of a container cannot die of its own signal.
}

}  // namespace loyd::cli
