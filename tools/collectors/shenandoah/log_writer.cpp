#include "tools/collectors/shenandoah/log_writer.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <utility>
#include <vector>

#include "models/collectors/shenandoah/generational/rules.hpp"
#include "models/collectors/shenandoah/scope.hpp"
#include "models/collectors/shenandoah/settings.hpp"
#include "tools/formats/gclog/common_lines.hpp"
#include "tools/formats/gclog/log_output.hpp"

namespace heapcast {
namespace {

/// How the log words one phase or pause.
struct ShenandoahStep {
  std::string_view name;
  int unload_suffix_since;   ///< the first JDK that adds "(unload classes)"; 0 if none does
  std::string_view purpose;  ///< in "Using n of m workers for ..."; empty if there is no such line
};

constexpr auto shenandoah_steps = std::to_array<ShenandoahStep>({
    {"Concurrent reset", 25, "concurrent reset"},
    {"Pause Init Mark", 17, "init marking"},
    {"Concurrent remembered set scanning", 0, "Concurrent remembered set scanning"},
    {"Concurrent marking roots", 0, "concurrent marking roots"},
    {"Concurrent marking", 17, "concurrent marking"},
    {"Pause Final Mark", 17, "final marking"},
    {"Concurrent thread roots", 0, "Concurrent thread roots"},
    {"Concurrent weak references", 25, "concurrent weak references"},
    {"Concurrent weak roots", 25, "concurrent weak root"},
    {"Concurrent cleanup", 25, ""},
    {"Concurrent class unloading", 0, "concurrent class unloading"},
    {"Concurrent strong roots", 0, "concurrent strong root"},
    {"Concurrent evacuation", 0, "concurrent evacuation"},
    {"Concurrent Init Update Refs", 25, ""},
    {"Concurrent update references", 0, "concurrent reference update"},
    {"Pause Final Update Refs", 0, "final reference update"},
    {"Concurrent Final Roots", 25, ""},
    {"Concurrent reset after collect", 25, "reset after collection."},
    {"Coalescing and filling", 25, ""},
    {"Pause Degenerated GC", 0, "stw degenerated gc"},
    {"Pause Full", 0, "full gc"},
});

ShenandoahStep shenandoah_step(std::string_view name) {
  const auto* found = std::find_if(shenandoah_steps.begin(), shenandoah_steps.end(),
                                   [name](const ShenandoahStep& step) { return step.name == name; });
  return found != shenandoah_steps.end() ? *found : ShenandoahStep{name, 0, ""};
}

std::string_view shenandoah_pause_name(PauseKind kind) {
  switch (kind) {
    case PauseKind::init_mark:
      return "Pause Init Mark";
    case PauseKind::final_mark:
      return "Pause Final Mark";
    case PauseKind::init_update_refs:
      return "Pause Init Update Refs";
    case PauseKind::final_update_refs:
      return "Pause Final Update Refs";
    case PauseKind::final_roots:
      return "Pause Final Roots";
    case PauseKind::degenerated:
      return "Pause Degenerated GC";
    default:
      return "Pause Full";
  }
}

class ShenandoahLogWriter final : public Observer {
 public:
  ShenandoahLogWriter(std::ostream& out, JvmLaunch launch, Jvm jvm)
      : log_(out), launch_(std::move(launch)), jvm_(std::move(jvm)), settings_(jvm_) {}

  Interests interests() const override { return {.reasons = true}; }

  void on_start(const RunStart& start) override {
    const bool newer = jvm_.jdk() >= 25;
    if (newer) log_.info("gc,init", "CardTable entry size: {}", card_size.count());
    log_.info("gc", "Using Shenandoah");
    write_machine_lines(log_, launch_, jvm_);
    write_capacity_lines(log_, jvm_);
    if (!newer) write_mode_lines();
    log_.info("gc,init", "Heap Region Count: {}", start.regions);
    log_.info("gc,init", "Heap Region Size: {}", exact_log_size(start.region_size));
    log_.info("gc,init", "TLAB Size Max: {}", exact_log_size(settings_.tlabs.largest));
    if (!newer) {
      log_.info("gc,init", "Humongous Object Threshold: {}",
                exact_log_size(settings_.largest_ordinary_object));
    }
    if (settings_.generational) write_generation_lines();
    write_worker_lines(log_, jvm_);
    if (newer) write_mode_lines();
    write_class_space_line(log_, jvm_);
    if (settings_.soft_capacity < settings_.capacity) {
      log_.info("gc", "Soft Max Heap Size: {} -> {}", log_size(settings_.capacity),
                log_size(settings_.soft_capacity));
    }
  }

  void on_pause(const PauseRecord& pause) override {
    const ShenandoahStep step = shenandoah_step(shenandoah_pause_name(pause.kind));
    const std::string title =
        pause.kind == PauseKind::degenerated ? degenerated_title(pause) : title_of(step);
    log_.at(pause.start, pause.id);
    write_start(title, step, pause.workers);
    write_notes();
    log_.at(pause.end(), pause.id);
    write_end(title, pause.heap, pause.duration);
    if (pause.metaspace) metaspace_ = pause.metaspace;
    if (pause.heap) write_metaspace(pause.id);
  }

  void on_phase_start(const PhaseRecord& phase) override {
    const ShenandoahStep step = shenandoah_step(phase.name);
    scope_ = shenandoah::scope_of(phase.roles);
    write_notes();
    log_.at(phase.start, phase.id);
    write_start(title_of(step), step, phase.workers);
  }

