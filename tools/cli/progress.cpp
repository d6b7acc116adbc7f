#include "tools/cli/progress.hpp"

#include <unistd.h>

#include <cstdio>

#include "tools/common/interrupt.hpp"
#include "tools/common/quantities.hpp"

namespace heapcast::cli {

Progress::Progress(std::string label)
    : label_(std::move(label)),
      terminal_(isatty(STDERR_FILENO) != 0),
      next_update_(start_ + std::chrono::milliseconds(500)) {}

Progress::~Progress() {
  clear();
}

void Progress::on_progress(double share) {
  throw_if_interrupted();
  if (!terminal_) return;
  const auto now = Clock::now();
  if (now < next_update_ || share <= 0) return;
  next_update_ = now + std::chrono::milliseconds(200);
  const double spent = std::chrono::duration<double>(now - start_).count();
  const Duration left = seconds(1) * (static_cast<std::int64_t>(spent * (1 - share) / share) + 1);
  std::fprintf(stderr, "\r%s: %.0f%%, about %s left\033[K", label_.c_str(), share * 100,
               human_duration(left).c_str());
  shown_ = true;
}

void Progress::clear() {
  if (shown_) std::fputs("\r\033[K", stderr);
  shown_ = false;
}

}  // namespace heapcast::cli
