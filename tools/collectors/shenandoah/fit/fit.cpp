#include "tools/collectors/shenandoah/fit/fit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>
#include <utility>

#include "models/jvm/causes.hpp"
#include "models/jvm/metaspace.hpp"
#include "sim/core/input_error.hpp"
#include "tools/collectors/parts/fit/logged_stretches.hpp"
#include "tools/collectors/parts/fit/objective.hpp"
#include "tools/collectors/parts/fit/scaling.hpp"
#include "tools/collectors/parts/runs/recording.hpp"
#include "tools/collectors/shenandoah/fit/costs.hpp"
#include "tools/support/statistics.hpp"
#include "tools/support/text.hpp"

namespace heapcast::fit {
namespace {

using Collections = std::vector<ShenandoahCollection>;

constexpr std::size_t fewest_shenandoah_collections = 1;
constexpr std::size_t most_logged_stretches = 400;
// The program ran for at least this share of a cycle, whatever its stalls add up to.
constexpr double least_running_share = 0.03;
// Where the log shows no collection set: the share of new data that outlives a cycle (a guess).
constexpr double assumed_surviving_share = 0.03;

double paced_threads(const Collections& history) {
  Duration all;
  Duration longest;
  for (const ShenandoahCollection& each : history) {
    all += each.stalls;
    longest += each.longest_stalls;
  }
  return longest > milliseconds(50) ? std::max(1.0, std::round(all / longest * 10) / 10) : 0;
}

class ShenandoahFit {
 public:
  ShenandoahFit(const GcLog& log, const CalibrationOptions& options, Scenario& scenario)
      : log_(log),
        scenario_(scenario),
        jvm_(scenario.jvm),
        history_(shenandoah_history(log, jvm_.size("MaxHeapSize"))) {
    if (history_.size() < fewest_shenandoah_collections) {
      throw InputError(
          fmt::format("{}: too short to fit: it shows the heap after {} collections, and a fit needs {}; log "
                      "a longer run",
                      join(log.files, ", "), history_.size(), fewest_shenandoah_collections));
    }
    const double paced = paced_threads(history_);
    threads_are_known_ = options.busy_cpus || paced > 0;
    load_ = {.cpus = static_cast<double>(scenario.jvm.cpus),
             .program_threads = std::max(1.0, options.busy_cpus.value_or(paced)),
             .program_idle = std::max(0.0, 1 - options.busy_cpus.value_or(1)),
             .workers = static_cast<int>(jvm_.integer("ConcGCThreads")),
             .pause_workers = static_cast<int>(jvm_.integer("ParallelGCThreads"))};
    if (history_.back().workers > 0) load_.workers = history_.back().workers;
  }

  void run() {
    scenario_.workload = StatisticalSpec{};
    const auto regions = floor_div(jvm_.size("MaxHeapSize"), jvm_.size("ShenandoahRegionSize"));
    fit_shenandoah_costs(history_, load_, static_cast<int>(regions), scenario_);
    cut_into_stretches();
    scenario_.workload =
        workload(best_pattern([this](const DeathPattern& pattern) { return error_with(pattern); }));
    state_doubts();
  }

 private:
  Duration own_time_during(const ShenandoahCollection& collection) const {
    const Duration concurrent =
        collection.end - collection.start - collection.short_pauses - collection.long_pause;
    const bool waited =
        !collection.request.empty() && cause::request_for(collection.request) != cause::Request::concurrent;
    const Duration running = std::max(waited ? Duration() : concurrent - collection.longest_stalls,
                                      concurrent * least_running_share);
    return std::max(running, Duration()) * load_.rates(scenario_.costs).program;
  }

  Duration own_time_between(Duration from, Duration to) const {
    const CpuDemand demand{.program_threads = load_.program_threads,
                           .program_idle = load_.program_idle,
                           .program_slowdown = scenario_.costs.shenandoah.barrier_slowdown};
    return std::max(to - from, Duration()) * share_cpus(load_.cpus, demand).program;
  }

  double typical_surviving_share() const {
    std::vector<double> shares;
    for (const ShenandoahCollection& each : history_) {
      if (each.live_share_of_copied_regions) shares.push_back(*each.live_share_of_copied_regions);
    }
    return shares.empty() ? assumed_surviving_share : median(shares);
  }

  LoggedStretch stretch_between(const ShenandoahCollection& from, const ShenandoahCollection& to,
                                double typical_share) const {
    LoggedStretch stretch{.time = own_time_during(from) + own_time_between(from.end, to.start),
                          .allocated = to.allocated_by_start - from.allocated_by_start,
                          .live = {from.live, to.live}};
    stretch.barren = std::min(to.immediate_garbage, stretch.allocated);
    // A collection set that is full has only the emptiest regions, and one of dense regions holds old data.
    const double share = std::min(to.live_share_of_copied_regions.value_or(typical_share), 2 * typical_share);
    stretch.surviving = (stretch.allocated - stretch.barren) * share;
    if (to.metaspace) {
      const Bytes before = from.metaspace ? metaspace_volume(*from.metaspace).after : Bytes();
      stretch.metaspace_loaded = std::max(metaspace_volume(*to.metaspace).after - before, Bytes());
      stretch.metaspace_unloaded = std::max(before - metaspace_volume(*to.metaspace).after, Bytes());
    }
    stretch.then_collect = to.request;
    return stretch;
  }

  /// The simulation adds them again.
  Duration page_faults_until(const ShenandoahCollection& from, const ShenandoahCollection& to) {
    if (jvm_.enabled("AlwaysPreTouch")) return {};
    const Bytes used = from.used_after + to.allocated_by_start - from.allocated_by_end;
    const Bytes touched = std::max(used - most_used_, Bytes());
    most_used_ += touched;
    return scenario_.costs.first_touch_per_mib * (to_mib(touched) / load_.program_threads);
  }

