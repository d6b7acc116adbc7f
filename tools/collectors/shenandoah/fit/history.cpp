#include "tools/collectors/shenandoah/fit/history.hpp"

#include <algorithm>
#include <map>

#include "models/collectors/registry.hpp"

namespace heapcast::fit {
namespace {

// The log gives collectable garbage in whole percent of all garbage. Below this, that is too coarse to use.
constexpr int least_useful_percent = 10;

/// All that the log says under one GC(n).
struct NumberedEvents {
  struct HeapEvent {
    Duration time;
    Change<Bytes> used;
  };

  ShenandoahCollection collection{.start = Duration::unlimited()};
  ShenandoahFigures figures;
  std::vector<HeapEvent> heap;
  bool cancelled = false;
  bool compacted = false;

  void cover(Duration start, Duration end, const std::optional<HeapUsage>& usage) {
    collection.start = std::min(collection.start, start);
    collection.end = std::max(collection.end, end);
    if (usage) heap.push_back({start, usage->used});
  }

  void add(const PhaseRecord& phase) {
    cover(phase.start, phase.end(), phase.heap);
    if (phase.aborted) return;
    const Roles roles = roles_of(phase);
    if (roles.has(Role::marks)) {
      collection.marking += phase.duration;
      collection.workers = phase.workers;
    }
    if (roles.has(Role::relocates)) collection.evacuation += phase.duration;
    if (roles.has(Role::updates_references)) collection.updating += phase.duration;
    if (roles.has(Role::unloads_classes)) collection.unloading += phase.duration;
  }

  void add(const PauseRecord& pause) {
    const bool is_long = pause.kind == PauseKind::degenerated || pause.kind == PauseKind::full;
    cover(pause.start, pause.end(), is_long ? pause.heap : std::nullopt);
    (is_long ? collection.long_pause : collection.short_pauses) += pause.duration;
    compacted = compacted || pause.kind == PauseKind::full || pause.upgraded_to_full;
    if (pause.kind == PauseKind::full && pause.cause != "Allocation Failure")
      collection.request = pause.cause;
  }

  void add(const ShenandoahFigures& logged) {
    figures = logged;
    collection.stalls = logged.pacing_stalls.value_or(Duration());
    collection.longest_stalls = logged.longest_pacing_stalls;
    collection.metaspace = logged.metaspace;
    const std::string_view mark = "equest (";
    const std::size_t at = logged.trigger.find(mark);
    if (at != std::string::npos && logged.trigger.ends_with(')'))
      collection.request =
          logged.trigger.substr(at + mark.size(), logged.trigger.size() - at - mark.size() - 1);
    if (!logged.metaspace && logged.trigger.starts_with("Metadata GC")) collection.request = logged.trigger;
  }

