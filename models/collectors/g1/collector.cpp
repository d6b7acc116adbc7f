#include "models/collectors/g1/collector.hpp"

#include <algorithm>
#include <cmath>

#include "models/collectors/g1/full_gc.hpp"
#include "models/collectors/g1/young_pause.hpp"
#include "models/jvm/causes.hpp"
#include "models/jvm/tlab_settings.hpp"

namespace heapcast::g1 {
namespace {

// HotSpot's: the young target is revised after this, or after this many times the root of the time to go.
constexpr Duration shortest_revision_period = milliseconds(50);
constexpr double revision_period_factor = 4;
constexpr Duration longest_time_to_go = seconds(3600);
constexpr double most_inherited_share = 0.7;  // a guess

/// Where objects go, and what is tried when there is no room for them.
class G1 final : public Collector {
 public:
  G1(Simulation& simulation, const Jvm& jvm, const Scenario& scenario, const Registry& registry)
      : g1_(simulation, jvm, scenario, registry),
        marking_(g1_, jvm),
        young_(g1_, marking_, jvm, scenario.heuristics),
        full_(g1_, marking_, jvm),
        tlabs_(tlab_settings_of(jvm, g1_.regions.size() / 2)),
        min_expansion_(jvm.size("MinHeapDeltaBytes")),
        periodic_interval_(milliseconds(jvm.real("G1PeriodicGCInterval"))),
        periodic_is_concurrent_(jvm.enabled("G1PeriodicGCInvokesConcurrent")),
        explicit_is_disabled_(jvm.enabled("DisableExplicitGC")),
        explicit_is_concurrent_(jvm.enabled("ExplicitGCInvokesConcurrent")),
        marking_unloads_(jvm.enabled("ClassUnloadingWithConcurrentMark")) {
    if (jvm.has("G1ConcRefinementServiceIntervalMillis")) {
      sampling_period_ = milliseconds(std::max(1.0, jvm.real("G1ConcRefinementServiceIntervalMillis")));
    }
    begin_mutator_period();
    if (periodic_interval_.positive()) schedule_periodic_check();
  }

  Bytes room() const override {
    return tlabs_.objects_in(room_in(current_) + room_in(retained_) +
                             g1_.regions.size() * eden_regions_left());
  }
  Bytes largest_ordinary_object() const override { return g1_.regions.size() / 2; }

  void allocate(const Batch& batch) override {
    BatchCursor cursor{batch, tlabs_.footprint_of(batch.bytes)};
    if (room_in(retained_).positive()) g1_.sim.place(cursor, retained_);
    while (cursor.left().positive()) {
      if (!room_in(current_).positive()) open_eden_region();
      g1_.sim.place(cursor, current_);
    }
  }

  void allocate(const LargeObject& object) override {
    if (object.size > largest_ordinary_object()) return allocate_humongous(object);
    if (room_in(retained_) >= object.size) return g1_.sim.place(object, retained_);
    if (room_in(current_) < object.size) {
      if (room_in(current_) > room_in(retained_)) retained_ = current_;
      open_eden_region();
    }
    g1_.sim.place(object, current_);
  }

  void inherit(const Batch& batch, Bytes committed) override {
    Regions& regions = g1_.regions;
    regions.commit(std::max(0, static_cast<int>(ceil_div(committed, regions.size())) - regions.committed()));
    Bytes live;
    for (const Cohort& cohort : batch.cohorts) live += cohort.bytes;
    // A smaller heap would have collected some of the garbage.
    const Bytes most = regions.size() * regions.available() * most_inherited_share;
    BatchCursor cursor{batch, std::max(live, std::min(batch.bytes, most))};
    while (cursor.left().positive()) {
      if (regions.available() == 0) throw OutOfMemory();
      g1_.sim.place(cursor, regions.take_old());
    }
    g1_.metaspace.unload_and_resize();
    if (committed.positive()) g1_.policy.assume_long_past();
    g1_.policy.begin_mutator_period(g1_.sim.now());
    begin_mutator_period();
  }

