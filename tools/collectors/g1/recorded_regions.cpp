#include "tools/collectors/g1/recorded_regions.hpp"

#include <algorithm>
#include <cmath>

#include "models/jvm/causes.hpp"

namespace heapcast::g1 {

namespace {

constexpr int most_counted_regions = 1 << 26;

int whole_regions(double regions) {
  return static_cast<int>(std::clamp<double>(regions, 0, most_counted_regions));
}

}  // namespace

int RegionCounter::regions_for(Bytes size) const {
  return whole_regions(std::ceil(size / region_));
}

/// Remark frees some regions and the program takes others, and only the balance is known. The program is
/// taken to go on as before, and what is freed to be humongous as far as it can be.
void RegionCounter::follow_growth(const PauseRecord& pause, Bytes growth, bool after_remark) {
  const double time = std::max(to_seconds(pause.start - last_->end), 1e-6);
  int added = whole_regions(std::round(growth / region_));
  if (after_remark) {
    constexpr int most_of_heap = 4;  // a guess
    const int usual = std::min(whole_regions(std::round(humongous_per_second_ * time)),
                               regions_for(pause.heap->committed) / most_of_heap);
    added = std::max({added, usual, pause.cause == cause::humongous ? 1 : 0});
    freed_by_remark_ = std::max(region_ * added - growth, Bytes());
  } else {
    constexpr double weight_of_latest = 0.3;  // a guess
    humongous_per_second_ += weight_of_latest * (added / time - humongous_per_second_);
  }
  const int freed = std::min(humongous_, whole_regions(std::round(freed_by_remark_ / region_)));
  humongous_ = whole_regions(humongous_ + added - freed);
}

int RegionCounter::humongous_freed_in(const PauseRecord& pause, const RecordedSizes& sizes,
                                      Bytes old_shrinkage) const {
  if (pause.is_full_gc()) return std::min(humongous_, regions_for(old_shrinkage));
  if (!sizes.evacuation || sizes.evacuation->left.positive() || pause.evacuation_failed) return 0;
  const Change<Bytes> used = pause.heap->used;
  const Bytes unexplained = used.before - sizes.evacuation->collected + sizes.evacuation->copied - used.after;
  return whole_regions(std::round(unexplained / region_));
}

RegionCounts RegionCounter::count(const PauseRecord& pause, const RecordedSizes& sizes, bool after_remark) {
  const Change<Bytes> used = pause.heap->used;
  const Bytes survivors = sizes.survivors.before;
  Bytes eden = sizes.eden.before;
  if (sizes.evacuation && pause.kind != PauseKind::mixed) {
    // Later JDKs may add a few old regions to any collection set.
    eden = std::clamp(sizes.evacuation->collected - survivors, eden, eden + region_);
  } else if (last_ && !after_remark) {
    const Bytes rest = std::max(used.before - eden - last_->heap, Bytes());
    eden += rest - region_ * floor_div(rest, region_);
  }
  const Change<Bytes> tenured{std::max(used.before - eden - survivors, Bytes()),
                              std::max(used.after - sizes.survivors.after, Bytes())};
  freed_by_remark_ = {};
  if (last_) follow_growth(pause, used.before - eden - last_->heap, after_remark);

  // What is freed was there, if only since before the recording.
  const int freed = humongous_freed_in(pause, sizes, tenured.before + eden + survivors - tenured.after);
  const Change<int> humongous{std::max(humongous_, freed), std::max(humongous_, freed) - freed};
  humongous_ = std::min(humongous.after, regions_for(tenured.after));
  const int young_target = (last_ ? last_->eden_target : regions_for(eden)) + regions_for(survivors);
  const RegionCounts counts{.eden = {regions_for(eden), 0},
                            .survivor = {regions_for(survivors), regions_for(sizes.survivors.after)},
                            .old = {regions_for(tenured.before - region_ * humongous.before),
                                    regions_for(tenured.after - region_ * humongous_)},
                            .humongous = {humongous.before, humongous_},
                            .eden_target = whole_regions(sizes.next_eden / region_),
                            .survivor_cap = whole_regions(std::ceil(young_target / survivor_ratio_))};
  last_ = {used.after, counts.eden_target, pause.end()};
  return counts;
}

}  // namespace heapcast::g1