  /// Takes in the pause that ended this cancelled cycle.
  void absorb(const NumberedEvents& pause) {
    collection.end = pause.collection.end;
    collection.long_pause = pause.collection.long_pause;
    heap.insert(heap.end(), pause.heap.begin(), pause.heap.end());
    compacted = pause.compacted;
    cancelled = false;
    figures.free_at_end = pause.figures.free_at_end;
    if (figures.collectable_garbage) return;
    figures.collectable_garbage = pause.figures.collectable_garbage;
    figures.collectable_percent = pause.figures.collectable_percent;
    figures.immediate_garbage = pause.figures.immediate_garbage;
  }
};

std::vector<NumberedEvents> events_by_collection(const GcLog& log) {
  std::map<int, NumberedEvents> by_id;
  for (const PhaseRecord& phase : log.phases) {
    if (!roles_of(phase).has(Role::aside)) by_id[phase.id].add(phase);
  }
  for (const PauseRecord& pause : log.pauses) by_id[pause.id].add(pause);
  for (const ShenandoahFigures& figures : log.shenandoah) {
    if (const auto found = by_id.find(figures.id); found != by_id.end()) found->second.add(figures);
  }
  for (const CycleRecord& cycle : log.cycles) {
    if (const auto found = by_id.find(cycle.id); found != by_id.end())
      found->second.cancelled = cycle.outcome == CycleOutcome::cancelled;
  }

  std::vector<NumberedEvents> all;
  int last_id = 0;
  for (auto& [id, events] : by_id) {
    std::ranges::stable_sort(events.heap, {}, &NumberedEvents::HeapEvent::time);
    if (!all.empty() && all.back().cancelled && events.collection.long_pause.positive()) {
      all.back().absorb(events);
    } else {
      events.collection.after_gap = all.empty() ? !log.from_jvm_start : id > last_id + 1;
      all.push_back(std::move(events));
    }
    last_id = id;
  }
  // A cycle that the end of the log cut short shows no heap.
  std::erase_if(all, [](const NumberedEvents& events) { return events.heap.empty(); });
  return all;
}

/// The heap as the last collection left it.
struct HeapAfter {
  Duration time;
  Bytes used;
  Bytes allocated;
  std::optional<Bytes> free;
};

Bytes allocated_while_idle(const NumberedEvents& events, const HeapAfter& last) {
  const NumberedEvents::HeapEvent& first = events.heap.front();
  const Bytes until_first = std::max(first.used.before - last.used, Bytes());
  if (last.free && events.figures.free_at_start)
    return std::clamp(*last.free - *events.figures.free_at_start, Bytes(), until_first);
  if (first.time <= last.time || events.collection.after_gap) return until_first;
  return until_first * std::clamp((events.collection.start - last.time) / (first.time - last.time), 0.0, 1.0);
}

void derive_live_data(ShenandoahCollection& collection, const NumberedEvents& events, Bytes used_at_start) {
  const ShenandoahFigures& figures = events.figures;
  collection.immediate_garbage = figures.immediate_garbage.value_or(Bytes());
  collection.live_is_measured = true;
  if (events.compacted) {
    collection.live = collection.used_after;
  } else if (figures.collectable_garbage && figures.collectable_percent >= least_useful_percent) {
    const double share = std::min(1.0, (figures.collectable_percent + 0.5) / 100);
    collection.live = used_at_start - *figures.collectable_garbage / share;
  } else {
    // What was allocated during the cycle outlives it. The rest is live, or garbage that was not worth
    // copying.
    collection.live = collection.used_after - (collection.allocated_by_end - collection.allocated_by_start);
    collection.live_is_measured = false;
  }
  collection.live = std::max({collection.live, collection.copied.value_or(Bytes()), mib(1)});
}

}  // namespace

std::vector<ShenandoahCollection> shenandoah_history(const GcLog& log, Bytes max_heap) {
  std::vector<ShenandoahCollection> history;
  HeapAfter last{.time = log.program_start};
  for (const NumberedEvents& events : events_by_collection(log)) {
    const ShenandoahFigures& figures = events.figures;
    ShenandoahCollection& collection = history.emplace_back(events.collection);
    if (history.size() == 1 || collection.after_gap) {
      last.used = {};
      last.free = figures.reserve ? std::optional(max_heap - *figures.reserve) : std::nullopt;
    }
    if (figures.collection_set_used > figures.collection_set_garbage && figures.collection_set_garbage) {
      collection.copied = *figures.collection_set_used - *figures.collection_set_garbage;
      collection.live_share_of_copied_regions = *collection.copied / *figures.collection_set_used;
    }

    const Bytes idle = allocated_while_idle(events, last);
    Bytes growth;
    Bytes used = last.used;
    for (const NumberedEvents::HeapEvent& event : events.heap) {
      growth += event.used.before - used;
      used = event.used.after;
    }
    if (collection.evacuation.positive()) growth -= collection.copied.value_or(Bytes());
    collection.allocated_by_start = last.allocated + idle;
    collection.allocated_by_end = last.allocated + std::max(growth, idle);
    collection.used_after = used;
    derive_live_data(collection, events, last.used + idle);
    last = {collection.end, used, collection.allocated_by_end, figures.free_at_end};
  }
  return history;
}

}  // namespace heapcast::fit
