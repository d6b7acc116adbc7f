#include "tools/collectors/g1/recording.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "models/collectors/g1/events.hpp"
#include "tools/collectors/g1/recorded_regions.hpp"
#include "tools/collectors/parts/logs/log_format.hpp"
#include "tools/formats/scenario/limits.hpp"

namespace heapcast::g1 {

namespace {

/// From when the first worker began a job until the last one ended it.
struct WorkSpan {
  Duration start = Duration::unlimited();
  Duration end;

  void cover(Duration from, Duration length) {
    *this = {std::min(start, from), std::max(end, from + length)};
  }
  Duration length() const { return std::max(end - start, Duration()); }
};

struct OwnEvents {
  PauseKind kind = PauseKind::young;
  std::optional<RecordedSizes> sizes;
  bool evacuation_failed = false;
  bool cancelled = false;
  int workers = 0;
  WorkSpan merging;
  WorkSpan copying;
};

PauseKind kind_of_young_pause(std::string_view type) {
  if (type == "Concurrent Start" || type == "Initial Mark") return PauseKind::concurrent_start;
  if (type == "Prepare Mixed") return PauseKind::prepare_mixed;
  return type == "Mixed" ? PauseKind::mixed : PauseKind::young;
}

void read_young_sizes(const jfr::Value& event, RecordedSizes& sizes) {
  const bool after = is_after_collection(event);
  (after ? sizes.eden.after : sizes.eden.before) = event["edenUsedSize"].bytes();
  (after ? sizes.survivors.after : sizes.survivors.before) = event["survivorUsedSize"].bytes();
  if (after) sizes.next_eden = event["edenTotalSize"].bytes();
}

void read_worker_job(const jfr::Value& event, OwnEvents& own) {
  const std::string name = event["name"].text();
  const bool merges = name == "MergeER" || name == "MergeRS" || name == "MergeLB" || name == "MergeHCC";
  if (!merges && name != "ExtRootScan" && name != "ObjCopy" && name != "Termination") return;
  (merges ? own.merging : own.copying).cover(event["startTime"].time(), event["duration"].span());
  const auto worker = std::clamp<std::int64_t>(event["gcWorkerId"].integer(), 0, most_cpus_taken);
  own.workers = std::max(own.workers, static_cast<int>(worker) + 1);
}

std::optional<EvacuationTimes> times_of(const PauseRecord& pause, const OwnEvents& own) {
  if (own.copying.start < pause.start || own.copying.end > pause.end() || !own.copying.length().positive())
    return std::nullopt;
  const Duration before = own.copying.start - pause.start;
  const Duration merging = std::min(own.merging.length(), before);
  return EvacuationTimes{.pre_evacuate = before - merging,
                         .merge_heap_roots = merging,
                         .evacuate = own.copying.length(),
                         .post_evacuate = pause.end() - own.copying.end};
}

/// Remark and Cleanup record no sizes. Theirs follow from those of the pauses on either side.
void fill_in_heap(std::span<PauseRecord> between, const PauseRecord& last, const PauseRecord& next,
                  Bytes freed) {
  const Bytes allocated = std::max(next.heap->used.before + freed - last.heap->used.after, Bytes());
  Bytes gone;
  for (PauseRecord& pause : between) {
    const double share =
        std::clamp((pause.start - last.end()) / (next.start - last.end() + Duration(1)), 0.0, 1.0);
    const Bytes before = last.heap->used.after + allocated * share - gone;
    const Bytes now = pause.kind == PauseKind::remark ? std::min(freed - gone, before) : Bytes();
    pause.heap = {{before, before - now}, last.heap->committed};
    gone += now;
  }
}

class RecordedG1 final : public RecordingReader {
 public:
  bool owns(std::string_view name) const override { return name.starts_with("G1"); }

  void listen(jfr::Listeners& listeners) override {
    const auto on = [&](std::string_view type, void (*read)(const jfr::Value&, OwnEvents&)) {
      listeners.emplace(type,
                        [this, read](const jfr::Value& event) { read(event, own_[collection_id(event)]); });
    };
    on("jdk.G1GarbageCollection",
       [](const jfr::Value& event, OwnEvents& own) { own.kind = kind_of_young_pause(event["type"].text()); });
    on("jdk.G1HeapSummary",
       [](const jfr::Value& event, OwnEvents& own) { read_young_sizes(event, present(own.sizes)); });
    on("jdk.EvacuationInformation", [](const jfr::Value& event, OwnEvents& own) {
      present(own.sizes).evacuation = {event["cSetUsedBefore"].bytes(), event["cSetUsedAfter"].bytes(),
                                       event["bytesCopied"].bytes()};
    });
    on("jdk.EvacuationFailed", [](const jfr::Value&, OwnEvents& own) { own.evacuation_failed = true; });
    on("jdk.ConcurrentModeFailure", [](const jfr::Value&, OwnEvents& own) { own.cancelled = true; });
    on("jdk.GCPhaseParallel", read_worker_job);
  }

