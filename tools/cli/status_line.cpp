#include "tools/cli/status_line.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <mutex>

namespace heapcast::cli {
namespace {

using StatusClock = std::chrono::steady_clock;
using namespace std::chrono_literals;

struct StatusLine {
  std::mutex mutex;
  bool shown = false;
  StatusClock::time_point last_use = StatusClock::now();

  void draw(std::string_view text) {
    if (shown || !text.empty()) std::fputs(fmt::format("\r{}\033[K", text).c_str(), stderr);
    shown = !text.empty();
  }
};

StatusLine& status_line() {
  static StatusLine line;
  return line;
}

void beat_until(const std::stop_token& stop) {
  const auto start = StatusClock::now();
  StatusLine& line = status_line();
  std::condition_variable_any stopped;
  std::unique_lock lock(line.mutex);
  while (!stopped.wait_for(lock, stop, 500ms, [&] { return stop.stop_requested(); })) {
    const auto now = StatusClock::now();
    if (now - start >= 2s && now - line.last_use >= 1s)
      line.draw(fmt::format("Working: {} s so far", (now - start) / 1s));
  }
  line.draw("");
}

}  // namespace

bool has_status_line() {
  return isatty(STDERR_FILENO) != 0;
}

void show_status(std::string_view text) {
  if (!has_status_line()) return;
  StatusLine& line = status_line();
  const std::scoped_lock lock(line.mutex);
  line.draw(text);
  line.last_use = StatusClock::now();
}

void clear_status() {
  show_status("");
}

Heartbeat::Heartbeat() {
  if (has_status_line()) thread_ = std::jthread(beat_until);
}

}  // namespace heapcast::cli
