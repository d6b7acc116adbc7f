#include "tools/collectors/g1/jdk8_regions.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "models/collectors/g1/ergonomics.hpp"
#include "models/jvm/causes.hpp"
#include "models/jvm/flag_value.hpp"
#include "models/jvm/flag_words.hpp"

namespace heapcast::g1 {

namespace {

// From here on, a size may be logged in tenths of a GiB.
constexpr Bytes roughly_logged_size = gib(10);
constexpr int usual_survivor_ratio = 8;  // HotSpot's

std::int64_t logged_number(const LogHeader& header, std::string_view flag, std::int64_t otherwise) {
  for (const std::string& word : header.flags) {
    if (flag_name_of(word) == flag)
      return parse_flag_number(word.substr(word.find('=') + 1)).value_or(otherwise);
  }
  return otherwise;
}

/// Without a header, the largest size that divides every young space.
Bytes region_size_in(const GcLog& log) {
  const LogHeader& header = log.header;
  if (header.region_size) return *header.region_size;
  if (header.max_heap && header.initial_heap) {
    const Bytes given(logged_number(header, "G1HeapRegionSize", 0));
    return region_size_rounded_down(given.positive() ? given
                                                     : (*header.max_heap + *header.initial_heap) / 4096);
  }
  std::int64_t divisor = 32;
  for (const PauseRecord& pause : log.pauses) {
    if (!pause.spaces) continue;
    for (const Bytes size : {pause.spaces->eden.before, pause.spaces->survivor.after}) {
      if (size < roughly_logged_size) divisor = std::gcd(divisor, std::llround(to_mib(size)));
    }
  }
  return mib(1) * divisor;
}

/// Follows the humongous bytes. Whatever the heap grows by outside eden is humongous, and whatever a young
/// pause frees outside the young generation was.
class HumongousTracker {
 public:
  explicit HumongousTracker(Bytes region) : region_(region) {}

  void note_cleanup(const HeapUsage& heap) {
    freed_ += std::max(heap.used.before - heap.used.after, Bytes());
  }

  Change<Bytes> follow(const PauseRecord& pause, Change<Bytes> tenured, bool from_empty_heap) {
    const Bytes growth = last_ != nullptr || from_empty_heap ? growth_before(pause) : Bytes();
    // Cleanup frees old regions too, so the two lose alike.
    const double kept = std::max(0.0, 1 - std::exchange(freed_, Bytes()) / (tenured_ + Bytes(1)));
    Change<Bytes> humongous;
    humongous.before = std::min(size_ * kept + growth, tenured.before);
    humongous.after = std::min(humongous.before - freed_by(pause, tenured, humongous.before), tenured.after);
    size_ = humongous.after;
    tenured_ = tenured.after;
    last_ = &pause;
    return humongous;
  }

 private:
  Bytes growth_before(const PauseRecord& pause) const {
    // The last eden region is full only if that is what brought the pause.
    const Bytes unfilled = pause.cause == cause::evacuation ? Bytes() : region_ / 2;
    const Bytes in_eden = std::max(pause.spaces->eden.before - unfilled, Bytes());
    const Bytes growth =
        pause.heap->used.before + freed_ - in_eden - (last_ != nullptr ? last_->heap->used.after : Bytes());
    const Bytes rounding = pause.heap->used.before < roughly_logged_size ? Bytes() : gib(0.15);
    return growth > region_ / 2 + rounding ? growth : Bytes();
  }

  Bytes freed_by(const PauseRecord& pause, Change<Bytes> tenured, Bytes humongous) {
    if (pause.is_full_gc()) return humongous * std::max(0.0, 1 - tenured.after / (tenured.before + Bytes(1)));
    if (pause.kind == PauseKind::mixed || pause.evacuation_failed) return humongous * eager_share_;
    const Bytes freed = std::clamp(tenured.before + promoted_by(pause) - tenured.after, Bytes(), humongous);
    if (humongous.positive()) eager_share_ = freed / humongous;
    return freed > region_ / 2 ? freed : Bytes();
  }

  /// The survivors that had reached the threshold. That some of them die makes up for overflow.
  Bytes promoted_by(const PauseRecord& pause) const {
    if (last_ == nullptr || !last_->ages || !pause.tenuring) return {};
    const int threshold = std::clamp(pause.tenuring->threshold, 0, oldest_age + 1);
    return std::accumulate(last_->ages->begin() + threshold, last_->ages->end(), Bytes());
  }

  Bytes region_;
  Bytes size_;
  Bytes tenured_;  ///< old and humongous
  Bytes freed_;    ///< by Cleanup, since the last collection
  double eager_share_ = 0;
  const PauseRecord* last_ = nullptr;
};

Change<Bytes> tenured_in(const PauseRecord& pause) {
  const Spaces& young = *pause.spaces;
  return {std::max(pause.heap->used.before - young.eden.before - young.survivor.before, Bytes()),
          std::max(pause.heap->used.after - young.eden.after - young.survivor.after, Bytes())};
}

}  // namespace

void count_regions_from_sizes(GcLog& log) {
  if (std::ranges::none_of(log.pauses, [](const PauseRecord& pause) { return pause.spaces.has_value(); }))
    return;
  const Bytes region = *(log.header.region_size = region_size_in(log));
  const auto count = [region](Bytes size) { return static_cast<int>(std::llround(size / region)); };
  const auto counts = [&](Change<Bytes> sizes) {
    return Change<int>{count(sizes.before), count(sizes.after)};
  };
  const std::int64_t ratio =
      std::clamp<std::int64_t>(logged_number(log.header, "SurvivorRatio", usual_survivor_ratio), 1, 1 << 20);
  HumongousTracker tracker(region);
  auto gap = log.gaps.begin();
  int young_target = 0;
  int old = 0;
  for (PauseRecord& pause : log.pauses) {
    for (; gap != log.gaps.end() && gap->time.after <= pause.start; ++gap) tracker = HumongousTracker(region);
    if (pause.kind == PauseKind::cleanup && pause.heap) tracker.note_cleanup(*pause.heap);
    if (!pause.spaces) continue;
    const Change<Bytes> tenured = tenured_in(pause);
    const Change<Bytes> humongous = tracker.follow(pause, tenured, log.from_jvm_start && young_target == 0);
    RegionCounts& regions =
        pause.regions.emplace(RegionCounts{.eden = counts(pause.spaces->eden),
                                           .survivor = counts(pause.spaces->survivor),
                                           .humongous = counts(humongous),
                                           .eden_target = count(pause.spaces->eden_capacity)});
    // The last survivor region is part empty, so this is up to a region more than the sizes suggest.
    const auto old_regions = [&](Bytes size) {
      return static_cast<int>(ceil_div(size + region / 2, region));
    };
    regions.old = {old_regions(tenured.before - humongous.before),
                   old_regions(tenured.after - humongous.after)};
    if (std::abs(regions.old.before - old) <= 1) regions.old.before = old;
    if (!pause.is(Role::collects_old) && !pause.is_full_gc())
      regions.old.after = std::max(regions.old.after, regions.old.before);
    old = regions.old.after;
    const int young = std::max(young_target, regions.eden.before + regions.survivor.before);
    regions.survivor_cap = std::max(regions.survivor.after, static_cast<int>((young + ratio - 1) / ratio));
    young_target = regions.eden_target + regions.survivor.after;
    pause.spaces = spaces_of(regions, region);
  }
}

}  // namespace heapcast::g1
