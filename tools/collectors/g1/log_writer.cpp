#include "tools/collectors/g1/log_writer.hpp"

#include <array>
#include <utility>
#include <vector>

#include "models/collectors/g1/events.hpp"
#include "models/collectors/g1/jdk_traits.hpp"
#include "tools/formats/gclog/common_lines.hpp"
#include "tools/formats/gclog/log_output.hpp"

namespace heapcast {
namespace {

/// Where the JDKs word the same thing differently.
struct G1Wording {
  bool card_size_line;
  bool archive_regions;
  bool reserved_at_exit;
  int phase_decimals;
  std::string_view failure_suffix;  ///< empty where a failure gets a line of its own
  std::string_view prepare_phase;
  std::string_view maximal;
  std::size_t full_phases;
};

G1Wording g1_wording(int jdk) {
  return {.card_size_line = jdk >= 21,
          .archive_regions = traits_of(jdk).archive_regions,
          .reserved_at_exit = jdk >= 25,
          .phase_decimals = jdk < 21 ? 1 : 2,
          .failure_suffix = jdk < 21   ? ""
                            : jdk < 25 ? " (Evacuation Failure)"
                                       : " (Evacuation Failure: Allocation)",
          .prepare_phase = jdk < 21 ? "Prepare for compaction" : "Prepare compaction",
          .maximal = jdk < 21 ? "maximum" : "maximal",
          .full_phases = jdk < 21 ? 4U : 5U};
}

/// The simulation tells tracing from moving. Their parts get their mean shares in the recorded JVM runs.
std::array<Duration, 5> full_gc_phases(const PauseRecord& pause, std::size_t logged) {
  const auto [tracing, moving] =
      pause.full_gc_times.value_or(FullGcTimes{pause.duration * 0.9, pause.duration * 0.05});
  const Duration resetting = logged > 4 ? tracing * 0.07 : Duration();
  return {tracing * 0.72, moving / 2, tracing * 0.28 - resetting, moving / 2, resetting};
}

std::string g1_pause_title(const PauseRecord& pause) {
  const auto young = [&](std::string_view type) {
    return fmt::format("Pause Young ({}) ({})", type, pause.cause);
  };
  switch (pause.kind) {
    case PauseKind::concurrent_start:
      return young("Concurrent Start");
    case PauseKind::prepare_mixed:
      return young("Prepare Mixed");
    case PauseKind::mixed:
      return young("Mixed");
    case PauseKind::remark:
      return "Pause Remark";
    case PauseKind::cleanup:
      return "Pause Cleanup";
    case PauseKind::full:
      return fmt::format("Pause Full ({})", pause.cause);
    default:
      return young("Normal");
  }
}

std::string_view g1_cycle_title(const CycleRecord& cycle) {
  return cycle.outcome == CycleOutcome::undone ? "Concurrent Undo Cycle" : "Concurrent Mark Cycle";
}

class G1LogWriter final : public Observer {
 public:
  G1LogWriter(std::ostream& out, JvmLaunch launch, Jvm jvm)
      : log_(out),
        launch_(std::move(launch)),
        jvm_(std::move(jvm)),
        wording_(g1_wording(jvm_.release().feature)) {}

  Interests interests() const override { return {.reasons = true}; }

  void on_start(const RunStart& start) override {
    region_size_ = start.region_size;
    const auto max_threshold = static_cast<int>(integer_or("MaxTenuringThreshold", oldest_age));
    tenuring_ = {.threshold = max_threshold, .max_threshold = max_threshold};
    if (wording_.card_size_line) log_.info("gc,init", "CardTable entry size: {}", card_size.count());
    log_.info("gc", "Using G1");
    write_machine_lines(log_, launch_, jvm_);
    log_.info("gc,init", "Heap Region Size: {}", exact_log_size(region_size_));
    write_capacity_lines(log_, jvm_);
    write_worker_lines(log_, jvm_);
    log_.info("gc,init", "Concurrent Refinement Workers: {}",
              integer_or("G1ConcRefinementThreads", jvm_.integer("ParallelGCThreads")));
    const std::int64_t period = integer_or("G1PeriodicGCInterval", 0);
    log_.info("gc,init", "Periodic GC: {}", period > 0 ? "Enabled" : "Disabled");
    if (period > 0) log_.info("gc,init", "Periodic GC Interval: {}ms", period);
    write_class_space_line(log_, jvm_);
  }

