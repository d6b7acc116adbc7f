#include "tools/collectors/parts/runs/summary.hpp"

#include <algorithm>
#include <utility>

#include "models/collectors/registry.hpp"
#include "models/jvm/jvm.hpp"
#include "models/scenario.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast {
namespace {

/// Generational Shenandoah runs young cycles inside an old one, so GC numbers interleave.
constexpr std::size_t open_collections_kept = 64;

bool is_closing(const PhaseRecord& phase) {
  return roles_of(phase).has(Role::closes_collection);
}

template <class Amount>
void add_to_total(std::optional<Amount>& total, Amount amount) {
  total = std::min(total.value_or(Amount()) + amount, Amount::unlimited());
}

void append_nanoseconds(std::vector<double>& values, const std::vector<Duration>& times) {
  for (const Duration time : times) values.push_back(time.real());
}

}  // namespace

Bytes swept_between(const PauseRecord& last, const PauseRecord& next) {
  if (!last.spaces || !next.spaces || !next.capacities) return {};
  return std::max(last.spaces->old.after - next.spaces->old.before, Bytes());
}

SummaryContext summary_context(const Jvm& jvm, int cpus) {
  return {.pause_goal = model_of(jvm).pause_goal(jvm), .cpus = cpus};
}

SummaryContext summary_context(const Scenario& scenario, const Jvm& jvm) {
  SummaryContext context = summary_context(jvm, scenario.jvm.cpus);
  context.cpu_quota = scenario.jvm.cpu_quota;
  context.resident_memory = [jvm, other = scenario.other_memory](const HeapFootprint& heap, Bytes metaspace) {
    return resident_memory(jvm, heap, metaspace, other);
  };
  return context;
}

void SummaryObserver::on_pause(const PauseRecord& pause) {
  extend_to(pause.end());
  count_pause(pause);
  follow_cycle(pause);
  (pause.is(Role::aside) ? marking_pauses_ : collection_pauses_).push_back(pause.duration);
  if (pause.capacities && pause.spaces) {
    const Bytes swept = std::exchange(last_old_, pause.spaces->old.after) - pause.spaces->old.before;
    if (last_used_ && swept.positive()) *last_used_ -= swept;
  }
  if (pause.heap) {
    note_heap(pause.id, *pause.heap);
    if (!pause.is(Role::aside)) note_collection(pause.id, pause.heap->used.after);
  }
  if (pause.cpu) add_to_total(totals_.pause_cpu, pause.cpu->user + pause.cpu->system);
  if (pause.metaspace) peak_metaspace_ = std::max(peak_metaspace_, pause.metaspace->committed.before);
  if (!pause.insight) return;
  add_to_total(totals_.promoted, pause.insight->promoted);
  if (const auto predicted = pause.insight->predicted_survivors) {
    const Bytes miss = *predicted - pause.insight->survivors;
    mispredicted_survivors_ += std::max(miss, -miss);
    survivors_ += pause.insight->survivors;
  }
}

void SummaryObserver::count_pause(const PauseRecord& pause) {
  ++totals_.pauses;
  ++totals_.pauses_by_kind.at(static_cast<std::size_t>(pause.kind));
  totals_.pause_total += pause.duration;
  totals_.pause_max = std::max(totals_.pause_max, pause.duration);
  if (context_.pause_goal && pause.duration > *context_.pause_goal) ++totals_.pauses_over_goal;
  if (pause.evacuation_failed) ++totals_.evacuation_failures;
  if (pause.is(Role::takes_over)) ++totals_.degenerated_gcs;
  if (pause.is(Role::takes_over) && pause.upgraded_to_full) ++totals_.upgraded_gcs;
  if (pause.is_full_gc()) {
    ++totals_.full_gcs;
    if (!pause.cause.starts_with("System.gc")) ++totals_.forced_full_gcs;
  }
}

void SummaryObserver::follow_cycle(const PauseRecord& pause) {
  if (pause.is(Role::opens_collection)) {
    unfinished_cycle_ = pause.id;
  } else if (pause.is(Role::closes_collection)) {
    unfinished_cycle_.reset();
  } else if (unfinished_cycle_ && pause.is(Role::collects_all)) {
    forget_collection(*unfinished_cycle_);
    unfinished_cycle_.reset();
  }
}

void SummaryObserver::on_phase(const PhaseRecord& phase) {
  extend_to(phase.end());
  if (unfinished_cycle_ && is_closing(phase)) unfinished_cycle_.reset();
  if (!phase.heap) return;
  note_heap(phase.id, *phase.heap);
  note_collection(phase.id, phase.heap->used.after);
}

