#include "tools/collectors/g1/jdk8_format.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "models/collectors/g1/events.hpp"
#include "models/jvm/flag_table.hpp"
#include "tools/collectors/g1/jdk8_regions.hpp"
#include "tools/formats/gclog/scanner.hpp"

namespace heapcast::g1 {

namespace {

constexpr auto jdk8_steps = std::to_array<jdk8::StepName>({
    {"GC concurrent-root-region-scan", event::scan_root_regions.name},
    {"GC concurrent-mark", event::mark_from_roots.name},
});

bool owns_record(const jdk8::Record& record) {
  return has_prefix(record.text, "GC pause") || has_prefix(record.text, "GC remark") ||
         has_prefix(record.text, "GC cleanup") || !record.part({"Eden: "}).empty();
}

/// As in "Eden: 25.0M(25.0M)->0.0B(21.0M) Survivors: 0.0B->4096.0K Heap: 26.0M(512.0M)->8627.0K(512.0M)".
bool read_eden_line(std::string_view line, PauseRecord& pause) {
  Scanner in(line);
  Spaces spaces;
  spaces.eden = {in.expect("Eden: ").size(), in.after("->").size()};
  spaces.eden_capacity = in.expect("(").size();
  spaces.survivor = {in.after("Survivors: ").size(), in.expect("->").size()};
  const HeapUsage heap{{in.after("Heap: ").size(), in.after("->").size()}, in.expect("(").size()};
  if (!in.expect(")").ok()) return false;
  pause.spaces = spaces;
  pause.heap = heap;
  return true;
}

void read_parallel_time(std::string_view line, PauseRecord& pause) {
  Scanner in(line);
  const Duration time = std::min(in.expect("Parallel Time: ").duration(), pause.duration);
  const int workers = in.after("GC Workers: ").count();
  if (!in.ok() || workers > max_workers) return;
  pause.workers = workers;
  pause.times = EvacuationTimes{.evacuate = time, .post_evacuate = pause.duration - time};
}

bool read_record(const jdk8::Record& record, PauseRecord pause, std::vector<PauseRecord>& pauses) {
  const std::string_view text = record.text;
  if (has_prefix(text, "GC remark") || has_prefix(text, "GC cleanup")) {
    pause.kind = has_prefix(text, "GC remark") ? PauseKind::remark : PauseKind::cleanup;
    pause.cause.clear();
  } else if (has_prefix(text, "GC pause")) {
    if (contains(text, "(mixed)") || contains(text, "(partial)")) pause.kind = PauseKind::mixed;
    if (contains(text, "(initial-mark)")) pause.kind = PauseKind::concurrent_start;
    if (pause.cause == "young" || pause.cause == "mixed") pause.cause = cause::evacuation;
    pause.evacuation_failed |= contains(text, "(to-space ");
    read_parallel_time(record.part({"Parallel Time: "}), pause);
  }
  const std::string_view eden = record.part({"Eden: "});
  if (!eden.empty() && !read_eden_line(eden, pause)) return false;
  pauses.push_back(std::move(pause));
  return true;
}

/// A pause logs the table that the one before it filled.
void move_age_tables_back(GcLog& log) {
  PauseRecord* last = nullptr;
  for (PauseRecord& pause : log.pauses) {
    if (pause.is(Role::aside)) continue;
    const std::optional<AgeTable> ages = std::exchange(pause.ages, std::nullopt);
    const bool adjacent = last != nullptr && pause.spaces && last->spaces &&
                          pause.spaces->survivor.before == last->spaces->survivor.after;
    if (adjacent && is_young(pause.kind)) last->ages = ages;
    last = is_young(pause.kind) ? &pause : nullptr;
  }
}

/// The pause before the first mixed one is logged like any other.
void name_prepare_mixed(GcLog& log) {
  for (std::size_t i = 1; i < log.pauses.size(); ++i) {
    PauseRecord& before = log.pauses[i - 1];
    if (log.pauses[i].kind == PauseKind::mixed && before.kind == PauseKind::young)
      before.kind = PauseKind::prepare_mixed;
  }
}

void add_marking_cycles(GcLog& log) {
  const PauseRecord* opening = nullptr;
  for (const PauseRecord& pause : log.pauses) {
    if (pause.kind == PauseKind::concurrent_start) opening = &pause;
    if (opening == nullptr || (pause.kind != PauseKind::cleanup && pause.kind != PauseKind::full)) continue;
    const Duration start = std::min(opening->end(), (opening + 1)->start);
    log.cycles.push_back({.start = start,
                          .duration = pause.end() - start,
                          .outcome = pause.is_full_gc() ? CycleOutcome::cancelled : CycleOutcome::completed,
                          .trigger = std::exchange(opening, nullptr)->cause});
  }
  auto cycle = log.cycles.begin();
  for (PhaseRecord& phase : log.phases) {
    while (cycle != log.cycles.end() && cycle->end() < phase.start) ++cycle;
    phase.aborted = cycle != log.cycles.end() && cycle->outcome == CycleOutcome::cancelled &&
                    phase.end() + milliseconds(1) >= cycle->end();
  }
}

void finish_run(GcLog& log) {
  for (const PauseRecord& pause : log.pauses) {
    if (pause.workers > log.header.parallel_workers.value_or(0)) log.header.parallel_workers = pause.workers;
  }
  move_age_tables_back(log);
  name_prepare_mixed(log);
  count_regions_from_sizes(log);
  add_marking_cycles(log);
}

}  // namespace

const jdk8::Format& jdk8_format() {
  static const jdk8::Format format{owns_record, read_record, jdk8_steps, finish_run};
  return format;
}

}  // namespace heapcast::g1
