#include "tools/collectors/parts/fit/observations.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "tools/collectors/parts/runs/summary.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast::fit {

namespace {

// The errors are guesses, checked by the errors on programs that had no say in the priors. A figure that
// users ask for is held tightly, and one that only tells costs apart loosely.
constexpr double tight = 0.03;
constexpr double usual = 0.08;
constexpr double loose = 0.2;
constexpr double scatter_of_one = 0.25;  // of one pause or cycle about its like

constexpr auto timed_roles = std::to_array<std::pair<Role, std::string_view>>({
    {Role::rebuilds_remembered_sets, "rebuilding time"},
    {Role::relocates, "relocating time"},
    {Role::updates_references, "updating time"},
    {Role::unloads_classes, "unloading time"},
});

using Values = std::vector<double>;

/// As a log prints it.
double logged_mib(Bytes size) {
  return static_cast<double>(floor_div(size, mib(1)));
}

/// The records that report the heap, in the order of time.
struct HeapEvent {
  Duration end;
  HeapUsage heap;
};

std::vector<HeapEvent> heap_events(const GcLog& log) {
  std::vector<HeapEvent> events;
  const PauseRecord* last = nullptr;
  for (const PauseRecord& pause : log.pauses) {
    if (!pause.heap) continue;
    events.push_back({pause.end(), *pause.heap});
    if (last != nullptr) events.back().heap.used.before += swept_between(*last, pause);
    last = &pause;
  }
  for (const PhaseRecord& phase : log.phases) {
    if (phase.heap && !phase.roles.has(Role::aside)) events.push_back({phase.end(), *phase.heap});
  }
  std::ranges::stable_sort(events, {}, &HeapEvent::end);
  return events;
}

class Extractor {
 public:
  Extractor(const GcLog& log, Bytes volume) : log_(log) {
    follow_heap(volume);
    for (const PauseRecord& pause : log.pauses) {
      if (pause.end() <= end_) add(pause);
    }
    for (const PhaseRecord& phase : log.phases) {
      if (phase.end() <= end_) add(phase);
    }
    for (const CycleRecord& cycle : log.cycles) {
      if (cycle.end() <= end_) add(cycle);
    }
  }

  Observations result() && {
    report_young_pauses();
    report_other_pauses();
    report_cycles();
    report_mean("committed", 1, usual);
    // A gap is no part of the program.
    Duration running = end_ - log_.program_start - paused_;
    for (const LogGap& gap : log_.gaps)
      running -= std::min(gap.time.after, end_) - std::min(gap.time.before, end_);
    result_.figures.push_back({program_time_key, to_ms(std::max(running, Duration())), 1, tight / 2, true});
    return std::move(result_);
  }

 private:
  /// Ends with the last collection, because a log may not show what is allocated after it.
  void follow_heap(Bytes volume) {
    const std::vector<HeapEvent> events = heap_events(log_);
    Bytes used = log_.from_jvm_start || events.empty() ? Bytes() : events.front().heap.used.after;
    end_ = log_.end;
    for (const HeapEvent& event : events) {
      if (result_.allocated >= volume) break;
      result_.allocated += std::max(event.heap.used.before - used, Bytes());
      used = event.heap.used.after;
      end_ = event.end;
      values_["committed"].push_back(logged_mib(event.heap.committed));
    }
    if (events.empty()) result_.allocated = log_.used_at_exit.value_or(Bytes());
  }

  void add(const PauseRecord& pause) {
    const double ms = to_ms(pause.duration);
    paused_ += pause.duration;
    if (pause.is(Role::collects_all)) return add_whole_heap_pause(pause);
    if (!pause.is(Role::collects_young)) return values_["short pause time"].push_back(ms);

    values_["young time"].push_back(ms);
    if (pause.heap) values_["heap after young"].push_back(logged_mib(pause.heap->used.after));
    if (pause.spaces) values_["large objects"].push_back(to_mib(pause.spaces->large.after));
    if (pause.evacuation_failed) return add_failure(pause);
    if (pause.is(Role::collects_old)) return values_["mixed time"].push_back(ms);
    if (pause.times) {
      values_["copying time"].push_back(to_ms(pause.times->evacuate));
      values_["time around copying"].push_back(to_ms(pause.duration - pause.times->evacuate));
    }
    if (pause.spaces) {
      values_["survivor space"].push_back(to_mib(pause.spaces->survivor.after));
      values_["promoted"].push_back(
          std::max(0.0, to_mib(pause.spaces->old.after - pause.spaces->old.before)));
    }
    if (pause.ages) {
      const AgeTable& ages = *pause.ages;
      values_["first survivors"].push_back(to_mib(ages[1]));
      values_["older survivors"].push_back(to_mib(std::accumulate(ages.begin() + 2, ages.end(), Bytes())));
    }
  }

