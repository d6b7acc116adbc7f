#include "tools/report/html/mutator_utilisation.hpp"

#include <algorithm>
#include <cmath>

namespace heapcast::html {
namespace {

std::vector<Duration> usual_windows() {
  std::vector<Duration> windows;
  for (int step = -6; step <= 30; ++step) windows.push_back(milliseconds(std::pow(10, step / 6.0)));
  return windows;
}

}  // namespace

MutatorUtilisation::MutatorUtilisation() : MutatorUtilisation(usual_windows()) {}

MutatorUtilisation::MutatorUtilisation(const std::vector<Duration>& windows) {
  for (const Duration length : windows) windows_.push_back({.length = length});
}

// Any window can slide until it ends with a stop without losing stopped time, so only those are looked at.
void MutatorUtilisation::add_stop(Duration start, Duration duration) {
  const Duration end = start + duration;
  if (!stops_.empty()) start = std::max(start, stops_.back().end);
  if (end <= start) return;
  stops_.push_back({start, end, stopped_});
  stopped_ += end - start;

  for (Window& window : windows_) {
    const Duration from = end - window.length;
    while (stops_[window.first_stop - forgotten_].end <= from) ++window.first_stop;
    const Stop& first = stops_[window.first_stop - forgotten_];
    const Duration outside = first.stopped_before + std::max(from - first.start, Duration());
    window.most_stopped = std::max(window.most_stopped, stopped_ - outside);
  }
  for (; forgotten_ < windows_.back().first_stop; ++forgotten_) stops_.pop_front();
}

std::vector<MutatorUtilisation::Point> MutatorUtilisation::curve(Duration elapsed) const {
  std::vector<Point> points;
  for (const Window& window : windows_) {
    if (window.length <= elapsed) points.push_back({window.length, 1 - window.most_stopped / window.length});
  }
  return points;
}

}  // namespace heapcast::html