  void on_phase(const PhaseRecord& phase) override {
    write_notes();
    log_.at(phase.end(), phase.id);
    write_end(title_of(shenandoah_step(phase.name)), phase.heap, phase.duration);
  }

  void on_cycle(const CycleRecord& cycle) override {
    write_notes();
    write_metaspace(cycle.id);
  }

  // A note of a collection may fall into a pause that has not been told yet, so it waits for the next record.
  void on_note(Duration time, int id, std::string_view tags, std::string_view text) override {
    notes_.push_back({time, id, std::string(tags), std::string(text)});
    if (notes_.size() == 1 && id == LogOutput::no_collection) write_notes();
  }

  void on_end(const RunEnd& end) override {
    write_notes();
    const std::string_view tags = exit_tags(jvm_);
    const std::string_view indent = jvm_.jdk() >= 25 ? " " : "";
    const HeapAddresses heap = heap_addresses(jvm_);
    log_.at(end.time).info(tags, "Heap");
    log_.info(tags, "{}Shenandoah Heap", indent);
    log_.info(tags, "{} {} max, {} soft max, {} committed, {} used", indent, log_size(settings_.capacity),
              log_size(settings_.soft_capacity), log_size(end.committed), log_size(end.used));
    log_.info(tags, "{} {} x {} regions", indent, floor_div(settings_.capacity, settings_.region_size),
              log_size(settings_.region_size));
    log_.info(tags, "{}Reserved region:", indent);
    log_.info(tags, "{} - [{:#018x}, {:#018x})", indent, heap.start, heap.end);
    write_metaspace_at_exit(log_, jvm_, end);
  }

 private:
  void write_generation_lines() {
    const Bytes young = shenandoah::GenerationalSettings(jvm_).largest_young;
    for (const auto& [name, size] :
         {std::pair("Young", young), std::pair("Old", settings_.capacity - young)}) {
      log_.info("gc,init", "{} Generation Soft Size: {}", name, exact_log_size(size));
      log_.info("gc,init", "{} Generation Max: {}", name, exact_log_size(size));
    }
  }

  std::string degenerated_title(const PauseRecord& pause) const {
    if (!settings_.generational) return fmt::format("Pause Degenerated GC ({})", pause.cause);
    const bool global = scope_ == shenandoah::Scope::global && pause.cause != "Outside of Cycle";
    return fmt::format("Pause Degenerated GC ({}) ({})", global ? "Global" : "Young", pause.cause);
  }

  void write_mode_lines() {
    if (settings_.generational) {
      log_.info("gc,init", "Mode: Generational");
      return log_.info("gc,init", "Heuristics: Adaptive");
    }
    const bool passive = settings_.style == shenandoah::Style::passive;
    std::string heuristics = passive ? "passive" : jvm_.text("ShenandoahGCHeuristics");
    heuristics.front() = static_cast<char>(std::toupper(heuristics.front()));
    log_.info("gc,init", "Mode: {}", passive ? "Passive" : "Snapshot-At-The-Beginning (SATB)");
    log_.info("gc,init", "Heuristics: {}", heuristics);
  }

  std::string title_of(const ShenandoahStep& step) const {
    std::string title(step.name);
    if (step.unload_suffix_since == 0 || jvm_.jdk() < step.unload_suffix_since) return title;
    if (settings_.generational) title += fmt::format(" ({})", shenandoah::title_of(scope_));
    const bool unloads =
        settings_.unloads_classes && (!settings_.generational || scope_ == shenandoah::Scope::global);
    return unloads ? title + " (unload classes)" : title;
  }

  void write_start(const std::string& title, const ShenandoahStep& step, int workers) {
    log_.info("gc,start", "{}", title);
    if (!step.purpose.empty())
      log_.info("gc,task", "Using {} of {} workers for {}", workers, gang_, step.purpose);
  }

  void write_end(const std::string& title, const std::optional<HeapUsage>& heap, Duration duration) {
    if (!heap) return log_.info("gc", "{} {:.3f}ms", title, to_ms(duration));
    log_.info("gc", "{} {}M->{}M({}M) {:.3f}ms", title, whole_mib(heap->used.before),
              whole_mib(heap->used.after), whole_mib(heap->committed), to_ms(duration));
  }

  void write_notes() {
    for (const LogNote& note : notes_) log_.at(note.time, note.id).info(note.tags, "{}", note.text);
    notes_.clear();
  }

  void write_metaspace(int id) {
    if (!metaspace_) return;
    write_metaspace_change(log_.at(log_.now(), jvm_.jdk() >= 25 ? id : LogOutput::no_collection),
                           *metaspace_);
    metaspace_.reset();
  }

  LogOutput log_;
  JvmLaunch launch_;
  Jvm jvm_;
  shenandoah::Settings settings_;
  std::int64_t gang_ = jvm_.integer("ParallelGCThreads");
  shenandoah::Scope scope_ = shenandoah::Scope::whole_heap;  ///< of the latest phase
  std::vector<LogNote> notes_;
  std::optional<MetaspaceUsage> metaspace_;  ///< changed in a pause, but written when the collection ends
};

}  // namespace

std::unique_ptr<Observer> make_shenandoah_log_writer(std::ostream& out, const JvmLaunch& launch,
                                                     const Jvm& jvm) {
  return std::make_unique<ShenandoahLogWriter>(out, launch, jvm);
}

}  // namespace heapcast