  void add_failure(const PauseRecord& pause) {
    values_["failed time"].push_back(to_ms(pause.duration));
    if (!pause.spaces) return;
    const Spaces& spaces = *pause.spaces;
    const Bytes young = spaces.eden.before + spaces.survivor.before + Bytes(1);
    values_["failed share"].push_back(std::max(0.0, (spaces.old.after - spaces.old.before) / young));
  }

  void add_whole_heap_pause(const PauseRecord& pause) {
    if (pause.is(Role::takes_over)) {
      if (pause.heap) values_["heap after degenerated"].push_back(logged_mib(pause.heap->used.after));
      return values_["degenerated time"].push_back(to_ms(pause.duration));
    }
    values_["full time"].push_back(to_ms(pause.duration));
    if (pause.heap) values_["heap after full"].push_back(logged_mib(pause.heap->used.after));
    if (!pause.full_gc_times) return;
    const auto [tracing, moving] = *pause.full_gc_times;
    values_["full tracing time"].push_back(to_ms(tracing));
    values_["full moving time"].push_back(to_ms(moving));
    values_["full other time"].push_back(std::max(0.0, to_ms(pause.duration - tracing - moving)));
  }

  void add(const PhaseRecord& phase) {
    if (phase.heap && !phase.roles.has(Role::aside)) {
      const double after = logged_mib(phase.heap->used.after);
      // What the first of a cycle's clean-ups frees was all garbage, and so shows in what order data dies.
      if (!heap_after_cycle_.contains(phase.id) && !log_.is_recording)
        values_["freed at once"].push_back(logged_mib(phase.heap->used.before) - after);
      heap_after_cycle_[phase.id] = after;
    }
    if (!phase.aborted) add_time(phase.id, phase.roles, running_ms(phase.start, phase.end()));
  }

  static bool is_old_alone(Roles roles) {
    return roles.has(Role::collects_old) && !roles.has(Role::collects_young);
  }

  void add_time(int id, Roles roles, double ms) {
    if (roles.has(Role::marks) && is_old_alone(roles)) {
      values_["old marking time"].push_back(ms);
    } else if (roles.has(Role::marks)) {
      values_["marking time"].push_back(ms + std::exchange(scanning_ms_, 0));
    } else if (roles.has(Role::scans_roots) && roles.has(Role::collects_young)) {
      values_["remembered set time"].push_back(ms);
    } else if (roles.has(Role::scans_roots)) {
      scanning_ms_ = ms;
    } else if (const auto* found =
                   std::ranges::find_if(timed_roles, [&](const auto& each) { return roles.has(each.first); });
               found != timed_roles.end()) {
      values_[found->second].push_back(ms);
    } else {
      return;
    }
    time_in_roles_[id] += ms;
  }

  void add(const CycleRecord& cycle) {
    if (cycle.outcome == CycleOutcome::undone) return;
    const double ms = running_ms(cycle.start, cycle.end());
    if (is_old_alone(cycle.roles)) return;  // which young cycles cut into pieces
    values_["cycle time"].push_back(ms);
    if (cycle.old_used) values_["old generation"].push_back(logged_mib(*cycle.old_used));
    if (cycle.live) values_["marked"].push_back(logged_mib(*cycle.live));
    if (cycle.outcome == CycleOutcome::cancelled) return;
    if (const auto after = heap_after_cycle_.find(cycle.id); after != heap_after_cycle_.end()) {
      values_["heap after cycle"].push_back(after->second);
      values_["time in small phases"].push_back(std::max(0.0, ms - time_in_roles_[cycle.id]));
    }
  }

  double running_ms(Duration start, Duration end) const {
    Duration running = end - start;
    auto pause = std::ranges::partition_point(log_.pauses,
                                              [&](const PauseRecord& each) { return each.end() <= start; });
    for (; pause != log_.pauses.end() && pause->start < end; ++pause)
      running -= std::min(pause->end(), end) - std::max(pause->start, start);
    return std::max(0.0, to_ms(running));
  }

  static double error_of(const Values& values, double least) {
    return std::hypot(least, scatter_of_one / std::sqrt(static_cast<double>(values.size())));
  }

  void report_mean(std::string_view key, double floor, double error) {
    const Values& values = values_[key];
    if (!values.empty()) result_.figures.push_back({key, mean(values), floor, error_of(values, error)});
  }

