#include "tools/collectors/parts/generations/log_writer.hpp"

#include <cmath>
#include <optional>
#include <utility>

#include "models/collectors/registry.hpp"
#include "tools/formats/gclog/common_lines.hpp"

namespace heapcast::generations {

namespace {

std::string title_of(const PauseRecord& pause) {
  return fmt::format("Pause {} ({})", pause.is_full_gc() ? "Full" : "Young", pause.cause);
}

class LogWriter final : public Observer {
 public:
  LogWriter(std::ostream& out, JvmLaunch launch, Jvm jvm, const LogWording& wording)
      : log_(out), launch_(std::move(launch)), jvm_(std::move(jvm)), wording_(wording) {}

  void on_start(const RunStart& /*start*/) override {
    if (jvm_.jdk() >= 21) log_.info("gc,init", "CardTable entry size: {}", card_size.count());
    log_.info("gc", "{}", wording_.banner);
    write_machine_lines(log_, launch_, jvm_);
    if (wording_.has_workers) log_.info("gc,init", "Alignments: Space 512K, Generation 512K, Heap 2M");
    write_capacity_lines(log_, jvm_);
    if (wording_.has_workers) log_.info("gc,init", "Parallel Workers: {}", jvm_.integer("ParallelGCThreads"));
    write_class_space_line(log_, jvm_);
  }

  // How a young pause ends in the log depends on whether a Full GC follows, so its end waits.
  void on_pause(const PauseRecord& pause) override {
    const bool paired = young_ && wording_.pairing != Pairing::apart && pause.is_full_gc() &&
                        pause.start == young_->end() && pause.cause == young_->cause;
    if (paired) return write_pair(*std::exchange(young_, std::nullopt), pause);
    end_young_pause();
    if (pause.is(Role::aside)) return write_marking_pause(pause);
    begin(pause);
    if (pause.is_full_gc()) return end(pause, pause);
    young_ = pause;
  }

  void on_phase(const PhaseRecord& phase) override {
    end_young_pause();
    log_.at(phase.end(), phase.id).info("gc", "{} {:.3f}ms", phase.name, to_ms(phase.duration));
  }

  void on_end(const RunEnd& end) override {
    end_young_pause();
    const auto& [eden, from, to, old] = end.capacities;
    const SpaceSizes& used = end.used_in_spaces;
    const Bytes young_reserve = jvm_.size("MaxNewSize");
    const Bytes bottom(heap_addresses(jvm_).start);
    const Bytes young_start =
        wording_.old_lies_first ? bottom + jvm_.size("MaxHeapSize") - young_reserve : bottom;
    const Bytes old_start = wording_.old_lies_first ? bottom : bottom + young_reserve;
    log_.at(end.time).info(exit_tags(jvm_), "Heap");
    write_generation_at_exit(wording_.young_at_exit, used.eden + used.from, eden + from, young_start,
                             eden + from + to, young_reserve);
    write_space_at_exit("eden", used.eden, eden, young_start);
    write_space_at_exit("from", used.from, from, young_start + eden);
    write_space_at_exit("to  ", used.to, to, young_start + eden + from);
    write_generation_at_exit(wording_.old_at_exit, used.old, old, old_start, old,
                             jvm_.size("MaxHeapSize") - young_reserve);
    write_space_at_exit(wording_.old_space_at_exit, used.old, old, old_start);
    write_metaspace_at_exit(log_, jvm_, end);
  }

 private:
  void write_marking_pause(const PauseRecord& pause) {
    const auto event = std::ranges::find(model_of(jvm_).events.pauses, pause.kind, &PauseEvent::kind);
    log_.at(pause.end(), pause.id).info("gc", "{} {:.3f}ms", event->name, to_ms(pause.duration));
  }

  void end_young_pause() {
    if (young_) end(*young_, *young_);
    young_.reset();
  }

  void begin(const PauseRecord& pause) {
    log_.at(pause.start, pause.id).info("gc,start", "{}", title_of(pause));
    if (pause.full_gc_times) write_phases(pause, *pause.full_gc_times);
    log_.at(pause.end(), pause.id);
    if (pause.evacuation_failed) log_.info("gc,promotion", "Promotion failed");
    if (pause.tenuring) write_tenuring(log_, *pause.tenuring);
    if (pause.tenuring && pause.ages) write_age_table(log_, jvm_, *pause.tenuring, *pause.ages);
  }

