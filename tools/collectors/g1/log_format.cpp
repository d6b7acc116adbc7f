#include "tools/collectors/g1/log_format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "tools/collectors/g1/jdk8_format.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast::g1 {

namespace {

constexpr auto own_header_rules = std::to_array<HeaderRule>({
    {"Periodic GC: Disabled", [](Scanner&, LogHeader& header) { header.periodic_gc_interval = Duration(); }},
    {"Periodic GC Interval: ",
     [](Scanner& in, LogHeader& header) { header.periodic_gc_interval = in.duration(); }},

    // JDK 14 and older.
    {"Heap region size: ",
     [](Scanner& in, LogHeader& header) {
       header.region_size = in.size();
       note_newest_jdk(header, 14);
     }},

});

template <auto Member>
void read_region_change(Scanner& in, PauseRecord& pause) {
  present(pause.regions).*Member = in.count_change();
}

// Optional increments repeat two of the phases, and add to them.
template <auto Member>
void read_phase_time(Scanner& in, PauseRecord& pause) {
  Duration& time = present(pause.times).*Member;
  const bool negative = in.take("-");  // "Other" is a difference, which rounding may leave below zero
  const Duration logged = in.duration();
  if (!negative)
    time = std::min(time + logged, Duration::unlimited() / 8);  // so that the phases can be added up
}

void read_eden(Scanner& in, PauseRecord& pause) {
  RegionCounts& regions = present(pause.regions);
  regions.eden = in.count_change();
  regions.eden_target = in.expect("(").count();
}

void read_survivors(Scanner& in, PauseRecord& pause) {
  RegionCounts& regions = present(pause.regions);
  regions.survivor = in.count_change();
  regions.survivor_cap = in.expect("(").count();
}

constexpr auto own_detail_rules = std::to_array<DetailRule>({
    {"Eden regions: ", read_eden},
    {"Survivor regions: ", read_survivors},
    {"Old regions: ", read_region_change<&RegionCounts::old>},
    {"Archive regions: ", read_region_change<&RegionCounts::archive>, 20},
    {"Humongous regions: ", read_region_change<&RegionCounts::humongous>},
    {"Pre Evacuate Collection Set: ", read_phase_time<&EvacuationTimes::pre_evacuate>},
    {"Merge Heap Roots: ", read_phase_time<&EvacuationTimes::merge_heap_roots>},
    {"Merge Optional Heap Roots: ", read_phase_time<&EvacuationTimes::merge_heap_roots>},
    {"Evacuate Collection Set: ", read_phase_time<&EvacuationTimes::evacuate>},
    {"Evacuate Optional Collection Set: ", read_phase_time<&EvacuationTimes::evacuate>},
    {"Post Evacuate Collection Set: ", read_phase_time<&EvacuationTimes::post_evacuate>},
    {"Other: ", read_phase_time<&EvacuationTimes::other>},

    {"Phase 1: Mark live objects", read_full_gc_phase<&FullGcTimes::tracing>},
    {"Phase 2: Prepare for compaction", read_full_gc_phase<&FullGcTimes::moving>},
    {"Phase 2: Prepare compaction", read_full_gc_phase<&FullGcTimes::moving>},
    {"Phase 3: Adjust pointers", read_full_gc_phase<&FullGcTimes::tracing>},
    {"Phase 4: Compact heap", read_full_gc_phase<&FullGcTimes::moving>},
    {"Phase 5: Reset Metadata", read_full_gc_phase<&FullGcTimes::tracing>},
    {"To-space exhausted", [](Scanner&, PauseRecord& pause) { pause.evacuation_failed = true; }, 20},

});

constexpr auto young_types = std::to_array<std::pair<std::string_view, PauseKind>>({
    {"Normal", PauseKind::young},
    {"Concurrent Start", PauseKind::concurrent_start},
    {"Prepare Mixed", PauseKind::prepare_mixed},
    {"Concurrent End", PauseKind::prepare_mixed},
    {"Mixed", PauseKind::mixed},
});

/// JDK 22 and later give the reasons: "Allocation", "Pinned" or "Allocation / Pinned".
void read_failure(std::string_view remarks, PauseRecord& pause, LogHeader& header) {
  Scanner in(remarks);
  if (!in.after("(Evacuation Failure").ok()) return;
  if (in.take(")")) note_newest_jdk(header, 21);
  pause.met_pinned = contains(in.rest(), "Pinned");
  pause.evacuation_failed |= !pause.met_pinned || contains(in.rest(), "Allocation");
}

void read_remarks(std::string_view remarks, PauseRecord& pause, LogHeader& header) {
  if (pause.is(Role::aside)) return;
  pause.cause = take_remark(remarks);
  if (!is_young(pause.kind)) return;
  const auto* type =
      std::ranges::find_if(young_types, [&](const auto& row) { return row.first == pause.cause; });
  if (type != young_types.end()) {
    pause.kind = type->second;
    pause.cause = take_remark(remarks);
  } else {
    note_newest_jdk(header, 10);
  }
  read_failure(remarks, pause, header);
}

std::optional<ExitHeap> read_heap_at_exit(std::string_view message) {
  Scanner in(message);
  if (!in.spaces().take("garbage-first heap")) return std::nullopt;
  ExitHeap heap{.used = in.after(" used ").size()};
  Scanner reserve(message);
  const Bytes reserved = reserve.after("total reserved ").size();
  if (reserve.ok()) heap.max = reserved;
  return in.ok() ? std::optional(heap) : std::nullopt;
}

bool owns_pause(const PauseRecord& pause) {
  return pause.kind <= PauseKind::cleanup || pause.regions || pause.cause.starts_with("G1 ");
}

/// Follows the marking cycles, which have lines of their own.
class MarkingReader final : public CollectorLogReader {
 public:
  Reading read(const LogLine& line, GcLog& log) override {
    if (Scanner in(line.message); log.used_at_exit && !line.id && in.take("  region size ")) {
      const Bytes size = in.size();
      if (in.ok()) log.header.region_size = size;
    }
    return Reading::not_mine;
  }

