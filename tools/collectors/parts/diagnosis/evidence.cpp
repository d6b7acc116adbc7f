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
  if (pause.insight) {
    promoted += pause.insight->promoted;
  } else if (pause.spaces && pause.is(Role::collects_young)) {
    promoted += std::max(pause.spaces->old.after - pause.spaces->old.before, Bytes());
  }
  if (pause.regions) young_regions += pause.regions->eden.before + pause.regions->survivor.before;
}

void EvidenceObserver::on_start(const RunStart& start) {
  evidence_.region_size = start.region_size;
  goal_ = model_of(jvm_).pause_goal(jvm_).value_or(Duration::unlimited());
  smallest_young_share_ = tools_of(jvm_).smallest_young_share(jvm_);
}

void EvidenceObserver::on_pause(const PauseRecord& pause) {
  live_.on_pause(pause);
  note_cpu(pause);
  if (pause.spaces) note_humongous(pause, *pause.spaces);
  if (pause.met_pinned) evidence_.pinned.add(pause);
  if (pause.cause == cause::gc_locker) evidence_.for_gc_locker.add(pause);
  if (pause.is_full_gc() && cause::request_for(pause.cause) == cause::Request::by_user) {
    evidence_.explicit_full.add(pause);
  } else if (pause.is_full_gc() && pause.cause.starts_with("Heap ")) {
    evidence_.for_tools.add(pause);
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
  if (!pause.insight && pause.kind == PauseKind::concurrent_start && pause.spaces)
    marking_threshold_ = pause.spaces->old.before + pause.spaces->large.before;
}

void EvidenceObserver::note_cpu(const PauseRecord& pause) {
  if (!pause.cpu || pause.insight || pause.duration < cpu_time_tick) return;
  evidence_.cpu.real += pause.duration;
  evidence_.cpu.user += pause.cpu->user;
  evidence_.cpu.system += pause.cpu->system;
  evidence_.cpu.of_all_workers += pause.duration * std::max(pause.workers, 1);
}

// What a young pause leaves, and the next no longer finds, a marking has freed in between.
void EvidenceObserver::note_humongous(const PauseRecord& pause, const Spaces& spaces) {
  const Bytes freed = humongous_left_ - spaces.large.before;
  Evidence::Lingering& worst = evidence_.lingering;
  const Duration until = last_cycle_end_ > humongous_since_ ? last_cycle_end_ : pause.start;
  if (freed.real() * (until - humongous_since_).real() >
      worst.bytes.real() * (worst.until - worst.from).real())
    worst = {freed, humongous_since_, until};
  constexpr double marked_change = 0.25;
  const Bytes left = spaces.large.after;
  if (std::max(left - humongous_left_, humongous_left_ - left) > left * marked_change)
    humongous_since_ = pause.end();
  humongous_left_ = left;
}

void EvidenceObserver::note_forced_full(const PauseRecord& pause) {
  if (!evidence_.forced_full) evidence_.threshold_before_full = marking_threshold_;
  evidence_.forced_full.add(pause);
  if (pause.spaces)
    evidence_.humongous_freed_by_full_gcs += pause.spaces->large.before - pause.spaces->large.after;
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
  live_.on_cycle(cycle);
  last_cycle_end_ = cycle.end();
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
  evidence_.live = live_.trend();
}

void EvidenceObserver::end_log(const GcLog& log) {
  if (const auto read = tools_of(log.collector).live_readings) live_.use_readings(read(log));
  evidence_.live = live_.trend();
  evidence_.live_at_end = evidence_.live.latest;
  evidence_.is_logged = true;
  evidence_.safepoints = log.safepoints;
  for (const PauseRecord& pause : log.pauses) {
    if (pause.metaspace) evidence_.metaspace_at_end = pause.metaspace->committed.after;
  }
}

}  // namespace heapcast::html
