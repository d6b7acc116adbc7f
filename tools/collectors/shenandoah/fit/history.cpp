#include "tools/collectors/shenandoah/fit/history.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "models/collectors/registry.hpp"
#include "models/collectors/shenandoah/events.hpp"
#include "models/collectors/shenandoah/scope.hpp"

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
  Bytes old_freed;  ///< by an old marking after this collection: the regions in which it found nothing alive
  bool cancelled = false;
  bool compacted = false;
  bool collects = false;  ///< as against work on the old generation between young cycles

  void cover(Duration start, Duration end, const std::optional<HeapUsage>& usage) {
    collection.start = std::min(collection.start, start);
    collection.end = std::max(collection.end, end);
    if (usage) heap.push_back({start, usage->used});
  }

  void add(const PhaseRecord& phase) {
    cover(phase.start, phase.end(), phase.heap);
    const Roles roles = roles_of(phase);
    const shenandoah::Scope scope = shenandoah::scope_of(roles);
    if (scope == shenandoah::Scope::old) {
      if (roles.has(Role::marks)) collection.old_marking += phase.duration;
      if (phase.heap) old_freed += std::max(phase.heap->used.before - phase.heap->used.after, Bytes());
      return;
    }
    collects = true;
    collection.young_only = scope == shenandoah::Scope::young;
    if (phase.aborted) return;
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
    collects = collects || is_long;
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

  void absorb_old_work(const NumberedEvents& work) {
    collection.end = work.collection.end;
    collection.old_marking += work.collection.old_marking;
    old_freed += work.old_freed;
    collection.stalls += work.collection.stalls;
    collection.longest_stalls += work.collection.longest_stalls;
    heap.insert(heap.end(), work.heap.begin(), work.heap.end());
    if (work.figures.free_at_end) figures.free_at_end = work.figures.free_at_end;
    if (work.figures.old_garbage) figures.old_garbage = work.figures.old_garbage;
  }

  /// Takes in the pause that ended this cancelled cycle.
  void absorb(const NumberedEvents& pause) {
    collection.end = pause.collection.end;
    collection.long_pause = pause.collection.long_pause;
    heap.insert(heap.end(), pause.heap.begin(), pause.heap.end());
    compacted = pause.compacted;
    cancelled = false;
    figures.free_at_end = pause.figures.free_at_end;
    figures.old_used = pause.figures.old_used;
    if (figures.collectable_garbage) return;
    figures.collectable_garbage = pause.figures.collectable_garbage;
    figures.collectable_percent = pause.figures.collectable_percent;
    figures.immediate_garbage = pause.figures.immediate_garbage;
  }
};

