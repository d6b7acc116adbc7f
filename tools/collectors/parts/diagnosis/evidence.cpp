#include "tools/collectors/parts/diagnosis/evidence.hpp"

#include <utility>

#include "models/jvm/causes.hpp"
#include "tools/collectors/registry.hpp"

namespace heapcast::html {

void Symptom::add(const PauseRecord& pause) {
  ++count;
  total += pause.duration;
  if (pause.duration > longest) {
    longest = pause.duration;
    longest_at = pause.start;
  }
  if (pause.heap) used_after += pause.heap->used.after;
  if (pause.insight) promoted += pause.insight->promoted;
  if (pause.regions) young_regions += pause.regions->eden.before + pause.regions->survivor.before;
}

void EvidenceObserver::on_start(const RunStart& start) {
  evidence_.region_size = start.region_size;
  goal_ = model_of(jvm_).pause_goal(jvm_).value_or(Duration::unlimited());
  smallest_young_share_ = tools_of(jvm_).smallest_young_share(jvm_);
}

void EvidenceObserver::on_pause(const PauseRecord& pause) {
  if (pause.is_full_gc() && pause.cause == cause::system_gc) {
    evidence_.explicit_full.add(pause);
  } else if (pause.is_full_gc() && !pause.cause.starts_with("Metadata")) {
    note_forced_full(pause);
  }
  if (pause.is(Role::takes_over)) evidence_.degenerated.add(pause);
  if (pause.evacuation_failed) evidence_.evacuation_failed.add(pause);
  if (pause.cause == cause::humongous) evidence_.for_humongous.add(pause);
  if (pause.cause.starts_with("Metadata")) evidence_.for_metadata.add(pause);
  if (pause.is(Role::collects_young)) note_young(pause);
  if (pause.insight && pause.insight->marking_threshold.positive())
    marking_threshold_ = pause.insight->marking_threshold;
}

void EvidenceObserver::note_forced_full(const PauseRecord& pause) {
  if (!evidence_.forced_full) evidence_.threshold_before_full = marking_threshold_;
  evidence_.forced_full.add(pause);
  if (!std::exchange(young_since_full_, false)) evidence_.back_to_back_full.add(pause);
  constexpr double nearly_grown = 0.8;
  if (pause.capacities &&
      pause.capacities->before.old < (jvm_.size("MaxHeapSize") - jvm_.size("MaxNewSize")) * nearly_grown) {
    evidence_.full_while_growing.add(pause);
  }
}

void EvidenceObserver::note_young(const PauseRecord& pause) {
  young_since_full_ |= pause.heap && pause.heap->used.after < pause.heap->used.before;
  evidence_.young.add(pause);
  if (pause.duration > goal_) evidence_.young_over_goal.add(pause);
  const Bytes region = evidence_.region_size;
  const std::optional<Spaces> spaces = pause.spaces_or(region);
  if (!spaces || !pause.heap) return;
  if (spaces->survivor_capacity.positive() && spaces->survivor.after >= spaces->survivor_capacity)
    evidence_.survivor_overflow.add(pause);
  const double smallest = smallest_young_share_ * (pause.heap->committed / region);
  const bool at_smallest = spaces->eden.before <= region ||
                           (spaces->eden.before + spaces->survivor.before) / region <= smallest + 1;
  if (pause.duration > goal_ && at_smallest) evidence_.smallest_young_over_goal.add(pause);
}

void EvidenceObserver::on_cycle(const CycleRecord& cycle) {
  if (cycle.outcome == CycleOutcome::cancelled) ++evidence_.cancelled_cycles;
}

void EvidenceObserver::on_heap(const HeapSnapshot& snapshot) {
  if (snapshot.periodic || snapshot.time < next_sample_) return;
  // Samples grow rarer as the run goes on, so that a long run takes few more of them than a short one.
  next_sample_ = snapshot.time * 1.005;
  Evidence::Humongous now{.time = snapshot.time};
  for (const Region& region : snapshot.regions) {
    if (!region.starts_humongous() || region.slices.empty()) continue;
    const Bytes size = region.slices.front().bytes;
    ++now.objects;
    now.bytes += size;
    now.waste += align_up(size, snapshot.region_size) - size;
  }
  if (now.waste > evidence_.humongous.waste) evidence_.humongous = now;
}

void EvidenceObserver::on_end(const RunEnd& end) {
  evidence_.live_at_end = end.reachable;
  evidence_.metaspace_at_end = end.metaspace_committed;
}

}  // namespace heapcast::html
