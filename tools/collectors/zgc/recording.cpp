#include "tools/collectors/zgc/recording.hpp"

#include <algorithm>
#include <map>

#include "models/collectors/zgc/events.hpp"
#include "models/jvm/causes.hpp"
#include "tools/collectors/zgc/recorded_tables.hpp"

namespace heapcast::zgc {

namespace {

/// The waits of threads that overlap are one stall of the program.
std::vector<StallRecord> joined_stalls(std::vector<StallRecord> waits) {
  std::ranges::stable_sort(waits, {}, &StallRecord::start);
  std::vector<StallRecord> stalls;
  for (const StallRecord& wait : waits) {
    const bool overlaps = !stalls.empty() && wait.start < stalls.back().end();
    if (overlaps && wait.end() <= stalls.back().end()) continue;
    if (overlaps && wait.wait.cause == stalls.back().wait.cause) {
      stalls.back().duration = wait.end() - stalls.back().start;
      continue;
    }
    const Duration start = overlaps ? stalls.back().end() : wait.start;
    stalls.push_back({start, wait.end() - start, {wait.wait.cause, start}});
  }
  return stalls;
}

void note_phase_time(const PhaseRecord& phase, LoggedCollection& collection) {
  collection.end = phase.end();
  if (phase.name == event::mark.name || phase.name == "Concurrent Mark Continue")
    collection.marking += phase.duration;
  if (phase.roles.has(Role::unloads_classes)) collection.unloading = phase.duration;
  if (phase.name == event::select.name) collection.selecting = phase.duration;
  if (phase.name == event::relocate.name) collection.relocating = phase.duration;
}

class RecordedZgc final : public RecordingReader {
 public:
  bool owns(std::string_view name) const override { return name == "Z" || name.starts_with("ZGC"); }

  void listen(jfr::Listeners& listeners) override {
    listeners.emplace("jdk.ZRelocationSetGroup", [this](const jfr::Value& event) { read_pages(event); });
    listeners.emplace("jdk.ZAllocationStall", [this](const jfr::Value& event) {
      waits_.push_back(
          {event["startTime"].time(), event["duration"].span(), {StallCause::failed_allocation}});
    });
  }

  void write(const RecordedRun& run, GcLog& log) override {
    const Bytes soft_max = Bytes::rounded(run.jvm.number("SoftMaxHeapSize", 0));
    if (soft_max.positive()) log.header.soft_max_heap = soft_max;
    generational_ = std::ranges::any_of(run.collections, [](const auto& each) { return each.name != "Z"; });
    // The recording does not say how many workers a collection chose.
    if (run.jvm.flag("UseDynamicNumberOfGCThreads") == "false")
      workers_ = log.header.concurrent_workers.value_or(0);
    for (const RecordedCollection& collection : run.collections) add_steps(collection, log);
    std::ranges::stable_sort(parts_, {}, [](const RecordedPart& part) { return part.logged.start; });
    estimate_tables(run, generational_, parts_);
    add_cycles(run, log);
    add_heap_to_phases(log);
    auto& own = log.plug_ins.get<ZgcLog>();
    own.generational = generational_;
    for (const RecordedPart& part : parts_) own.collections.push_back(part.logged);
    log.stalls = joined_stalls(std::move(waits_));
    if (run.allocation.empty() && !log.cycles.empty() && !counts_selected_pages_)
      log.warnings.emplace_back(no_samples_warning);
  }

  void shift_own(Duration by, GcLog& log) const override {
    for (LoggedCollection& collection : log.plug_ins.get<ZgcLog>().collections) {
      collection.start += by;
      collection.end += by;
    }
  }

 private:
  void read_pages(const jfr::Value& event) {
    const auto count = [](const jfr::Value& value) {
      return static_cast<int>(std::clamp<std::int64_t>(value.integer(), 0, 1 << 26));
    };
    const std::string type = event["type"].text();
    const jfr::Value selected = event["selectedPages"];
    counts_selected_pages_ = selected.present();
    const RecordedPages pages{{count(event[selected.present() ? "candidatePages" : "pages"]),
                               event["total"].bytes(), event["empty"].bytes(), event["relocate"].bytes()},
                              selected.present() ? std::optional(count(selected)) : std::nullopt};
    const PageKind kind = type == "Small"    ? PageKind::small
                          : type == "Medium" ? PageKind::medium
                                             : PageKind::large;
    pages_.emplace(std::pair(event["eventThread"]["osThreadId"].integer(), event["startTime"].time()),
                   std::pair(kind, pages));
  }

  /// They carry no GC(n), but the thread that leads a collection records them while it selects.
  void take_pages(const RecordedStep& selection, RecordedPart& part) {
    part.selected_at = selection.start;
    auto each = pages_.lower_bound({selection.thread, selection.start});
    for (; each != pages_.end() && each->first <= std::pair(selection.thread, selection.end());
         each = pages_.erase(each)) {
      if (!part.pages) part.pages.emplace();
      part.pages->at(static_cast<std::size_t>(each->second.first)) = each->second.second;
    }
  }

