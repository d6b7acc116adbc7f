#include "tools/collectors/shenandoah/recording.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "models/collectors/shenandoah/events.hpp"
#include "models/collectors/shenandoah/scope.hpp"
#include "models/jvm/causes.hpp"
#include "tools/collectors/parts/logs/log_format.hpp"
#include "tools/collectors/shenandoah/recorded_sizes.hpp"

namespace heapcast::shenandoah {

namespace {

constexpr std::string_view cleanup_name = "Concurrent cleanup";

/// A recording has the parts of a phase beside the phase, and within its time.
std::vector<RecordedStep> outer_steps(const std::vector<RecordedStep>& steps) {
  std::vector<RecordedStep> outer;
  for (const RecordedStep& step : steps) {
    if (outer.empty() || step.start >= outer.back().end()) outer.push_back(step);
  }
  return outer;
}

bool is_part_of_full_gc(const RecordedStep& step) {
  return step.name.starts_with("Phase 1:");
}

Scope recorded_scope(const RecordedCollection& collection) {
  for (const RecordedStep& step : collection.phases) {
    std::string_view remarks = step.name;
    if (const Scope scope = scope_titled(take_remark(remarks)); scope != Scope::whole_heap) return scope;
  }
  const bool fills =
      !collection.phases.empty() && collection.phases.front().name.starts_with(event::filling.name);
  return fills ? Scope::old : Scope::whole_heap;
}

/// In the log's words. A recording does not say which heuristic began a cycle.
std::string recorded_trigger(std::string_view cause) {
  if (cause == "Concurrent GC" || cause == cause::allocation_failure || cause == cause::metadata)
    return std::string(cause);
  return fmt::format("GC Request ({})", cause);
}

/// Writes one collection: a concurrent cycle, or a degenerated or full pause.
class RecordedCycle {
 public:
  RecordedCycle(const RecordedCollection& collection, GcLog& log)
      : collection_(collection), log_(log), scope_(recorded_scope(collection)) {}

  WrittenCollection write() {
    if (log_.shenandoah.empty() || log_.shenandoah.back().id != collection_.id)
      log_.shenandoah.push_back({.id = collection_.id, .trigger = recorded_trigger(collection_.cause)});
    log_.shenandoah.back().metaspace = collection_.metaspace;
    const std::size_t first_phase = log_.phases.size();
    for (const RecordedStep& step : collection_.pauses) add_pause(step);
    for (const RecordedStep& step : outer_steps(collection_.phases)) add_phase(step);
    const std::span<PhaseRecord> phases = std::span(log_.phases).subspan(first_phase);
    if (!phases.empty() && !stops_program_) add_cycle(phases);
    WrittenCollection written{&collection_,   scope_,   log_.shenandoah.size() - 1,
                              stops_program_, marking_, evacuation_};
    for (std::size_t i = first_phase; i < log_.phases.size(); ++i) {
      if (log_.phases[i].name == cleanup_name) written.cleanups.push_back(i);
    }
    return written;
  }

 private:
  void add_pause(const RecordedStep& step) {
    PauseRecord& pause = log_.pauses.emplace_back(named_pause(collection_, step, log_));
    finished_ |= pause.kind == PauseKind::final_update_refs || pause.kind == PauseKind::final_roots;
    if (!pause.is(Role::collects_all)) return;
    stops_program_ = true;
    pause.heap = collection_.heap;
    if (pause.cause.empty()) pause.cause = collection_.cause;
    pause.upgraded_to_full = pause.kind == PauseKind::degenerated &&
                             std::ranges::any_of(collection_.pause_parts, is_part_of_full_gc);
  }

  void add_phase(const RecordedStep& step) {
    PhaseRecord& phase = log_.phases.emplace_back(named_phase(collection_, step));
    phase.roles = with_generations(phase.roles, scope_);
    if (phase.roles.has(Role::marks)) marking_ += phase.duration;
    if (phase.roles.has(Role::relocates)) evacuation_ += phase.duration;
    finished_ |=
        phase.roles.has(Role::closes_collection) || (scope_ == Scope::old && phase.name == cleanup_name);
  }

  void add_cycle(std::span<PhaseRecord> phases) {
    if (phases.front().roles.has(Role::aside)) return;
    // Old marking gives way to young cycles, and goes on later.
    const bool cancelled = !finished_ && scope_ != Scope::old;
    phases.back().aborted = cancelled;
    log_.cycles.push_back({.id = collection_.id,
                           .start = collection_.start,
                           .duration = collection_.duration,
                           .outcome = cancelled                ? CycleOutcome::cancelled
                                      : evacuation_.positive() ? CycleOutcome::completed
                                                               : CycleOutcome::abbreviated,
                           .trigger = log_.shenandoah.back().trigger,
                           .roles = with_generations({}, scope_)});
  }

  const RecordedCollection& collection_;
  GcLog& log_;
  Scope scope_;
  Duration marking_;
  Duration evacuation_;
  bool finished_ = false;
  bool stops_program_ = false;
};

class RecordedShenandoah final : public RecordingReader {
 public:
  bool owns(std::string_view name) const override { return name.starts_with("Shenandoah"); }

  void write(const RecordedRun& run, GcLog& log) override {
    const auto plain_word = [&](std::string_view flag) {
      const std::optional<std::string> value = run.jvm.flag(flag);
      const bool plain = value && value->size() < 20 &&
                         std::ranges::all_of(*value, [](char c) { return c >= 'a' && c <= 'z'; });
      return plain ? value : std::nullopt;
    };
    log.header.shenandoah_mode = plain_word("ShenandoahGCMode");
    log.header.shenandoah_heuristics = plain_word("ShenandoahGCHeuristics");
    std::vector<WrittenCollection> written;
    written.reserve(run.collections.size());
    for (const RecordedCollection& collection : run.collections)
      written.push_back(RecordedCycle(collection, log).write());
    estimate_sizes(run, written, log);
    if (run.allocation.empty() && !log.cycles.empty()) log.warnings.emplace_back(no_samples_warning);
  }
};

}  // namespace

std::unique_ptr<RecordingReader> make_recording_reader() {
  return std::make_unique<RecordedShenandoah>();
}

}  // namespace heapcast::shenandoah
