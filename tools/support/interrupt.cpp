#include "tools/support/interrupt.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <string_view>

namespace heapcast {
namespace {

std::atomic<int> interrupt_deferrals{0};
std::atomic<bool> interrupt_pending{false};

void on_interrupt_signal(int signal) {
  // Only Ctrl-C insists: `timeout` and closing terminals send their signal twice.
  const bool insisted = interrupt_pending.exchange(true) && signal == SIGINT;
  if (interrupt_deferrals > 0 && !insisted) return;
  constexpr std::string_view message = "\nheapcast: interrupted\n";
  [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
  _exit(1);
}

}  // namespace

void handle_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // What the parent chose to ignore, as nohup does, stays ignored.
    if (std::signal(signal, on_interrupt_signal) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
}

DeferInterrupts::DeferInterrupts() {
  ++interrupt_deferrals;
}

DeferInterrupts::~DeferInterrupts() {
  --interrupt_deferrals;
}

void throw_if_interrupted() {
  if (interrupt_pending.load(std::memory_order_relaxed)) throw Interrupted();
}

}  // namespace heapcast
