#include "tools/report/html/pause_distribution.hpp"

#include <algorithm>
#include <cmath>

namespace heapcast::html {

void PauseDistribution::add(const PauseRecord& pause) {
  const int bin = static_cast<int>(std::log(std::max(pause.duration.real(), 1.0)) / std::log(1.01));
  for (Totals* totals : {&bins_[bin], &kinds_.at(static_cast<std::size_t>(pause.kind))}) {
    ++totals->count;
    totals->total += pause.duration;
    totals->longest = std::max(totals->longest, pause.duration);
  }
  ++count_;
}

std::vector<PauseDistribution::Step> PauseDistribution::steps() const {
  std::vector<Step> steps;
  double so_far = 0;
  for (const auto& [bin, totals] : bins_) {
    so_far += static_cast<double>(totals.count);
    steps.push_back({so_far / static_cast<double>(count_), totals.longest});
  }
  return steps;
}

}  // namespace heapcast::html
