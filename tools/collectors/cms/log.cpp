#include "tools/collectors/cms/log.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "models/collectors/cms/events.hpp"
#include "models/collectors/cms/replay.hpp"
#include "models/jvm/flag_value.hpp"
#include "models/jvm/flag_words.hpp"
#include "tools/collectors/parts/generations/jdk8_records.hpp"
#include "tools/collectors/parts/generations/log_lines.hpp"
#include "tools/collectors/parts/generations/log_writer.hpp"
#include "tools/collectors/registry.hpp"

namespace heapcast::cms {

namespace {

constexpr int last_jdk = 13;

constexpr auto cms_detail_rules = std::to_array<DetailRule>({
    {"ParNew: ", generations::read_young_generation},
    {"CMS: ", generations::read_old_generation},
});

constexpr auto cms_steps = std::to_array<jdk8::StepName>({
    {"CMS-concurrent-mark", "Concurrent Mark"},
    {"CMS-concurrent-preclean", "Concurrent Preclean"},
    {"CMS-concurrent-abortable-preclean", "Concurrent Abortable Preclean"},
    {"CMS-concurrent-sweep", event::sweep},
    {"CMS-concurrent-reset", event::reset},
});

/// Its pauses free nothing, and what they show of the heap would hide what was allocated during a sweep.
void make_marking_pause(const PauseEvent& event, PauseRecord& pause) {
  pause.kind = event.kind;
  pause.own_roles = event.roles;
  pause.cause.clear();
  pause.heap.reset();
}

/// A cycle runs from an Initial Mark to the end of its sweep, unless a Full GC comes first.
void add_sweep_cycles(GcLog& log) {
  auto phase = log.phases.begin();
  for (auto pause = log.pauses.begin(); pause != log.pauses.end(); ++pause) {
    if (pause->kind != event::initial_mark.kind) continue;
    const auto next = std::find_if(pause + 1, log.pauses.end(), [](const PauseRecord& each) {
      return each.kind == event::initial_mark.kind || each.is_full_gc();
    });
    phase = std::find_if(phase, log.phases.end(), [&](const PhaseRecord& each) {
      return each.name == event::sweep && each.end() > pause->end();
    });
    const bool last = next == log.pauses.end();
    const bool swept = phase != log.phases.end() && (last || phase->end() <= next->start + milliseconds(1));
    if (!swept && (last || !next->is_full_gc())) continue;
    log.cycles.push_back(
        {.id = pause->id,
         .start = pause->start,
         .duration = std::max((swept ? phase->end() : next->end()) - pause->start, Duration()),
         .outcome = swept ? CycleOutcome::completed : CycleOutcome::cancelled});
  }
}

/// With CMSScavengeBeforeRemark, a young pause lies inside the Remark, whose line covers both.
void take_out_scavenge(PauseRecord& remark, const PauseRecord& last) {
  constexpr Duration rounding = milliseconds(1);
  if (last.cause != event::before_remark || last.duration > remark.duration ||
      last.start + rounding < remark.start)
    return;
  remark.duration -= last.duration;
  remark.start += last.duration;
}

class SweepReader final : public generations::GenerationsReader {
 public:
  Reading read(const LogLine& line, GcLog& log) override {
    if (line.id || !log.used_at_exit) return GenerationsReader::read(line, log);
    const auto old = generations::used_at_exit(line.message, {"concurrent mark-sweep generation"});
    *log.used_at_exit += old.value_or(Bytes());
    return old ? Reading::understood : Reading::not_mine;
  }

  void finish(GcLog& log) override {
    const CollectorKind own = collector_named("cms").kind();
    // Without a header or details, the first pauses look like another collector's.
    if (std::ranges::count(log.phases, event::sweep, &PhaseRecord::name) > 0) log.collector = own;
    if (log.collector != own) return;
    note_newest_jdk(log.header, last_jdk);
    for (std::size_t i = 0; i < log.pauses.size(); ++i) {
      PauseRecord& pause = log.pauses[i];
      if (pause.kind == PauseKind::concurrent_start || pause.kind == event::initial_mark.kind) {
        make_marking_pause(event::initial_mark, pause);
      } else if (pause.kind == event::remark.kind) {
        make_marking_pause(event::remark, pause);
        if (i > 0) take_out_scavenge(pause, log.pauses[i - 1]);
      }
    }
    generations::infer_young_capacities(log);
    add_sweep_cycles(log);
  }
};

/// Before JDK 8, its two marking pauses have no cause.
bool is_remark(const jdk8::Record& record) {
  return !record.part({"YG occupancy"}).empty() ||
         (contains(record.text, event::before_remark) && !contains(record.text, "->"));
}
bool is_initial_mark(const jdk8::Record& record) {
  return contains(record.text, "CMS Initial Mark") || !record.part({"CMS-initial-mark"}).empty();
}

bool owns_cms_record(const jdk8::Record& record) {
  return is_remark(record) || is_initial_mark(record) || !record.part({"ParNew", "CMS"}).empty();
}

bool read_cms_record(const jdk8::Record& record, PauseRecord pause, std::vector<PauseRecord>& pauses) {
  if (is_remark(record) || is_initial_mark(record)) {
    make_marking_pause(is_remark(record) ? event::remark : event::initial_mark, pause);
    pauses.push_back(std::move(pause));
    return true;
  }
  // Either generation may be paired with Serial's other one.
  return generations::read_jdk8_generations(record.part({"ParNew", "DefNew"}),
                                            record.part({"CMS", "Tenured"}), std::move(pause), pauses);
}

/// The header has no count of CPUs, but the JVM sizes the young generation by its workers.
void note_workers_in_header(LogHeader& header) {
  for (const std::string& word : header.flags) {
    if (flag_name_of(word) != "MaxNewSize" || header.parallel_workers) continue;
    const Bytes young(parse_flag_number(word.substr(word.find('=') + 1)).value_or(0));
    const std::int64_t workers = std::llround(young / young_per_worker);
    if (workers > 0 && workers <= max_workers && young == align_up(young_per_worker * workers, kib(4)))
      header.parallel_workers = static_cast<int>(workers);
  }
}

void finish_jdk8_run(GcLog& log) {
  note_workers_in_header(log.header);
  generations::finish_jdk8_generations(log);
  add_sweep_cycles(log);
}

constexpr jdk8::Format cms_jdk8_format{owns_cms_record, read_cms_record, cms_steps, finish_jdk8_run};

}  // namespace

LogFormat log_format() {
  return {.banner = "Using Concurrent Mark Sweep",
          .detail_rules = cms_detail_rules,
          .read_remarks = generations::read_cause,
          .read_exit_heap =
              [](std::string_view message) {
                const std::optional<Bytes> young = generations::used_at_exit(message, {"par new generation"});
                return young ? std::optional(ExitHeap{*young}) : std::nullopt;
              },
          .owns_line =
              [](std::string_view message) {
                return has_prefix(message, "ParNew: ") || has_prefix(message, event::sweep) ||
                       has_prefix(message, "Concurrent Abortable Preclean");
              },
          .make_reader = make_log_reader<SweepReader>,
          .jdk8 = &cms_jdk8_format};
}

std::unique_ptr<Observer> make_log_writer(std::ostream& out, const JvmLaunch& launch, const Jvm& jvm) {
  return generations::make_log_writer(out, launch, jvm,
                                      {.banner = log_format().banner,
                                       .young = "ParNew",
                                       .old = "CMS",
                                       .young_at_exit = "par new generation  ",
                                       .old_at_exit = "concurrent mark-sweep generation",
                                       .old_space_at_exit = " the",
                                       .has_workers = true});
}

}  // namespace heapcast::cms
