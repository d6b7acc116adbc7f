#include "tools/collectors/parts/generations/jdk8_records.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "models/jvm/causes.hpp"
#include "tools/collectors/parts/generations/log_lines.hpp"

namespace heapcast::generations {

namespace {

HeapUsage rest_of(const HeapUsage& heap, const HeapUsage& part) {
  const auto less = [](Bytes all, Bytes some) { return std::max(all - some, Bytes()); };
  return {{less(heap.used.before, part.used.before), less(heap.used.after, part.used.after)},
          less(heap.committed, part.committed)};
}

/// All that is young counts as eden for now.
void set_generations(const HeapUsage& young, const HeapUsage& old, PauseRecord& pause) {
  pause.heap = {{young.used.before + old.used.before, young.used.after + old.used.after},
                young.committed + old.committed};
  pause.spaces = Spaces{.eden = young.used, .old = old.used, .eden_capacity = young.committed};
  const SpaceSizes sizes{.eden = young.committed, .old = old.committed};
  pause.capacities = {sizes, sizes};
}

void add_young_and_full(const HeapUsage& young, const HeapUsage& old, Duration young_time, PauseRecord pause,
                        std::vector<PauseRecord>& pauses) {
  const HeapUsage heap = *pause.heap;
  PauseRecord full{.kind = PauseKind::full,
                   .cause = pause.cause,
                   .start = pause.start + young_time,
                   .duration = pause.duration - young_time,
                   .metaspace = std::exchange(pause.metaspace, std::nullopt),
                   .cpu = std::exchange(pause.cpu, std::nullopt)};
  pause.kind = PauseKind::young;
  pause.duration = young_time;
  set_generations(young, {{rest_of(heap, young).used.before, old.used.before}, old.committed}, pause);
  set_generations({{young.used.after, rest_of(heap, old).used.after}, young.committed}, old, full);
  pauses.push_back(std::move(pause));
  pauses.push_back(std::move(full));
}

}  // namespace

bool read_jdk8_generations(std::string_view young, std::string_view old, PauseRecord pause,
                           std::vector<PauseRecord>& pauses) {
  const std::optional<HeapUsage> in_young = jdk8::change_in(young);
  const std::optional<HeapUsage> in_old = jdk8::change_in(old);
  if (!pause.heap || (!in_young && !in_old) || (!old.empty() && !in_old)) return false;
  pause.evacuation_failed |= contains(young, "promotion failed");
  if (const std::optional<Duration> young_time = jdk8::seconds_in(young); young_time && in_young && in_old) {
    const Duration time = std::min(*young_time, pause.duration);
    add_young_and_full(*in_young, *in_old, time, std::move(pause), pauses);
    return true;
  }
  if (in_old) pause.kind = PauseKind::full;
  set_generations(in_young ? *in_young : rest_of(*pause.heap, *in_old),
                  in_old ? *in_old : rest_of(*pause.heap, *in_young), pause);
  pauses.push_back(std::move(pause));
  return true;
}

void finish_jdk8_generations(GcLog& log) {
  const PauseRecord* last = nullptr;
  for (PauseRecord& pause : log.pauses) {
    if (!pause.spaces) continue;
    split_young(pause, last);
    last = &pause;
  }
  infer_young_capacities(log);
}

void infer_young_capacities(GcLog& log) {
  PauseRecord* last = nullptr;
  for (PauseRecord& pause : log.pauses) {
    if (!pause.spaces || !pause.capacities) continue;
    const bool eden_was_full = pause.cause == cause::allocation_failure && pause.is(Role::collects_young);
    if (last != nullptr && eden_was_full && !last->capacities->after.from.positive()) {
      Spaces& spaces = *last->spaces;
      const Bytes both = last->capacities->after.eden;
      spaces.survivor_capacity = std::max(both - pause.spaces->eden.before, spaces.survivor.after);
      spaces.eden_capacity = std::max(both - spaces.survivor_capacity, Bytes());
    }
    last = &pause;
  }
}

}  // namespace heapcast::generations
