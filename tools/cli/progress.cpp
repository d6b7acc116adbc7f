#include "tools/cli/progress.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "tools/cli/status_line.hpp"
#include "tools/support/interrupt.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast::cli {

Progress::Progress(std::string label)
    : label_(std::move(label)),
      terminal_(has_status_line()),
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
  const std::string line =
      fmt::format("{}: {:.0f}%, about {} left", label_, share * 100, human_duration(left));
  if (terminal_) return show_status(line);
  std::fprintf(stderr, "%s\n", line.c_str());
}

void Progress::clear() const {
  if (terminal_) clear_status();
}

}  // namespace heapcast::cli
