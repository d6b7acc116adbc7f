#include "models/jvm/metaspace.hpp"

#include <algorithm>
#include <utility>

#include "models/jvm/jvm.hpp"

namespace heapcast {
namespace {

constexpr Bytes metaspace_commit_step = kib(64);  // HotSpot's
constexpr Bytes open_chunks = kib(128);           // committed but unused, as seen in real logs

}  // namespace

Change<Bytes> metaspace_volume(const MetaspaceUsage& logged) {
  const auto volume = [](Bytes used, Bytes committed) {
    return std::max(used, committed - open_chunks - metaspace_commit_step);
  };
  return {volume(logged.used.before, logged.committed.before),
          volume(logged.used.after, logged.committed.after)};
}

Metaspace::Metaspace(const Jvm& jvm)
    : initial_threshold_(jvm.size("MetaspaceSize")),
      limit_(std::min(jvm.size("MaxMetaspaceSize"), Bytes::unlimited())),
      min_expansion_(jvm.size("MinMetaspaceExpansion")),
      max_expansion_(jvm.size("MaxMetaspaceExpansion")),
      min_free_share_(jvm.real("MinMetaspaceFreeRatio") / 100),
      max_free_share_(jvm.real("MaxMetaspaceFreeRatio") / 100),
      unloads_(jvm.enabled("ClassUnloading")),
      threshold_(std::min(initial_threshold_, limit_)) {}

Bytes Metaspace::committed_for(Bytes used) {
  return align_up(used + open_chunks, metaspace_commit_step);
}

void Metaspace::load(Bytes more) {
  used_ += more;
  if (committed() <= threshold_) return;
  // Classes are small, so each request raises the mark by the smallest step.
  const Bytes step = std::max(std::min(min_expansion_, max_expansion_), metaspace_commit_step);
  threshold_ += align_up(committed() - threshold_, step);
}

void Metaspace::drop(Bytes unreachable) {
  dropped_ = std::min(used_, dropped_ + unreachable);
}

void Metaspace::unload_and_resize() {
  if (unloads_) {
    used_ -= dropped_;
    dropped_ = {};
  }
  resize();
}

void Metaspace::resize() {
  const auto leaving_free = [&](double share) {
    const Bytes size = share < 1 ? committed() / (1 - share) : Bytes::unlimited();
    return std::max(std::min(size, limit_), initial_threshold_);
  };
  const int percent = std::exchange(shrink_percent_, 0);
  if (const Bytes low = leaving_free(min_free_share_); threshold_ < low) {
    const Bytes gap = align_up(low - threshold_, metaspace_commit_step);
    if (gap >= min_expansion_) threshold_ += gap;
  } else if (const Bytes high = leaving_free(max_free_share_); threshold_ > high) {
    const Bytes step = (threshold_ - high) * percent / 100;
    shrink_percent_ = percent == 0 ? 10 : std::min(percent * 4, 100);
    if (step >= min_expansion_) threshold_ -= step;
  }
}

MetaspaceUsage Metaspace::change_since(Bytes used_before) const {
  return {.used = {used_before, used_}, .committed = {committed_for(used_before), committed()}};
}

}  // namespace heapcast