  void report_total(std::string_view key, double floor, double error) {
    const Values& values = values_[key];
    if (values.empty()) return;
    result_.figures.push_back(
        {key, std::accumulate(values.begin(), values.end(), 0.0), floor, error_of(values, error), true});
  }

  void report_quantile(std::string_view key, std::string_view of, double share, double error) {
    const Values& values = values_[of];
    if (!values.empty())
      result_.figures.push_back({key, quantile(values, share), 0.1, error_of(values, error)});
  }

  /// A count of none says something too. One more or less is chance.
  void report_count(std::string_view key, std::string_view of, double floor, double error) {
    const auto count = static_cast<double>(values_[of].size());
    result_.figures.push_back({key, count, floor, std::hypot(error, 1 / (count + floor)), true});
  }

  void report_young_pauses() {
    report_count("young pauses", "young time", 2, tight);
    report_total("young time", 0.1, tight);
    report_quantile("short young pause", "young time", 0.25, loose);
    report_quantile("long young pause", "young time", 0.9, loose);
    report_mean("copying time", 0.1, loose);
    report_mean("time around copying", 0.1, usual);
    report_mean("heap after young", 2, tight);
    report_mean("large objects", 4, usual);
    report_mean("survivor space", 1, usual);
    report_mean("promoted", 0.5, usual);
    report_mean("first survivors", 0.1, usual);
    report_mean("older survivors", 0.2, loose);
    report_count("mixed pauses", "mixed time", 5, loose);
    report_mean("mixed time", 0.1, usual);
    report_count("failed pauses", "failed time", 4, 2 * loose);
    report_mean("failed share", 0.1, loose);
  }

  void report_other_pauses() {
    report_mean("short pause time", 0.02, usual);
    report_count("Full GCs", "full time", 3, usual);
    report_mean("full time", 0.1, tight / 2);
    report_mean("full tracing time", 0.3, loose);
    report_mean("full moving time", 0.3, loose);
    report_mean("full other time", 0.3, loose);
    report_mean("heap after full", 1, tight);
    // Among concurrent cycles they are accidents. Without any, they are the collections.
    const bool accidents = !values_["heap after cycle"].empty();
    report_count("degenerated GCs", "degenerated time", 3, accidents ? loose : tight);
    report_mean("degenerated time", 1, accidents ? 2 * loose : tight);
    if (!accidents) report_mean("heap after degenerated", 2, tight);
  }

  void report_stalls() {
    if (!tools_of(log_.collector).shows("stalled_cycles")) return;
    double stalled = 0;
    for (const StallRecord& stall : log_.stalls) {
      if (stall.wait.cause == StallCause::failed_allocation && stall.end() <= end_)
        stalled += to_ms(stall.duration);
    }
    constexpr double felt_share = 0.005;  // of the run
    result_.figures.push_back(
        {"stall time", stalled, 1 + felt_share * to_ms(end_ - log_.program_start), 2 * loose, true});
  }

  void report_cycles() {
    // Where cycles are the collections, users count them and add them up.
    const bool collections = !values_["heap after cycle"].empty();
    report_count("cycles", "cycle time", 3, collections ? tight : 1.5 * usual);
    // Elsewhere a cycle of a few milliseconds is all fixed costs, and matters to nobody.
    const double floor = collections ? 0.3 : 10;
    report_mean("cycle time", floor, collections ? tight : loose);
    report_mean("heap after cycle", 2, tight);
    report_mean("freed at once", 4, loose);
    report_mean("marked", 2, usual);
    report_stalls();
    report_mean("marking time", floor, collections ? usual : loose);
    report_mean("old marking time", 5, loose);
    report_mean("remembered set time", 2, loose);
    report_mean("old generation", 8, usual);
    report_mean("rebuilding time", floor / 2, loose);
    report_count("relocations", "relocating time", 5, loose);
    report_mean("relocating time", 0.5, loose);
    report_mean("updating time", 0.5, loose);
    report_mean("unloading time", 0.2, usual);
    report_mean("time in small phases", 0.2, usual);
  }

  const GcLog& log_;
  Observations result_;
  Duration end_;
  Duration paused_;
  double scanning_ms_ = 0;  ///< that the next marking takes in
  std::map<std::string_view, Values> values_;
  std::map<int, double> heap_after_cycle_;
  std::map<int, double> time_in_roles_;
};

}  // namespace

const Observation* Observations::find(std::string_view key) const {
  const auto found = std::ranges::find(figures, key, &Observation::key);
  return found == figures.end() ? nullptr : &*found;
}

Observations observe(const GcLog& log, Bytes volume) {
  return Extractor(log, volume).result();
}

}  // namespace heapcast::fit
