#include "sim/heap/plabs.hpp"

#include <algorithm>

namespace heapcast {
namespace {

constexpr Bytes smallest_plab = word_size * 258;  // HotSpot's
constexpr int refills_before_doubling = 7;        // HotSpot's, at the default waste target

}  // namespace

Bytes PlabSizer::size_for(int workers) const {
  const Bytes each = word_size * (floor_div(total_, word_size) / workers);
  return std::min(std::max(each, smallest_plab), settings_.largest);
}

PlabUsage PlabSizer::copy(Bytes bytes, Bytes object_size, int workers) const {
  PlabUsage usage{.used = bytes};
  Bytes size = size_for(workers);
  for (Bytes left = bytes; left.positive(); size = std::min(size * 2, settings_.largest)) {
    // An object too large for the waste limit goes straight into the region, so a tail is never longer.
    const Bytes tail = std::min(object_size, size * settings_.refill_waste_percent / 100) / 2;
    const bool grows = settings_.resize && settings_.grow_within_pause && size < settings_.largest;
    const std::int64_t needed = ceil_div(left, size - tail);
    const std::int64_t taken = grows ? std::min<std::int64_t>(needed, refills_before_doubling) : needed;
    usage.wasted += tail * taken;
    left -= (size - tail) * taken;
    usage.unused = -left;
  }
  return usage;
}

void PlabSizer::observe(const PlabUsage& usage) {
  if (!settings_.resize) return;
  const Bytes sample = usage.used * (settings_.waste_target_percent / settings_.last_occupancy_percent);
  samples_ = std::min(samples_ + 1, 100);
  const auto weight = static_cast<float>(std::max(settings_.weight_percent, 100 / samples_));
  const auto words = static_cast<float>(floor_div(sample, word_size));
  average_words_ = ((100 - weight) * average_words_ + weight * words) / 100;
  total_ = std::max(smallest_plab, word_size * static_cast<std::int64_t>(average_words_));
}

}  // namespace heapcast