  void dirty_cards(double cards) override { g1_.card_table.dirty(cards); }
  void drop_classes(Bytes metaspace) override { g1_.metaspace.drop(metaspace); }

  void load_classes(Bytes more) override {
    Metaspace& metaspace = g1_.metaspace;
    // What is loaded before anything is allocated belongs to the JVM's start, which raises the mark instead.
    if (metaspace.crosses_threshold(more) && g1_.sim.allocated().positive()) {
      if (marking_unloads_) {
        request_collection(cause::metadata);
      } else {
        collect_fully(cause::metadata, false);
      }
    }
    if (metaspace.crosses_limit(more)) collect_fully(cause::metadata, false);
    if (metaspace.crosses_limit(more)) collect_fully(cause::metadata_last_resort, true);
    if (metaspace.crosses_limit(more)) throw OutOfMemory();
    metaspace.load(more);
  }

  void request_collection(std::string_view why) override {
    cause::Request request = cause::request_for(why);
    if (request == cause::Request::by_user) {
      if (explicit_is_disabled_ && why == cause::system_gc) return;
      request = explicit_is_concurrent_ ? cause::Request::concurrent : cause::Request::full;
    }
    if (request == cause::Request::full) return collect_fully(why, false);
    if (request == cause::Request::young) return collect_young(why);

    Phases& phases = g1_.policy.phases();
    const bool polite = why == cause::metadata || why == cause::periodic;
    if (why == cause::metadata || !phases.cycle_running()) phases.set_marking_requested(true);
    if (!phases.cycle_running()) collect_young(why, !polite);
    if (g1_.regions.available() == 0 && g1_.regions.eden_count() == 0) compact(why, true);
  }

  void describe(RunEnd& end) const override {
    end.survivor_regions = g1_.regions.survivor_count();
    end.young_regions = end.survivor_regions + g1_.regions.eden_count();
    end.metaspace_used = g1_.metaspace.used();
    end.metaspace_committed = g1_.metaspace.committed();
  }

 private:
  Bytes room_in(int region) const { return region == no_region ? Bytes() : g1_.heap.room_in(region); }

  int eden_regions_allowed() const {
    const int young = g1_.regions.eden_count() + g1_.regions.survivor_count();
    return std::clamp(g1_.policy.young_target().regions - young, 0, g1_.regions.free());
  }

  /// Until the target is reached, or a preventive pause comes first.
  int eden_regions_left() const {
    const auto prevented = [this](int more) {
      return g1_.policy.needs_preventive_pause(g1_.regions.eden_count() + more - 1, more);
    };
    int most = eden_regions_allowed();
    if (most == 0 || !prevented(most)) return most;
    int least = 0;
    while (most - least > 1) {
      const int middle = least + (most - least) / 2;
      (prevented(middle) ? most : least) = middle;
    }
    return least;
  }

  void open_eden_region() {
    const bool preventive = g1_.policy.needs_preventive_pause(g1_.regions.eden_count(), 1);
    if (preventive || eden_regions_allowed() == 0) {
      collect_young(preventive ? cause::preventive : cause::evacuation);
      make_room(cause::evacuation, {}, [this] { return g1_.regions.free() > 0 || expand(); });
    }
    current_ = g1_.regions.take_eden();
  }

  void allocate_humongous(const LargeObject& object) {
    const Bytes footprint = align_up(object.size, g1_.regions.size());
    const auto length = static_cast<int>(
        std::min<std::int64_t>(floor_div(footprint, g1_.regions.size()), g1_.heap.size() + 1));
    if (g1_.policy.needs_marking(object.size)) {
      g1_.policy.phases().set_marking_requested(true);
      collect_young(cause::humongous);
    }
    const bool preventive = g1_.policy.needs_preventive_pause(g1_.regions.eden_count(), length);
    int first = preventive ? no_region : g1_.regions.find_run(length);
    const bool in_pause = first == no_region;
    if (in_pause) {
      collect_young(preventive ? cause::preventive : cause::humongous);
      make_room(cause::humongous, footprint,
                [&] { return (first = g1_.regions.find_run(length)) != no_region; });
    }
    g1_.sim.place_humongous(object, first, Generation::old, true);
    g1_.regions.add_humongous(first);
    if (object.shape == Shape::reference_array) g1_.card_table.dirty_array(object.size);
    if (!in_pause) return;
    g1_.policy.note_humongous_in_pause(footprint);
    if (g1_.policy.needs_marking({})) g1_.policy.phases().set_marking_requested(true);
  }

