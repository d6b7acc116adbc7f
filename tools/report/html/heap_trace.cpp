#include "tools/report/html/heap_trace.hpp"

#include <algorithm>

#include "sim/heap/fates.hpp"

namespace heapcast::html {
namespace {

void offer_change(Thinner<Bytes>& series, Duration time, Bytes size) {
  if (series.entries().empty() || series.entries().back().item != size)
    series.offer_extremes(time, size.real(), size);
}

Bytes reachable_in(const HeapSnapshot& snapshot) {
  Bytes total;
  for (const Region& region : snapshot.regions) {
    for (const Slice& slice : region.slices) total += snapshot.fates->reachable(slice);
  }
  return total;
}

}  // namespace

void HeapTrace::on_start(const RunStart& start) {
  region_size_ = start.region_size;
  if (start.committed.positive()) note_usage({}, {}, {.committed = start.committed});
}

void HeapTrace::on_pause(const PauseRecord& pause) {
  if (pause.heap) note_usage(pause.start, pause.end(), *pause.heap);
  if (pause.insight && pause.insight->marking_threshold.positive())
    offer_change(marking_threshold_, pause.end(), pause.insight->marking_threshold);
  const std::optional<Spaces> spaces = pause.spaces_or(region_size_);
  if (!spaces || !region_size_.positive()) return;
  note_generations(pause.start,
                   {spaces->eden.before, spaces->survivor.before, spaces->old.before, spaces->large.before});
  note_generations(pause.end(),
                   {spaces->eden.after, spaces->survivor.after, spaces->old.after, spaces->large.after});
}

void HeapTrace::on_phase(const PhaseRecord& phase) {
  if (!phase.heap) return;
  // A phase that frees as the program allocates reports more before it than the heap can hold.
  HeapUsage usage = *phase.heap;
  usage.used.before = std::min(usage.used.before, usage.committed);
  note_usage(phase.start, phase.end(), usage);
}

void HeapTrace::on_heap(const HeapSnapshot& snapshot) {
  // A periodic snapshot falls inside a batch of allocation, where the clocks of the fates lag behind.
  if (snapshot.fates != nullptr && !snapshot.periodic)
    live_.offer({snapshot.time}, [&] { return reachable_in(snapshot); });

  if (snapshot.time < next_sample_) return;
  next_sample_ = snapshot.time + used_.interval();
  Bytes used;
  Bytes committed;
  for (const Region& region : snapshot.regions) {
    used += region.used;
    if (region.state != RegionState::empty_uncommitted) committed += snapshot.region_size;
  }
  // A pause reports the heap without the spare survivor space.
  if (snapshot.capacities) committed = snapshot.capacities->total() - snapshot.capacities->to;
  used_.offer_extremes(snapshot.time, used.real(), used);
  offer_change(committed_, snapshot.time, committed);
  if (snapshot.periodic && !generations_.entries().empty()) sample_generations(snapshot);
}

void HeapTrace::on_end(const RunEnd& end) {
  note_usage(end.time, end.time, {{end.used, end.used}, end.committed});
  live_.offer({end.time, 1}, [&] { return end.reachable; });
}

// Remark frees regions without counting them, so the pauses' own counts are not enough.
void HeapTrace::sample_generations(const HeapSnapshot& snapshot) {
  if (const SpaceSizes& used = snapshot.used_in_spaces; snapshot.capacities)
    return note_generations(snapshot.time, {used.eden, used.from, used.old, {}});
  int eden = 0;
  int survivor = 0;
  int old = 0;
  int humongous = 0;
  for (const Region& region : snapshot.regions) {
    if (region.empty()) continue;
    ++(region.humongous()                     ? humongous
       : region.generation == Generation::old ? old
       : region.age > 0                       ? survivor
                                              : eden);
  }
  note_generations(snapshot.time, {region_size_ * eden, region_size_ * survivor, region_size_ * old,
                                   region_size_ * humongous});
}

void HeapTrace::note_usage(Duration start, Duration end, const HeapUsage& usage) {
  used_.offer_extremes(start, usage.used.before.real(), usage.used.before);
  used_.offer_extremes(end, usage.used.after.real(), usage.used.after);
  offer_change(committed_, end, usage.committed);
}

void HeapTrace::note_generations(Duration time, const GenerationSizes& sizes) {
  const auto& [eden, survivor, old, large] = sizes;
  generations_.offer_extremes(time, (eden + survivor + old + large) / region_size_, sizes);
}

}  // namespace heapcast::html
