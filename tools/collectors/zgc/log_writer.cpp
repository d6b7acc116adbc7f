#include "tools/collectors/zgc/log_writer.hpp"

#include <algorithm>
#include <utility>

#include "models/collectors/zgc/events.hpp"
#include "models/collectors/zgc/settings.hpp"
#include "tools/formats/gclog/common_lines.hpp"

namespace heapcast::zgc {

namespace {

class LogWriter final : public Observer {
 public:
  LogWriter(std::ostream& out, JvmLaunch launch, Jvm jvm)
      : log_(out), launch_(std::move(launch)), jvm_(std::move(jvm)), settings_(jvm_) {}

  Interests interests() const override { return {.reasons = true}; }

  void on_start(const RunStart& /*start*/) override {
    log_.info("gc,init", "Initializing The Z Garbage Collector");
    write_machine_lines(log_, launch_, jvm_);
    log_.info("gc,init", "Min Capacity: {}M", whole_mib(jvm_.size("MinHeapSize")));
    log_.info("gc,init", "Initial Capacity: {}M", whole_mib(jvm_.size("InitialHeapSize")));
    log_.info("gc,init", "Max Capacity: {}M", whole_mib(settings_.capacity));
    log_.info(
        "gc,init", "Medium Page Size: {}",
        settings_.medium_page.positive() ? fmt::format("{}M", whole_mib(settings_.medium_page)) : "N/A");
    log_.info("gc,init", "Pre-touch: {}", jvm_.enabled("AlwaysPreTouch") ? "Enabled" : "Disabled");
    const std::string_view mode = settings_.dynamic_workers ? "dynamic" : "static";
    if (settings_.generational) {
      log_.info("gc,init", "Soft Max Capacity: {}M", whole_mib(settings_.soft_capacity));
      log_.info("gc,init", "GC Workers for Old Generation: {} ({})", settings_.old_workers, mode);
      log_.info("gc,init", "GC Workers for Young Generation: {} ({})", settings_.young_workers, mode);
    }
    log_.info("gc,init", "GC Workers{}: {} ({})", settings_.generational ? " Max" : "", settings_.all_workers,
              mode);
    log_.info("gc,init", "Runtime Workers: {}", jvm_.integer("ParallelGCThreads"));
    log_.info("gc", "Using The Z Garbage Collector");
    write_class_space_line(log_, jvm_);
  }

  void on_note(Duration time, int id, std::string_view tags, std::string_view text) override {
    if (text.starts_with("Major Collection")) major_ = id;
    log_.at(time, id).info(tags, "{}", text);
  }

  void on_pause(const PauseRecord& pause) override {
    const auto* known = std::ranges::find(event::pauses, pause.kind, &PauseEvent::kind);
    const bool starts_major = pause.id == major_ && pause.kind == event::mark_start.kind;
    write(pause.id, pause.cause == event::of_old,
          fmt::format("{}{}", known->name, starts_major ? " (Major)" : ""), pause.end(), pause.duration);
  }

  void on_phase(const PhaseRecord& phase) override {
    write(phase.id, phase.roles.has(Role::collects_old), phase.name, phase.end(), phase.duration);
  }

  void on_end(const RunEnd& end) override {
    log_.at(end.time).info(exit_tags(jvm_), "Heap");
    log_.info(exit_tags(jvm_), " ZHeap           used {}M, capacity {}M, max capacity {}M",
              whole_mib(end.used), whole_mib(end.committed), whole_mib(settings_.capacity));
    write_metaspace_at_exit(log_, jvm_, end);
  }

 private:
  void write(int id, bool old, std::string_view name, Duration end, Duration length) {
    const std::string_view prefix = !settings_.generational ? "" : old ? "O: " : id == major_ ? "Y: " : "y: ";
    log_.at(end, id).info("gc,phases", "{}{} {:.3f}ms", prefix, name, to_ms(length));
  }

  LogOutput log_;
  JvmLaunch launch_;
  Jvm jvm_;
  Settings settings_;
  int major_ = -1;
};

}  // namespace

std::unique_ptr<Observer> make_log_writer(std::ostream& out, const JvmLaunch& launch, const Jvm& jvm) {
  return std::make_unique<LogWriter>(out, launch, jvm);
}

}  // namespace heapcast::zgc