  void on_pause(const PauseRecord& pause) override {
    const std::string title = g1_pause_title(pause);
    write_notes_until(pause.start);
    log_.at(pause.start, pause.id).info("gc,start", "{}", title);
    if (is_young(pause.kind)) write_evacuation(pause);
    if (pause.kind == PauseKind::full) write_compaction(pause);
    write_notes_until(pause.end());
    log_.at(pause.end(), pause.id);
    if (pause.regions) write_regions(*pause.regions);
    if (pause.metaspace && pause.regions) write_metaspace_change(log_, *pause.metaspace);
    write_pause_end(log_, title + std::string(pause.evacuation_failed ? wording_.failure_suffix : ""), pause);
  }

  void on_phase_start(const PhaseRecord& phase) override {
    log_at(phase.start, phase.id).info("gc,marking", "{}", phase.name);
    if (phase.name == g1::event::mark_from_roots.name)
      write_workers(phase.workers, "ConcGCThreads", "marking");
  }

  void on_phase(const PhaseRecord& phase) override {
    if (phase.aborted && phase.name == g1::event::mark.name) return;
    log_at(phase.end(), phase.id).info("gc,marking", "{} {:.3f}ms", phase.name, to_ms(phase.duration));
  }

  void on_cycle_start(const CycleRecord& cycle) override {
    log_at(cycle.start, cycle.id).info("gc", "{}", g1_cycle_title(cycle));
  }

  void on_cycle(const CycleRecord& cycle) override {
    log_at(cycle.end(), cycle.id);
    if (cycle.outcome == CycleOutcome::cancelled) log_.info("gc,marking", "Concurrent Mark Abort");
    log_.info("gc", "{} {:.3f}ms", g1_cycle_title(cycle), to_ms(cycle.duration));
  }

  // A note may fall into a pause that has not been told yet, so it waits for the next record.
  void on_note(Duration time, int id, std::string_view tags, std::string_view text) override {
    std::string& worded = notes_.emplace_back(LogNote{time, id, std::string(tags), std::string(text)}).text;
    constexpr std::string_view maximal = "maximal";
    if (const std::size_t at = worded.find(maximal); at != std::string::npos)
      worded.replace(at, maximal.size(), wording_.maximal);
  }

  void on_end(const RunEnd& end) override {
    const std::string_view tags = exit_tags(jvm_);
    const HeapAddresses heap = heap_addresses(jvm_);
    const std::string reserved = wording_.reserved_at_exit ? fmt::format("reserved {}K, committed ",
                                                                         whole_kib(jvm_.size("MaxHeapSize")))
                                                           : "";
    log_at(end.time, LogOutput::no_collection).info(tags, "Heap");
    log_.info(tags, " garbage-first heap   total {}{}K, used {}K [{:#018x}, {:#018x})", reserved,
              whole_kib(end.committed), whole_kib(end.used), heap.start, heap.end);
    log_.info(tags, "  region size {}K, {} young ({}K), {} survivors ({}K)", whole_kib(region_size_),
              end.young_regions, whole_kib(region_size_ * end.young_regions), end.survivor_regions,
              whole_kib(region_size_ * end.survivor_regions));
    write_metaspace_at_exit(log_, jvm_, end);
  }

 private:
  std::int64_t integer_or(std::string_view flag, std::int64_t fallback) const {
    return jvm_.has(flag) ? jvm_.integer(flag) : fallback;
  }