  /// After the last collection, the program goes on as it did before.
  LoggedStretch last_stretch() const {
    const ShenandoahCollection& last = history_.back();
    LoggedStretch stretch{.time = own_time_during(last) + own_time_between(last.end, log_.end),
                          .allocated = last.allocated_by_end - last.allocated_by_start,
                          .live = {last.live, last.live}};
    const LoggedStretch& before = stretches_.back();
    const Bytes at_old_rate =
        before.allocated * (own_time_between(last.end, log_.end) / (before.time + Duration(1)));
    const Bytes unseen = std::min(at_old_rate, (jvm_.size("MaxHeapSize") - last.used_after) / 2);
    stretch.allocated += std::max(log_.used_at_exit ? *log_.used_at_exit - last.used_after : unseen, Bytes());
    const double scale = stretch.allocated / (before.allocated + Bytes(1));
    stretch.barren = before.barren * scale;
    stretch.surviving = before.surviving * scale;
    return stretch;
  }

  void cut_into_stretches() {
    const double typical_share = typical_surviving_share();
    const std::size_t group = history_.size() / most_logged_stretches + 1;
    ShenandoahCollection from{.start = log_.program_start, .end = log_.program_start};
    std::size_t in_group = group;
    std::vector<double> volumes;
    for (const ShenandoahCollection& to : history_) {
      if (!to.after_gap) {
        LoggedStretch stretch = stretch_between(from, to, typical_share);
        stretch.time -= std::min(page_faults_until(from, to), stretch.time / 2);
        volumes.push_back(stretch.allocated.real());
        if (in_group < group && stretches_.back().then_collect.empty()) {
          stretches_.back().extend(stretch);
          ++in_group;
        } else {
          stretches_.push_back(stretch);
          in_group = 1;
        }
      }
      from = to;
    }
    if (stretches_.empty())
      throw InputError("the log holds no two collections in a row; give all files of a rotated log");
    stretches_.push_back(last_stretch());
    typical_interval_ = std::max(Bytes::rounded(median(volumes)), mib(1));
  }

  StatisticalSpec workload(const DeathPattern& pattern) const {
    StatisticalSpec spec = workload_of(stretches_, pattern, typical_interval_);
    for (Population& population : spec.populations) population.clump = clump_in(stretches_);
    spec.threads = load_.program_threads;
    spec.idle = load_.program_idle;
    const ShenandoahCollection& first = history_.front();
    if (first.metaspace) spec.metaspace = {};  // from the JVM's start, the first stretch loads it all
    if (!first.after_gap) return spec;
    if (first.metaspace) spec.metaspace = metaspace_volume(*first.metaspace).after;
    const Bytes during_cycle = first.allocated_by_end - first.allocated_by_start;
    spec.initial_garbage = std::max(first.used_after - first.live - during_cycle, Bytes());
    return spec;
  }

  double error_with(const DeathPattern& pattern) const {
    Scenario trial = scenario_;
    trial.workload = workload(pattern);
    return misfit(trial, log_);
  }

  // The sigmas are guesses. The fit starts from them where they are wider than its priors.
  void state_doubts() {
    const bool live_is_measured =
        2 * std::ranges::count(history_, true, &ShenandoahCollection::live_is_measured) >
        std::ssize(history_);
    const bool saw_stalls = std::ranges::any_of(
        log_.shenandoah, [](const ShenandoahFigures& each) { return each.pacing_stalls.has_value(); });
    FitSpread& fit = scenario_.fit;
    fit.survival = 0.7;
    fit.live = live_is_measured ? 0.05 : 0.3;
    fit.cost = 0.5;
    fit.notes.emplace_back(
        "A Shenandoah log does not show how fast young objects die, how many are promoted, which are "
        "humongous, or how often old ones point to them. Predictions of G1's young pauses use typical values "
        "for these. For a better answer, add a G1 log with --also.");
    fit.notes.push_back(
        fmt::format("heapcast assumes that Shenandoah's barriers slow the application by {:.0f}% between "
                    "cycles, and by {:.0f}% during one.",
                    100 * (scenario_.costs.shenandoah.barrier_slowdown - 1),
                    100 * (scenario_.costs.shenandoah.cycle_slowdown - 1)));
    if (!threads_are_known_)
      fit.notes.emplace_back(
          "A GC log does not show the application's CPU use. heapcast assumes 100% of one CPU, as top would "
          "show it. If it uses, say, 250%, add --busy-cpus 2.5.");
    if (!live_is_measured)
      fit.notes.emplace_back(
          "The log shows only an upper bound of the live set. Log with -Xlog:gc* to measure it.");
    if (!saw_stalls && jvm_.enabled("ShenandoahPacing"))
      fit.notes.emplace_back(
          "The log does not show the pacer's stalls, so they count as the program's own time.");
    if (log_.header.jdk.value_or(log_.header.jdk_at_most.value_or(jvm_.jdk())) < 17)
      fit.notes.emplace_back(
          "Shenandoah started its cycles and paused differently before JDK 17. heapcast simulates JDK 17, "
          "the oldest that it models.");
  }

  const GcLog& log_;
  Scenario& scenario_;
  Jvm jvm_;
  Collections history_;
  CycleLoad load_;
  bool threads_are_known_ = false;
  std::vector<LoggedStretch> stretches_;
  Bytes most_used_;         ///< up to the stretch in hand
  Bytes typical_interval_;  ///< allocated from one collection to the next
};

}  // namespace

void fit_shenandoah(const GcLog& log, const CalibrationOptions& options, Scenario& scenario) {
  ShenandoahFit(log, options, scenario).run();
}

}  // namespace heapcast::fit