std::vector<NumberedEvents> events_by_collection(const GcLog& log) {
  std::map<int, NumberedEvents> by_id;
  for (const PhaseRecord& phase : log.phases) {
    if (!roles_of(phase).has(Role::aside) || phase.name == shenandoah::event::filling.name)
      by_id[phase.id].add(phase);
  }
  for (const PauseRecord& pause : log.pauses) by_id[pause.id].add(pause);
  for (const ShenandoahFigures& figures : log.shenandoah) {
    if (const auto found = by_id.find(figures.id); found != by_id.end()) found->second.add(figures);
  }
  for (const CycleRecord& cycle : log.cycles) {
    if (const auto found = by_id.find(cycle.id);
        found != by_id.end() && shenandoah::scope_of(cycle.roles) != shenandoah::Scope::old)
      found->second.cancelled = cycle.outcome == CycleOutcome::cancelled;
  }

  std::vector<NumberedEvents> all;
  int last_id = 0;
  for (auto& [id, events] : by_id) {
    std::ranges::stable_sort(events.heap, {}, &NumberedEvents::HeapEvent::time);
    if (!all.empty() && all.back().cancelled && events.collection.long_pause.positive()) {
      all.back().absorb(events);
    } else if (!all.empty() && !events.collects && log.header.shenandoah_mode == "generational") {
      all.back().absorb_old_work(events);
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
    // A mixed collection counts its old garbage as collectable, but not in the total, so it may exceed 100%.
    const double most = collection.young_only ? std::numeric_limits<double>::infinity() : 1;
    const double share = std::min(most, (figures.collectable_percent + 0.5) / 100);
    collection.live = used_at_start - *figures.collectable_garbage / share;
  } else {
    // What was allocated during the cycle outlives it. The rest is live, or garbage that was not worth
    // copying.
    collection.live = collection.used_after - (collection.allocated_by_end - collection.allocated_by_start);
    collection.live_is_measured = false;
  }
  collection.live = std::max({collection.live, collection.copied.value_or(Bytes()), mib(1)});
}

/// A young cycle takes the whole old generation for alive. Old data dies as it comes in, by as much as the
/// next old marking finds.
void take_out_old_garbage(std::vector<ShenandoahCollection>& history,
                          const std::vector<NumberedEvents>& events) {
  constexpr double usual_old_deaths = 0.25;         // a guess, for a log without old marking
  std::vector<Bytes> old_used(history.size() + 1);  // at the start of each collection
  std::vector<Bytes> old_at_end(history.size());
  for (std::size_t i = 0; i < history.size(); ++i) {
    old_at_end[i] = events[i].figures.old_used.value_or(old_used[i]);
    old_used[i + 1] = std::max(old_at_end[i] - events[i].old_freed, Bytes());
    if (i == 0 && history[0].after_gap) old_used[0] = old_at_end[0];
  }
  std::size_t known = 0;
  Bytes known_live = old_used[0];
  double deaths = usual_old_deaths;
  const auto promoted_in = [&](std::size_t i) {
    return std::max(old_at_end[i] - old_used[i] + events[i].figures.mixed_garbage, Bytes());
  };
  const auto fill_until = [&](std::size_t end) {
    for (Bytes live = known_live; known < end; live += promoted_in(known++) * (1 - deaths)) {
      ShenandoahCollection& each = history[known];
      if (!each.young_only || events[known].compacted) continue;
      each.old_live = std::min(live, old_used[known]);
      each.live = std::max(each.live - old_used[known], mib(0.5)) + each.old_live;
    }
  };
  for (std::size_t i = 0; i < history.size(); ++i) {
    if (!events[i].figures.old_garbage) continue;
    // The next old trigger tells the live data exactly.
    const auto next = std::find_if(
        events.begin() + static_cast<std::ptrdiff_t>(i) + 1, events.end(),
        [](const NumberedEvents& each) { return each.figures.last_old_live || each.figures.old_garbage; });
    const Bytes at_most = std::max(old_at_end[i] - *events[i].figures.old_garbage, Bytes());
    const Bytes live =
        std::min(at_most, next != events.end() ? next->figures.last_old_live.value_or(at_most) : at_most);
    Bytes promoted(1);
    for (std::size_t k = known; k <= i; ++k) promoted += promoted_in(k);
    deaths = 1 - (live - known_live) / promoted;
    fill_until(i + 1);
    known_live = live;
    deaths = std::clamp(deaths, 0.0, 1.0);
  }
  fill_until(history.size());
}

}  // namespace

std::vector<ShenandoahCollection> shenandoah_history(const GcLog& log, Bytes max_heap) {
  std::vector<ShenandoahCollection> history;
  HeapAfter last{.time = log.program_start};
  const std::vector<NumberedEvents> all = events_by_collection(log);
  for (const NumberedEvents& events : all) {
    const ShenandoahFigures& figures = events.figures;
    ShenandoahCollection& collection = history.emplace_back(events.collection);
    if (history.size() == 1 || collection.after_gap) {
      last.used = {};
      last.free = figures.reserve ? std::optional(max_heap - *figures.reserve) : std::nullopt;
    }
    if (figures.collection_set_used > figures.collection_set_garbage && figures.collection_set_garbage) {
      collection.copied = *figures.collection_set_used - *figures.collection_set_garbage;
      collection.mixed = std::min(figures.mixed_live, *collection.copied);
      const Bytes young = *figures.collection_set_used - collection.mixed - figures.mixed_garbage;
      if (young.positive())
        collection.live_share_of_copied_regions =
            std::min(1.0, (*collection.copied - collection.mixed) / young);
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
  if (log.header.shenandoah_mode == "generational") take_out_old_garbage(history, all);
  return history;
}

}  // namespace heapcast::fit