  void write(const RecordedRun& run, GcLog& log) override {
    const Bytes region = Bytes::rounded(run.jvm.number("G1HeapRegionSize", 0));
    if (region >= mib(1)) log.header.region_size = region;
    if (run.jvm.flag("G1PeriodicGCInterval"))
      log.header.periodic_gc_interval = milliseconds(run.jvm.number("G1PeriodicGCInterval", 0));
    for (const RecordedCollection& collection : run.collections)
      collection.name == "G1Old" ? add_cycle(collection, log) : add_pause(collection, run, log);
    std::ranges::stable_sort(log.pauses, {}, &PauseRecord::start);
    if (log.header.region_size) count_regions(run, log);
  }

 private:
  void add_pause(const RecordedCollection& collection, const RecordedRun& run, GcLog& log) {
    OwnEvents& own = own_[collection.id];
    PauseRecord pause = whole_pause(collection, collection.name == "G1New" ? own.kind : PauseKind::full);
    if (is_young(pause.kind)) {
      pause.evacuation_failed = own.evacuation_failed;
      pause.met_pinned = !own.evacuation_failed && own.sizes && own.sizes->evacuation &&
                         own.sizes->evacuation->left.positive();
      pause.workers = own.workers;
      pause.times = times_of(pause, own);
      add_tenuring(collection, run.jvm, Bytes(), pause);  // the regions will tell the size
    }
    log.pauses.push_back(std::move(pause));
  }

  void add_cycle(const RecordedCollection& collection, GcLog& log) {
    for (std::size_t i = 0; i < collection.pauses.size(); ++i) {
      log.pauses.push_back(named_pause(collection, collection.pauses[i], log));
      if (!collection.cpu.empty()) log.pauses.back().cpu = collection.cpu[i];
    }
    const bool cancelled = own_[collection.id].cancelled;
    bool marked = false;
    for (const RecordedStep& step : collection.phases) {
      PhaseRecord& phase = log.phases.emplace_back(named_phase(collection, step));
      phase.aborted = cancelled && &step == &collection.phases.back();
      marked = marked || phase.name == event::mark_from_roots.name;
    }
    const bool undone = !marked && collection.pauses.empty();
    log.cycles.push_back({.id = collection.id,
                          .start = collection.start,
                          .duration = collection.duration,
                          .outcome = cancelled ? CycleOutcome::cancelled
                                     : undone  ? CycleOutcome::undone
                                               : CycleOutcome::completed,
                          .trigger = std::string(collection.cause)});
  }

  void count_regions(const RecordedRun& run, GcLog& log) {
    const Bytes region = *log.header.region_size;
    RegionCounter counter(region, std::max(run.jvm.number("SurvivorRatio", 8), 1.0));
    auto last = log.pauses.end();
    for (auto pause = log.pauses.begin(); pause != log.pauses.end(); ++pause) {
      std::optional<RecordedSizes> sizes = own_[pause->id].sizes;
      if (pause->is(Role::aside) || !pause->heap || !sizes) continue;
      const bool follows = last != log.pauses.end() && pause->id <= last->id + 2;  // a cycle may take one
      if (!follows) counter.skip_ahead();
      const std::span<PauseRecord> between(follows ? last + 1 : pause, pause);
      // JDK 17 counts the survivors' regions whole.
      if (pause->ages) {
        sizes->survivors.after = std::min(sizes->survivors.after,
                                          std::accumulate(pause->ages->begin(), pause->ages->end(), Bytes()));
      }
      const bool after_remark = std::ranges::count(between, PauseKind::remark, &PauseRecord::kind) > 0;
      pause->regions = counter.count(*pause, *sizes, after_remark);
      pause->spaces = spaces_of(*pause->regions, region);
      if (pause->tenuring) pause->tenuring->desired_survivor_size = survivor_goal(run.jvm, *pause->spaces);
      if (follows) fill_in_heap(between, *last, *pause, counter.freed_by_remark());
      last = pause;
    }
  }

  std::map<int, OwnEvents> own_;
};

}  // namespace

std::unique_ptr<RecordingReader> make_recording_reader() {
  return std::make_unique<RecordedG1>();
}

}  // namespace heapcast::g1