  LogOutput& log_at(Duration time, int id) {
    write_notes_until(time);
    return log_.at(time, id);
  }

  void write_notes_until(Duration time) {
    for (const LogNote& note : notes_) {
      if (note.time <= time) log_.at(note.time, note.id).info(note.tags, "{}", note.text);
    }
    std::erase_if(notes_, [time](const LogNote& note) { return note.time <= time; });
  }

  void write_workers(int workers, std::string_view limit_flag, std::string_view purpose) {
    const std::int64_t limit = jvm_.integer(limit_flag);
    log_.info("gc,task", "Using {} workers of {} for {}", workers > 0 ? workers : limit, limit, purpose);
  }

  void write_evacuation(const PauseRecord& pause) {
    write_workers(pause.workers, "ParallelGCThreads", "evacuation");
    if (pause.tenuring) {
      tenuring_ = *pause.tenuring;
      write_tenuring(log_, tenuring_);
    }
    log_at(pause.end(), pause.id);
    if (pause.evacuation_failed && wording_.failure_suffix.empty()) log_.info("gc", "To-space exhausted");
    if (pause.times) write_times(*pause.times);
    ages_ = pause.ages.value_or(AgeTable{});
    write_age_table(log_, jvm_, tenuring_, ages_);
  }

  void write_times(const EvacuationTimes& times) {
    const auto write = [this](std::string_view name, Duration time) {
      log_.info("gc,phases", "  {}: {:.{}f}ms", name, to_ms(time), wording_.phase_decimals);
    };
    write("Pre Evacuate Collection Set", times.pre_evacuate);
    write("Merge Heap Roots", times.merge_heap_roots);
    write("Evacuate Collection Set", times.evacuate);
    write("Post Evacuate Collection Set", times.post_evacuate);
    write("Other", times.other);
  }

  void write_compaction(const PauseRecord& pause) {
    write_workers(pause.workers, "ParallelGCThreads", "full compaction");
    const auto lengths = full_gc_phases(pause, wording_.full_phases);
    const std::array<std::string_view, 5> names{"Mark live objects", wording_.prepare_phase,
                                                "Adjust pointers", "Compact heap", "Reset Metadata"};
    Duration time = pause.start;
    for (std::size_t i = 0; i < wording_.full_phases; ++i) {
      const Duration length = lengths[i];
      log_.info("gc,phases,start", "Phase {}: {}", i + 1, names[i]);
      time += length;
      log_.at(time, pause.id).info("gc,phases", "Phase {}: {} {:.3f}ms", i + 1, names[i], to_ms(length));
    }
    log_at(pause.end(), pause.id);
    write_age_table(log_, jvm_, tenuring_, ages_);  // the JVM repeats that of the last young pause
  }

  void write_regions(const RegionCounts& counts) {
    log_.info("gc,heap", "Eden regions: {}->{}({})", counts.eden.before, counts.eden.after,
              counts.eden_target);
    log_.info("gc,heap", "Survivor regions: {}->{}({})", counts.survivor.before, counts.survivor.after,
              counts.survivor_cap);
    log_.info("gc,heap", "Old regions: {}->{}", counts.old.before, counts.old.after);
    if (wording_.archive_regions) {
      log_.info("gc,heap", "Archive regions: {}->{}", counts.archive.before, counts.archive.after);
    }
    log_.info("gc,heap", "Humongous regions: {}->{}", counts.humongous.before, counts.humongous.after);
  }

  LogOutput log_;
  JvmLaunch launch_;
  Jvm jvm_;
  G1Wording wording_;
  Bytes region_size_;
  Tenuring tenuring_;
  AgeTable ages_{};
  std::vector<LogNote> notes_;
};

}  // namespace

std::unique_ptr<Observer> make_g1_log_writer(std::ostream& out, const JvmLaunch& launch, const Jvm& jvm) {
  return std::make_unique<G1LogWriter>(out, launch, jvm);
}

}  // namespace heapcast