  /// What follows a young pause that did not free enough.
  template <class Attempt>
  void make_room(std::string_view why, Bytes request, Attempt found_room) {
    if (found_room()) return;
    compact(why, false, request);
    if (found_room()) return;
    compact(why, true, request);
    if (!found_room()) throw OutOfMemory();
  }

  bool expand() {
    return g1_.regions.commit(
               static_cast<int>(std::max<std::int64_t>(1, ceil_div(min_expansion_, g1_.regions.size())))) > 0;
  }

  void collect_young(std::string_view why, bool insist_on_marking = false) {
    young_.collect(why, insist_on_marking);
    begin_mutator_period();
  }

  /// The Full GC after a young pause for this cause.
  void compact(std::string_view why, bool thorough, Bytes request = {}) {
    if (!g1_.traits.full_gc_has_own_cause)
      return collect_fully(g1_.traits.full_gc_is_parallel ? why : cause::allocation_failure, thorough,
                           request);
    const std::string_view note = thorough ? "Attempting maximal full compaction clearing soft references"
                                           : "Attempting full compaction";
    g1_.sim.audience().tell(&Observer::on_note, g1_.sim.now(), -1, "gc,ergo", note);
    collect_fully(cause::compaction, thorough, request);
  }

  void collect_fully(std::string_view why, bool thorough, Bytes request = {}) {
    full_.collect(why, thorough, request);
    begin_mutator_period();
  }

  void begin_mutator_period() {
    current_ = retained_ = no_region;
    const int eden = g1_.policy.young_target().regions - g1_.regions.survivor_count();
    tlabs_.resize(g1_.regions.size() * eden,
                  std::min<double>(g1_.sim.workload().threads(), g1_.sim.timeline().cpus()));
    g1_.sim.timeline().cancel(revision_);
    if (g1_.policy.revision_matters()) schedule_revision();
  }

  void schedule_revision() {
    Duration period = sampling_period_;
    if (g1_.traits.refinement_revises_young) {
      const double rate = g1_.policy.model().eden_regions_per_ms();
      const double to_go_ms =
          std::min(rate > 0 ? eden_regions_allowed() / rate : 0, to_ms(longest_time_to_go));
      period = std::max(shortest_revision_period, milliseconds(revision_period_factor * std::sqrt(to_go_ms)));
    }
    revision_ = g1_.sim.timeline().after(period, [this] {
      g1_.policy.revise_young_target(g1_.sim.now(), g1_.cards());
      schedule_revision();
    });
  }

  void schedule_periodic_check() {
    g1_.sim.timeline().after(periodic_interval_, [this] {
      const bool due = g1_.sim.now() - g1_.last_collection_end >= periodic_interval_;
      if (due && !g1_.policy.phases().cycle_running()) {
        periodic_is_concurrent_ ? request_collection(cause::periodic) : collect_fully(cause::periodic, false);
      }
      schedule_periodic_check();
    });
  }

  State g1_;
  MarkingCycle marking_;
  YoungCollector young_;
  FullCollector full_;
  Tlabs tlabs_;
  Bytes min_expansion_;
  Duration periodic_interval_;
  Duration sampling_period_;
  bool periodic_is_concurrent_;
  bool explicit_is_disabled_;
  bool explicit_is_concurrent_;
  bool marking_unloads_;
  int current_ = no_region;
  int retained_ = no_region;  ///< an eden region that a large object did not fit into
  EventQueue::Id revision_ = 0;
};

}  // namespace

std::unique_ptr<Collector> make_collector(Simulation& simulation, const Jvm& jvm, const Scenario& scenario,
                                          const Registry& registry) {
  return std::make_unique<G1>(simulation, jvm, scenario, registry);
}

}  // namespace heapcast::g1