void SummaryObserver::on_cycle(const CycleRecord& cycle) {
  extend_to(cycle.end());
  ++totals_.cycles;
  totals_.cycle_time += cycle.duration;
  cycle_has_stalled_ = false;
}

void SummaryObserver::on_stall_record(const StallRecord& stall) {
  add_to_total(totals_.stalled, stall.duration);
  if (stall.wait.cause == StallCause::failed_allocation && !std::exchange(cycle_has_stalled_, true))
    ++totals_.stalled_cycles;
}

void SummaryObserver::on_end(const RunEnd& end) {
  extend_to(end.time);
  totals_.outcome = end.outcome;
  totals_.out_of_metaspace = end.out_of_metaspace;
  totals_.program_time = end.program_time;
  totals_.allocated = end.allocated;
  totals_.peak_used = end.peak_used;
  totals_.peak_committed = end.peak_committed;
  totals_.pause_cpu = end.pause_cpu;
  totals_.concurrent_cpu = end.concurrent_cpu;
  totals_.stalled = end.stalled;
  add_to_total(totals_.promoted, end.promoted_outside_pauses);
  note_service(end);
}

void SummaryObserver::note_service(const RunEnd& end) {
  totals_.throttled = end.throttled;
  if (end.latency) {
    totals_.latency_p50 = end.latency->p50;
    totals_.latency_p99 = end.latency->p99;
    totals_.latency_p999 = end.latency->p999;
    totals_.request_utilisation = end.latency->utilisation;
    totals_.last_request_wait = end.latency->last_wait;
  }
  if (!context_.resident_memory) return;
  const HeapFootprint heap{.committed = end.peak_committed,
                           .touched = end.peak_touched,
                           .used = end.peak_used,
                           .had_cycle = totals_.cycles > 0,
                           .had_full_gc = totals_.full_gcs + totals_.degenerated_gcs > 0};
  totals_.resident = context_.resident_memory(heap, std::max(peak_metaspace_, end.metaspace_committed));
  totals_.peak_rss = totals_.resident->total();
}

void SummaryObserver::extend_to(Duration time) {
  end_ = std::max(end_, time);
}

void SummaryObserver::note_heap(int id, const HeapUsage& heap) {
  // A log that starts later than the JVM does not show what was in the heap before.
  const Bytes before = last_used_.value_or(id == 0 ? Bytes() : heap.used.before);
  add_to_total(totals_.allocated, std::max(heap.used.before - before, Bytes()));
  last_used_ = heap.used.after;
  // A phase that frees as the program allocates reports more before it than was ever in the heap at once.
  const Bytes most = std::max(heap.committed, totals_.peak_committed.value_or(heap.used.before));
  totals_.peak_used =
      std::max({totals_.peak_used.value_or(Bytes()), std::min(heap.used.before, most), heap.used.after});
  totals_.peak_committed = std::max(totals_.peak_committed.value_or(Bytes()), heap.committed);
}

void SummaryObserver::note_collection(int id, Bytes heap_after) {
  forget_collection(id);
  recent_.push_back({id, heap_after});
  ++totals_.collections;
  heap_after_sum_ += heap_after.real();
  if (recent_.size() > open_collections_kept) recent_.pop_front();
}

void SummaryObserver::forget_collection(int id) {
  const auto found =
      std::find_if(recent_.begin(), recent_.end(), [id](const Collection& c) { return c.id == id; });
  if (found == recent_.end()) return;
  --totals_.collections;
  heap_after_sum_ -= found->heap_after.real();
  recent_.erase(found);
}

Summary SummaryObserver::summary() const {
  Summary summary = totals_;
  summary.elapsed = std::max(end_ - context_.origin, Duration());
  summary.pause_goal = context_.pause_goal;

  std::vector<double> times;
  append_nanoseconds(times, collection_pauses_);
  summary.collection_pause_p90 = nanoseconds(quantile(times, 0.9));
  append_nanoseconds(times, marking_pauses_);
  summary.pause_p50 = nanoseconds(quantile(times, 0.5));
  summary.pause_p90 = nanoseconds(quantile(times, 0.9));
  summary.pause_p99 = nanoseconds(quantile(times, 0.99));

  if (summary.collections > 0) {
    summary.mean_heap_after = Bytes::rounded(heap_after_sum_ / static_cast<double>(summary.collections));
  }
  if (survivors_.positive()) summary.survival_error = mispredicted_survivors_ / survivors_;
  if (summary.pause_cpu && summary.concurrent_cpu && context_.cpus > 0 && summary.elapsed.positive()) {
    summary.gc_cpu_share = (*summary.pause_cpu + *summary.concurrent_cpu) / summary.elapsed /
                           context_.cpu_quota.value_or(context_.cpus);
  }
  return summary;
}

}  // namespace heapcast