  bool take_event(const EventLine& event, int id, Duration now, GcLog& log) override {
    if (!event.duration && event.name == "Concurrent Mark Abort") {
      aborted_cycle_ = id;
      if (!log.phases.empty() && log.phases.back().id == id) log.phases.back().aborted = true;
      return true;
    }
    if (!event.duration || !event.name.ends_with(" Cycle") || has_prefix(event.name, "Pause ")) return false;
    if (event.name == "Concurrent Cycle") note_newest_jdk(log.header, 15);
    if (log.cycles.empty() || log.cycles.back().id != id) {
      log.cycles.push_back({.id = id,
                            .start = now - *event.duration,
                            .duration = *event.duration,
                            .outcome = outcome_of(event, id),
                            .trigger = marking_cause_});
    }
    return true;
  }

  void add(PauseRecord& pause, GcLog& log) override {
    note_splice(pause, log);
    if (pause.kind == PauseKind::full) last_full_gc_ = pause.id;
    if (pause.kind == PauseKind::cleanup) last_cleanup_ = pause.id;
    if (pause.kind == PauseKind::concurrent_start) marking_cause_ = pause.cause;
  }

  void add(PhaseRecord& phase, AnnouncedWorkers workers, GcLog& /*log*/) override {
    if (phase.name.starts_with("Concurrent Mark")) phase.workers = workers.for_marking;
  }

  void finish(GcLog& log) override {
    const auto pinned = std::ranges::count_if(log.pauses, &PauseRecord::met_pinned);
    if (pinned == 0) return;
    log.warnings.push_back(
        fmt::format("{} could not evacuate regions that JNI code had pinned (Evacuation Failure: Pinned), "
                    "and promoted them in place; the heap was not short of space, and this is not simulated",
                    counted(pinned, "pause")));
  }

 private:
  /// Only pauses add old regions, so a jump between two shows that collections were cut out and renumbered.
  void note_splice(const PauseRecord& pause, GcLog& log) {
    constexpr int least_jump = 32;
    if (!pause.regions) return;
    const bool known = !log.gaps.empty() && log.gaps.back().id.after == pause.id;
    // The first pause may lack the lines before its end.
    if (last_old_regions_ && log.pauses.size() > (log.from_jvm_start ? 0 : 1) &&
        pause.id == log.pauses.back().id + 1 && !known &&
        pause.regions->old.before > 2 * *last_old_regions_ + least_jump) {
      log.gaps.push_back({{log.pauses.back().id, pause.id}, {log.pauses.back().end(), pause.start}});
    }
    last_old_regions_ = pause.regions->old.after;
  }

  CycleOutcome outcome_of(const EventLine& event, int id) const {
    if (event.name == "Concurrent Undo Cycle") return CycleOutcome::undone;
    // Plain -Xlog:gc has no abort line, but a cycle that ran to its end has had its Cleanup.
    const bool cancelled = aborted_cycle_ == id || (last_full_gc_ >= id - 1 && last_cleanup_ != id);
    return cancelled ? CycleOutcome::cancelled : CycleOutcome::completed;
  }

  std::optional<int> last_old_regions_;
  std::optional<int> last_full_gc_;
  std::optional<int> last_cleanup_;
  std::optional<int> aborted_cycle_;
  std::string marking_cause_;
};

}  // namespace

LogFormat log_format() {
  return {.banner = "Using G1",
          .header_rules = own_header_rules,
          .detail_rules = own_detail_rules,
          .read_remarks = read_remarks,
          .read_exit_heap = read_heap_at_exit,
          .owns_pause = owns_pause,
          .make_reader = make_log_reader<MarkingReader>,
          .jdk8 = &jdk8_format()};
}

}  // namespace heapcast::g1
