#include "models/collectors/g1/heap_sizing.hpp"

#include <algorithm>

#include "models/collectors/g1/jdk_traits.hpp"

namespace heapcast::g1 {
namespace {

// HotSpot's.
constexpr int pauses_remembered = 10;
constexpr int pauses_over_limit_to_grow = 4;
constexpr double lowest_time_limit = 0.01;

}  // namespace

HotSpotHeapSizing::HotSpotHeapSizing(const Jvm& jvm)
    : region_size_(jvm.size("G1HeapRegionSize")),
      initial_heap_(jvm.size("InitialHeapSize")),
      max_heap_(jvm.size("MaxHeapSize")),
      time_goal_(1 / (1 + jvm.real("GCTimeRatio"))),
      expand_percent_(jvm.integer("G1ExpandByPercentOfAvailable")),
      min_free_share_(jvm.real("MinHeapFreeRatio") / 100),
      max_free_share_(jvm.real("MaxHeapFreeRatio") / 100),
      ignores_eden_(traits_of(jvm.release().feature).resize_ignores_eden),
      counts_request_(traits_of(jvm.release().feature).resize_counts_request),
      grows_at_every_pause_(traits_of(jvm.release().feature).grows_at_every_pause) {}

void HotSpotHeapSizing::observe_pause(Duration start, Duration end) {
  const auto ratio = [end](Duration paused, Duration since) {
    return end > since ? std::min(1.0, paused / (end - since)) : 1;
  };
  Duration paused = end - start - pauses_.back().length;
  for (const Pause& pause : pauses_) paused += pause.length;
  short_ratio_ = ratio(end - start, pauses_.front().end);
  long_ratio_ = ratio(paused, pauses_.back().end);
  pauses_.push_front({end - start, end});
  if (pauses_.size() > pauses_remembered) pauses_.pop_back();
}

Bytes HotSpotHeapSizing::after_young_pause(const HeapSizingInputs& inputs) {
  const Bytes committed = inputs.committed;
  if (committed == max_heap_) {
    streak_ = {};
    return committed;
  }
  if (grows_at_every_pause_) {
    const Bytes step = std::min(committed, (max_heap_ - committed) * expand_percent_ / 100);
    return long_ratio_ > time_goal_ ? committed + std::max(step, mib(1)) : committed;
  }
  const double fullness = committed / (max_heap_ / 2);
  const double limit = fullness <= 1 ? std::max(lowest_time_limit, time_goal_ * fullness) : time_goal_;
  if (short_ratio_ > limit) {
    ++streak_.over_limit;
    streak_.ratio_sum += short_ratio_;
  }
  const bool window_is_full = streak_.pauses == pauses_remembered;
  if (streak_.over_limit == pauses_over_limit_to_grow || (window_is_full && long_ratio_ > limit)) {
    const double ratio = window_is_full ? long_ratio_ : streak_.ratio_sum / streak_.over_limit;
    streak_ = {};
    return committed + std::max(growth(committed, ratio - limit), region_size_);
  }
  if (streak_.over_limit > 0 && ++streak_.pauses > pauses_remembered) streak_ = {};
  return committed;
}

Bytes HotSpotHeapSizing::growth(Bytes committed, double excess_ratio) const {
  if (committed < initial_heap_ / 4) return (initial_heap_ - committed) / 2;
  const double excess = excess_ratio / time_goal_;
  const double scale = excess < 1 ? std::max(0.2, excess) : std::clamp(1 + (excess - 1.5) / 2, 1.0, 2.0);
  return std::min(committed, (max_heap_ - committed) * expand_percent_ / 100) * scale;
}

Bytes HotSpotHeapSizing::after_remark_or_full_gc(const HeapSizingInputs& inputs) {
  const Bytes needed = inputs.occupied - (ignores_eden_ ? inputs.eden : Bytes()) +
                       (counts_request_ ? inputs.request : Bytes());
  const auto leaving_free = [&](double share) {
    return share < 1 ? std::min(needed / (1 - share), max_heap_) : max_heap_;
  };
  return std::max(leaving_free(min_free_share_), std::min(inputs.committed, leaving_free(max_free_share_)));
}

}  // namespace heapcast::g1
