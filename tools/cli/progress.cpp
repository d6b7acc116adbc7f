#include "tools/cli/progress.hpp"

#include <unistd.h>

#include <cstdio>

#include "tools/support/interrupt.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast::cli {

Progress::Progress(std::string label)
    : label_(std::move(label)),
      terminal_(isatty(STDERR_FILENO) != 0),
      next_update_(start_ + std::chrono::milliseconds(terminal_ ? 500 : 10'000)) {}

Progress::~Progress() {
  clear();
}

void Progress::on_progress(double share) {
  throw_if_interrupted();
  const auto now = Clock::now();
  if (now < next_update_ || share <= 0) return;
  next_update_ = now + std::chrono::milliseconds(terminal_ ? 200 : 30'000);
  const double spent = std::chrono::duration<double>(now - start_).count();
  const Duration left = seconds(1) * (static_cast<std::int64_t>(spent * (1 - share) / share) + 1);
  std::fprintf(stderr, "%s%s: %.0f%%, about %s left%s", terminal_ ? "\r" : "", label_.c_str(), share * 100,
               human_duration(left).c_str(), terminal_ ? "\033[K" : "\n");
  shown_ = terminal_;
}

void Progress::clear() {
  if (shown_) std::fputs("\r\033[K", stderr);
  shown_ = false;
}

}  // namespace heapcast::cli
