#include "models/collectors/shenandoah/stop_the_world.hpp"

#include <array>
#include <utility>

#include "models/collectors/shenandoah/generational/old_generation.hpp"
#include "models/collectors/shenandoah/work.hpp"
#include "models/jvm/log_size.hpp"
#include "sim/workers/gang_records.hpp"

namespace heapcast::shenandoah {
namespace {

using Point = Interruption::Point;

constexpr double least_fragmentation_gain = 0.01;  // HotSpot's
// A Full GC's marking also keeps every header; its other phases are like a cycle's. Fitted to recorded runs.
constexpr double full_marking_factor = 1.3;
constexpr double new_addresses_share_of_updating = 0.4;
constexpr double whole_collection_passes = 4;

std::string_view label_of(Point point) {
  constexpr std::array<std::string_view, 5> labels{"Outside of Cycle", "Roots", "Mark", "Evacuation",
                                                   "Update Refs"};
  return labels.at(static_cast<std::size_t>(point));
}

class LongPause {
 public:
  LongPause(Runtime& runtime, Collection& collection, PauseKind kind, std::string_view cause)
      : runtime_(runtime),
        collection_(collection),
        pause_{.id = runtime.simulation.next_gc_id(),
               .kind = kind,
               .cause = std::string(cause),
               .start = runtime.now(),
               .workers = runtime.choose(runtime.parallel_workers),
               .heap = HeapUsage{.used = {.before = runtime.heap.used()}},
               .insight = PauseInsight{}},
        metaspace_before_(runtime.metaspace.used()) {
    runtime.simulation.begin_pause();
    const Duration fixed = pause_time(runtime.costs, runtime.heap.size(), whole_collection_passes);
    runtime.simulation.spend_in_pause(fixed, fixed);
  }

  /// Returns false if a Full GC must follow.
  bool degenerate(Interruption from) {
    const Costs& costs = runtime_.costs;
    note_state_before();
    runtime_.free.recycle_trash(runtime_.now());
    if (from.point <= Point::marking) {
      enter_degenerated(Activity::Phase::marking);
      if (from.point != Point::marking) collection_.mark(pause_.workers);
      if (from.point != Point::marking && is_young_only(runtime_.scope)) work(collection_.scanning_work());
      work(marking_time(costs, collection_.marking().traced()) * from.share_left);
      collection_.choose(pause_.id);
      if (collection_.chosen().regions.empty()) collection_.close_early();
      if (!is_young_only(runtime_.scope)) unload_classes();
      runtime_.free.recycle_trash(runtime_.now());
    }
    if (from.point <= Point::evacuation && !evacuate()) return false;
    if (!collection_.chosen().regions.empty()) {
      enter_degenerated(Activity::Phase::updating_references);
      work(collection_.updating_work() * (from.point == Point::updating ? from.share_left : 1));
      collection_.release();
      runtime_.free.recycle_trash(runtime_.now());
    }
    // With generations, it takes two bad results in a row.
    const bool had_bad_progress = std::exchange(runtime_.made_bad_progress, !judge_progress());
    if (good_progress_ || (runtime_.settings.generational && !had_bad_progress)) return true;
    if (runtime_.settings.traits.uses_handshakes) say("gc", "Degenerated GC upgrading to Full GC");
    runtime_.remarks.cancelling(pause_.id, "Upgrade To Full GC");
    return false;
  }

  void collect_fully() {
    const Costs& costs = runtime_.costs;
    pause_.upgraded_to_full = pause_.kind == PauseKind::degenerated;
    note_state_before();
    collection_.abandon();
    if (runtime_.settings.generational) runtime_.scope = Scope::global;
    runtime_.free.recycle_trash(runtime_.now());
    enter({.global = Activity::Phase::marking, .full = true});
    const LiveData live = collection_.mark(pause_.workers).live;
    FullGcTimes& times = pause_.full_gc_times.emplace();
    times.tracing +=
        full_phase("Phase 1: Mark live objects", marking_time(costs, live) * full_marking_factor);
    unload_classes();
    times.moving += full_phase("Phase 2: Compute new object addresses",
                               updating_time(costs, live) * new_addresses_share_of_updating);
    times.tracing += full_phase("Phase 3: Adjust pointers", updating_time(costs, live));
    times.moving += full_phase("Phase 4: Move objects", evacuation_time(costs, live));
    collection_.compact();
    pause_.insight->copied += live.bytes;
    runtime_.made_bad_progress = !judge_progress();
  }

  PauseOutcome finish() {
    using enum CollectionResult::Kind;
    pause_.duration = runtime_.now() - pause_.start;
    pause_.heap = {{pause_.heap->used.before, runtime_.heap.used()}, runtime_.heap.committed()};
    pause_.metaspace = runtime_.metaspace.change_since(metaspace_before_);
    enter(collection_.activity(Activity::Phase::idle));
    if (!workers_.empty()) runtime_.simulation.audience().tell(&Observer::on_workers, pause_.id, workers_);
    runtime_.simulation.end_pause(pause_);
    const auto kind = pause_.kind == PauseKind::full ? full
                      : pause_.upgraded_to_full      ? upgraded_to_full
                                                     : degenerated;
    return {{kind, pause_.duration, runtime_.free.available()}, good_progress_};
  }

