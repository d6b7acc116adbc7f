#include "tools/collectors/parts/jfr/recording_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "models/collectors/registry.hpp"
#include "tools/collectors/parts/logs/event_lines.hpp"

namespace heapcast {
namespace {

EventLine name_and_remarks(std::string_view title) {
  const std::size_t open = std::min(title.find('('), title.size());
  return {.name = trimmed_end(title.substr(0, open)), .remarks = title.substr(open)};
}

/// The heap tells exactly what is allocated between two cycles. Taking that from what the samples show from
/// one start to the next keeps their sum right, although the program runs slower during a cycle.
Bytes sampled_during(const RecordedCollection& cycle, const RecordedCollection* next,
                     const jfr::AllocationCurve& curve) {
  if (next == nullptr || next->id > cycle.id + 1 || next->start < cycle.end())
    return curve.between(cycle.start, cycle.end());
  return curve.between(cycle.start, next->start) -
         std::max(next->heap->used.before - cycle.heap->used.after, Bytes());
}

}  // namespace

int collection_id(const jfr::Value& event) {
  constexpr std::int64_t largest_id = 1'000'000'000;
  return static_cast<int>(std::clamp<std::int64_t>(event["gcId"].integer(), 0, largest_id));
}

bool is_after_collection(const jfr::Value& summary) {
  return summary["when"].text() == "After GC";
}

PauseRecord named_pause(const RecordedCollection& collection, const RecordedStep& step, GcLog& log) {
  PauseRecord pause{.id = collection.id, .start = step.start};
  describe_pause(name_and_remarks(step.name), pause, log.header, log.collector);
  pause.duration = step.duration;
  return pause;
}

PauseRecord whole_pause(const RecordedCollection& collection, PauseKind kind) {
  PauseRecord pause{.id = collection.id,
                    .kind = kind,
                    .cause = std::string(collection.cause),
                    .start = collection.start,
                    .duration = collection.duration,
                    .heap = collection.heap,
                    .metaspace = collection.metaspace};
  if (!collection.cpu.empty()) pause.cpu = collection.cpu.front();
  if (is_young(kind)) {
    pause.ages = collection.ages;
    return pause;
  }
  // The phases of a Full GC have the names that the log's rules know.
  PauseRecord timed;
  LogHeader unused;
  for (const RecordedStep& part : collection.pause_parts)
    read_pause_detail(fmt::format("{} {:.3f}ms", part.name, to_ms(part.duration)), timed, unused);
  pause.full_gc_times = timed.full_gc_times;
  return pause;
}

PhaseRecord named_phase(const RecordedCollection& collection, const RecordedStep& step) {
  const std::string_view name = name_and_remarks(step.name).name;
  return {.id = collection.id,
          .name = std::string(name),
          .start = step.start,
          .duration = step.duration,
          .roles = roles_of_phase(name)};
}

void add_tenuring(const RecordedCollection& collection, const jfr::RecordedJvm& jvm, Bytes desired_survivors,
                  PauseRecord& pause) {
  if (!collection.tenuring_threshold) return;
  const double most = std::min<double>(jvm.number("MaxTenuringThreshold", oldest_age), oldest_age + 1);
  pause.tenuring = {desired_survivors, *collection.tenuring_threshold, static_cast<int>(most)};
}

Bytes survivor_goal(const jfr::RecordedJvm& jvm, const Spaces& spaces) {
  return spaces.survivor_capacity * std::min(jvm.number("TargetSurvivorRatio", 50) / 100, 1.0);
}

/// The samples add up exactly, but come in bunches, so they blur the moment of an allocation. Within that
/// blur, what a cycle leaves of the heap that it found is taken to be as its neighbours have it.
std::vector<Bytes> allocated_during(const std::vector<const RecordedCollection*>& cycles,
                                    const jfr::AllocationCurve& curve) {
  constexpr Duration blur = milliseconds(100);  // half a window of HotSpot's sampler
  constexpr std::size_t neighbours = 2;
  std::vector<Bytes> kept;
  kept.reserve(cycles.size());
  for (std::size_t i = 0; i < cycles.size(); ++i) {
    const RecordedCollection* next = i + 1 < cycles.size() ? cycles[i + 1] : nullptr;
    kept.push_back(cycles[i]->heap->used.after - sampled_during(*cycles[i], next, curve));
  }
  std::vector<Bytes> allocated;
  for (std::size_t i = 0; i < cycles.size(); ++i) {
    const std::size_t reach = std::min({neighbours, i, cycles.size() - 1 - i});
    Bytes sum;
    for (std::size_t k = i - reach; k <= i + reach; ++k) sum += kept[k];
    const Bytes doubt = curve.between(cycles[i]->end() - blur, cycles[i]->end());
    const Bytes likely = std::clamp(sum / (2 * reach + 1), kept[i] - doubt, kept[i] + doubt);
    const Change<Bytes> used = cycles[i]->heap->used;
    allocated.push_back(used.after - std::clamp(likely, Bytes(), std::min(used.before, used.after)));
  }
  return allocated;
}

}  // namespace heapcast