  /// The generations' figures begin with those before `since`.
  void end(const PauseRecord& pause, const PauseRecord& since) {
    log_.at(pause.end(), pause.id);
    write_generations(since, pause);
    write_pause_end(log_, title_of(pause), pause);
  }

  void write_pair(const PauseRecord& young, const PauseRecord& full) {
    if (wording_.pairing == Pairing::one_set_of_figures) {
      write_pause_end(log_, title_of(young), young);
      begin(full);
      return end(full, young);
    }
    begin(full);
    PauseRecord inner = full;
    inner.cpu.reset();
    if (inner.heap && young.heap) inner.heap->committed = young.heap->committed;
    write_pause_end(log_, title_of(inner), inner);
    PauseRecord both = full;
    both.id = young.id;
    both.kind = young.kind;
    both.start = young.start;
    both.duration += young.duration;
    if (both.heap && young.heap) both.heap->used.before = young.heap->used.before;
    if (both.cpu && young.cpu) both.cpu->user += young.cpu->user;
    end(both, young);
  }

  void write_phases(const PauseRecord& pause, FullGcTimes times) {
    const Duration rest = pause.duration - times.tracing - times.moving;
    Duration now = pause.start;
    for (const LoggedPhase& phase : wording_.full_gc_phases) {
      const Duration length = times.tracing * phase.of_tracing + times.moving * phase.of_moving +
                              std::max(rest, Duration()) * phase.of_the_rest;
      log_.info("gc,phases,start", "{}", phase.name);
      now = std::min(now + length, pause.end());
      log_.at(now, pause.id).info("gc,phases", "{} {:.3f}ms", phase.name, to_ms(length));
    }
  }

  void write_generations(const PauseRecord& first, const PauseRecord& last) {
    if (!first.spaces || !first.capacities || !last.spaces || !last.capacities) return;
    const bool detailed = jvm_.release().feature >= 17;
    const auto figures = [&](Change<Bytes> used, Change<Bytes> capacity) {
      return fmt::format("{}K{}->{}K({}K)", whole_kib(used.before),
                         detailed ? fmt::format("({}K)", whole_kib(capacity.before)) : "",
                         whole_kib(used.after), whole_kib(capacity.after));
    };
    const SpaceSizes& before = first.capacities->before;
    const SpaceSizes& after = last.capacities->after;
    const Change<Bytes> eden{first.spaces->eden.before, last.spaces->eden.after};
    const Change<Bytes> from{first.spaces->survivor.before, last.spaces->survivor.after};
    std::string young = figures({eden.before + from.before, eden.after + from.after},
                                {before.eden + before.from, after.eden + after.from});
    if (detailed) {
      young += fmt::format(" Eden: {} From: {}", figures(eden, {before.eden, after.eden}),
                           figures(from, {before.from, after.from}));
    }
    log_.info("gc,heap", "{}: {}", wording_.young, young);
    log_.info("gc,heap", "{}: {}", wording_.old,
              figures({first.spaces->old.before, last.spaces->old.after}, {before.old, after.old}));
    if (last.metaspace) write_metaspace_change(log_, *last.metaspace);
  }

  void write_generation_at_exit(std::string_view name, Bytes used, Bytes capacity, Bytes start,
                                Bytes committed, Bytes reserved) {
    log_.info(exit_tags(jvm_), " {} total {}K, used {}K [{:#018x}, {:#018x}, {:#018x})", name,
              whole_kib(capacity), whole_kib(used), start.count(), (start + committed).count(),
              (start + reserved).count());
  }

  void write_space_at_exit(std::string_view name, Bytes used, Bytes capacity, Bytes start) {
    log_.info(exit_tags(jvm_), "  {} space {}K, {:.0f}% used [{:#018x}, {:#018x}, {:#018x})", name,
              whole_kib(capacity), std::floor(100 * (used / capacity)), start.count(), (start + used).count(),
              (start + capacity).count());
  }

  LogOutput log_;
  JvmLaunch launch_;
  Jvm jvm_;
  LogWording wording_;
  std::optional<PauseRecord> young_;
};

}  // namespace

std::unique_ptr<Observer> make_log_writer(std::ostream& out, const JvmLaunch& launch, const Jvm& jvm,
                                          const LogWording& wording) {
  return std::make_unique<LogWriter>(out, launch, jvm, wording);
}

}  // namespace heapcast::generations