 private:
  void enter(const Activity& activity) { runtime_.simulation.set_activity(activity); }
  void enter_degenerated(Activity::Phase phase) {
    Activity activity = collection_.activity(phase);
    activity.degenerated = true;
    enter(activity);
  }
  void say(std::string_view tags, std::string_view text) const {
    runtime_.remarks.say(pause_.id, tags, "{}", text);
  }

  Duration work(Duration cpu) {
    const Costs& costs = runtime_.costs;
    const double cpus = runtime_.simulation.timeline().cpus();
    const GangResult played = run_gang(graph_work(costs, runtime_.noisy(cpu)),
                                       gang_of(costs, pause_.workers, cpus), runtime_.noise);
    if (runtime_.simulation.audience().wants().workers)
      add_shifts(workers_, played, runtime_.now() - pause_.start);
    const Duration elapsed = played.elapsed;
    runtime_.simulation.spend_in_pause(elapsed, elapsed * std::min<double>(pause_.workers, cpus));
    return elapsed;
  }

  Duration full_phase(std::string_view name, Duration cpu) {
    say("gc,phases,start", name);
    const Duration elapsed = work(cpu);
    runtime_.remarks.say(pause_.id, "gc,phases", "{} {:.3f}ms", name, to_ms(elapsed));
    return elapsed;
  }

  void unload_classes() {
    work(unloading_time(runtime_.costs, runtime_.metaspace.used()));
    runtime_.metaspace.unload_and_resize();
  }

  bool evacuate() {
    if (collection_.chosen().regions.empty()) return true;
    enter_degenerated(Activity::Phase::evacuating);
    const double share_before = collection_.share_evacuated();
    const Bytes copied_before = collection_.copied();
    const bool fits = collection_.evacuate(1);
    work(evacuation_time(runtime_.costs, collection_.to_copy()) *
         (collection_.share_evacuated() - share_before));
    pause_.insight->copied += collection_.copied() - copied_before;
    if (fits) return true;
    runtime_.remarks.cancelling(pause_.id, "Allocation Failure During Evacuation");
    say("gc", runtime_.settings.traits.uses_handshakes ? "Degenerated GC upgrading to Full GC"
                                                       : "Cannot finish degeneration, upgrading to Full GC");
    return false;
  }

  void note_state_before() {
    used_before_ = runtime_.heap.used();
    shape_before_ = runtime_.free.shape();
  }

  bool reaches(std::string_view what, Bytes gain, Bytes needed) const {
    runtime_.remarks.say(pause_.id, "gc,ergo", "{} progress for {} space: {}, need {}",
                         gain >= needed ? "Good" : "Bad", what, log_size(std::max(gain, Bytes())),
                         log_size(needed));
    return gain >= needed;
  }

  bool defragments(std::string_view what, double gain) const {
    runtime_.remarks.say(pause_.id, "gc,ergo", "{} progress for {} fragmentation: {:.1f}%, need {:.1f}%",
                         gain >= least_fragmentation_gain ? "Good" : "Bad", what, 100 * gain,
                         100 * least_fragmentation_gain);
    return gain >= least_fragmentation_gain;
  }

  bool judge_progress() {
    const FreeShape shape = runtime_.free.shape();
    const double share =
        is_young_only(runtime_.scope) ? collection_.old()->young_capacity() / runtime_.settings.capacity : 1;
    good_progress_ =
        reaches("free", runtime_.free.available(), runtime_.settings.critical_free * share) &&
        (reaches("used", used_before_ - runtime_.heap.used(), runtime_.heap.region_size()) ||
         defragments("internal", shape_before_.internal_fragmentation - shape.internal_fragmentation) ||
         defragments("external", shape_before_.external_fragmentation - shape.external_fragmentation));
    return good_progress_;
  }

  Runtime& runtime_;
  Collection& collection_;
  PauseRecord pause_;
  std::vector<WorkerRecord> workers_;
  Bytes metaspace_before_;
  Bytes used_before_;
  FreeShape shape_before_;
  bool good_progress_ = false;
};

}  // namespace

PauseOutcome collect_degenerated(Runtime& runtime, Collection& collection, Interruption from) {
  LongPause pause(runtime, collection, PauseKind::degenerated, label_of(from.point));
  if (!pause.degenerate(from)) pause.collect_fully();
  return pause.finish();
}

PauseOutcome collect_fully(Runtime& runtime, Collection& collection, std::string_view cause) {
  LongPause pause(runtime, collection, PauseKind::full, cause);
  pause.collect_fully();
  return pause.finish();
}

}  // namespace heapcast::shenandoah