  /// A major collection is one or two young ones and then an old one, which has no Mark Start of its own.
  void add_steps(const RecordedCollection& collection, GcLog& log) {
    std::vector<std::pair<const RecordedStep*, bool>> steps;
    for (const RecordedStep& step : collection.pauses) steps.emplace_back(&step, true);
    for (const RecordedStep& step : collection.phases) steps.emplace_back(&step, false);
    std::ranges::stable_sort(steps, {}, [](const auto& step) { return step.first->start; });
    const std::size_t first = parts_.size();
    for (const auto& [step, is_pause] : steps) {
      const bool young = step->name.starts_with(event::mark_start.name);
      if (young || parts_.size() == first || parts_.back().logged.relocating.positive()) {
        parts_.push_back({.logged = {collection.id, generational_ && !young, std::string(collection.cause),
                                     step->start, step->start},
                          .whole = &collection,
                          .is_first = parts_.size() == first});
        parts_.back().logged.figures.workers = workers_;
      }
      is_pause ? add_pause(*step, parts_.back(), log) : add_phase(*step, parts_.back(), log);
    }
    if (parts_.size() > first) parts_.back().is_last = true;
  }

  void add_pause(const RecordedStep& step, const RecordedPart& part, GcLog& log) const {
    PauseRecord& pause = log.pauses.emplace_back(named_pause(*part.whole, step, log));
    pause.workers = 1;
    if (generational_) pause.cause = part.logged.old ? event::of_old : event::of_young;
  }

  void add_phase(const RecordedStep& step, RecordedPart& part, GcLog& log) {
    PhaseRecord& phase = log.phases.emplace_back(named_phase(*part.whole, step));
    phase.workers = workers_;
    if (phase.name == event::mark.name) phase.roles = event::mark.roles;
    if (generational_)
      phase.roles = phase.roles.with(part.logged.old ? Role::collects_old : Role::collects_young);
    note_phase_time(phase, part.logged);
    if (phase.name == event::select.name) take_pages(step, part);
    if (phase.name == event::select.name || phase.name == event::relocate.name)
      freeing_phases_.emplace(part.logged.start, log.phases.size() - 1);
  }

  void add_cycles(const RecordedRun& run, GcLog& log) {
    std::map<const RecordedCollection*, Bytes> live;
    std::map<const RecordedCollection*, bool> finished;
    for (const RecordedPart& part : parts_) {
      const LoggedCollection& logged = part.logged;
      if (logged.has_tables)
        live[part.whole] = (logged.old ? live[part.whole] : Bytes()) + logged.figures.live;
      finished[part.whole] = logged.relocating.positive() && (logged.old || part.whole->name != "ZGC Major");
    }
    for (const RecordedCollection& whole : run.collections) {
      if (!finished[&whole]) continue;  // the JVM's exit cut it short
      CycleRecord& cycle = log.cycles.emplace_back(CycleRecord{.id = whole.id,
                                                               .start = whole.start,
                                                               .duration = whole.duration,
                                                               .trigger = std::string(whole.cause)});
      if (live.contains(&whole)) cycle.live = live[&whole];
      if (cause::request_for(whole.cause) == cause::Request::by_user)
        waits_.push_back({whole.start, whole.duration, {StallCause::requested_collection}});
    }
  }

  void add_heap_to_phases(GcLog& log) {
    for (const RecordedPart& part : parts_) {
      const Figures& figures = part.logged.figures;
      const auto [first, end] = freeing_phases_.equal_range(part.logged.start);
      for (auto each = first; each != end && part.logged.has_tables; ++each) {
        PhaseRecord& phase = log.phases[each->second];
        const bool last = phase.name == event::relocate.name;
        const Bytes freed = last ? figures.reclaimed[3] - figures.reclaimed[2] : figures.reclaimed[2];
        const Bytes used = figures.heap_used.at(last ? 3 : 2);
        phase.heap = {{used + freed, used}, figures.committed[3]};
      }
      freeing_phases_.erase(first, end);
    }
  }

  std::multimap<std::pair<std::int64_t, Duration>, std::pair<PageKind, RecordedPages>>
      pages_;  ///< by thread and time
  std::vector<StallRecord> waits_;
  std::vector<RecordedPart> parts_;
  std::multimap<Duration, std::size_t> freeing_phases_;  ///< by the start of their part
  bool generational_ = false;
  bool counts_selected_pages_ = false;
  int workers_ = 0;
};

}  // namespace

std::unique_ptr<RecordingReader> make_recording_reader() {
  return std::make_unique<RecordedZgc>();
}

}  // namespace heapcast::zgc
