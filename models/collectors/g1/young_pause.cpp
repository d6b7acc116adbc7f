#include "models/collectors/g1/young_pause.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "models/collectors/g1/humongous.hpp"
#include "models/collectors/g1/pause_clock.hpp"
#include "models/jvm/causes.hpp"

namespace heapcast::g1 {
namespace {

constexpr double optional_share_of_time_left = 0.75;  // HotSpot's

PlabSizer plab_sizer(const Jvm& jvm, std::string_view size_flag) {
  return PlabSizer({
      .initial_total = word_size * jvm.integer(size_flag) * jvm.integer("ParallelGCThreads"),
      .largest = jvm.size("G1HeapRegionSize") / 2,
      .resize = jvm.enabled("ResizePLAB"),
      .grow_within_pause = traits_of(jvm.release().feature).plabs_grow_within_pause,
      .weight_percent = static_cast<int>(jvm.integer("PLABWeight")),
      .waste_target_percent = static_cast<int>(jvm.integer("TargetPLABWastePct")),
      .refill_waste_percent = static_cast<int>(jvm.integer("ParallelGCBufferWastePct")),
      .last_occupancy_percent = jvm.real("G1LastPLABAverageOccupancy"),
  });
}

/// One pause, from the choice of its collection set to what the policy learns from it.
class YoungPause {
 public:
  YoungPause(State& g1, const YoungCollector::Settings& settings, Plabs& plabs, PauseRecord& record)
      : g1_(g1),
        settings_(settings),
        plabs_(plabs),
        record_(record),
        cards_(g1.cards()),
        plan_(g1.policy.plan_young_pause(record.kind, cards_)),
        eden_(g1.regions.eden_count()),
        young_(eden_ + g1.regions.survivor_count()),
        states_(record.workers, young_, settings.eager_scan_states),
        clock_(g1, record.workers, young_, settings.eager_scan_states) {}

  /// Returns whether a Concurrent Start is undone.
  bool run() {
    std::vector<int> regions = g1_.regions.retire_young();
    regions.insert(regions.end(), plan_.old.initial.begin(), plan_.old.initial.end());
    g1_.card_table.clear();
    evacuate(regions, young_);
    evacuate_optional_regions();
    g1_.survivors_overflowed = overflow_share_ > 0 || record_.evacuation_failed;
    if (g1_.sim.audience().wants().workers) {
      g1_.sim.audience().tell(&Observer::on_workers, record_.id, clock_.worker_records(states_));
    }
    clock_.flush(states_.built());
    const ScanState totals = states_.flush();
    if (settings_.eager_reclaim) reclaim_humongous_eagerly(g1_);
    free_collection_set();
    learn_survival(totals);
    plabs_.survivor.observe(totals.survivor_plabs);
    plabs_.old.observe(totals.old_plabs);
    g1_.resize_after_young_pause();

    const bool undone = g1_.traits.undoes_marking && record_.kind == PauseKind::concurrent_start &&
                        record_.cause == cause::humongous && !g1_.policy.needs_marking({});
    finish(totals, undone);
    return undone;
  }

 private:
  void evacuate(std::span<const int> regions, int young) {
    for (const int region : regions) g1_.heap.transition(region, RegionState::collection_set);

    Evacuation evacuation(g1_, regions, young, plan_.survivors);
    IncrementWork work{.live = evacuation.trace(), .first = collected_.empty()};
    work.old_cards = g1_.policy.candidates().remembered_cards(evacuation.from_old());
    if (work.first) {
      g1_.set_activity({.young = Activity::Phase::evacuating});
      work.young_cards = cards_;
      work.from_survivors = evacuation.from_survivors();
      work.array_cards = cards_of_humongous_arrays(g1_, evacuation);
    }
    evacuation.copy(clock_.run_increment(work), plabs_, states_);

    Bytes left;
    const std::size_t earlier = collected_.size();
    collected_.resize(earlier + regions.size());
    for (std::size_t i = 0; i < regions.size(); ++i) {
      collected_[earlier + i] = {regions[i], evacuation.left_in(i)};
      left += evacuation.left_in(i);
    }
    clock_.end_increment(left);
    record_.evacuation_failed |= left.positive();
    record_.insight->promoted += evacuation.promoted();
    overflow_share_ = std::max(overflow_share_, evacuation.overflow_share());
  }

  void evacuate_optional_regions() {
    std::span<const Candidate> rest = plan_.old.optional;
    while (!record_.evacuation_failed && !rest.empty()) {
      double budget_ms = optional_share_of_time_left * to_ms(g1_.policy.goal() - clock_.elapsed());
      double cost_ms = 0;
      std::vector<int> regions;
      while (!rest.empty()) {
        const std::span<const Candidate> group = in_whole_groups(rest, 1);
        if (!g1_.traits.optional_costs_accumulate) cost_ms = 0;
        for (const Candidate& candidate : group) cost_ms += candidate.predicted_ms;
        if (cost_ms > budget_ms) break;
        budget_ms -= cost_ms;
        for (const Candidate& candidate : group) regions.push_back(candidate.region);
        rest = rest.subspan(group.size());
      }
      if (regions.empty()) return;
      evacuate(regions, 0);
    }
  }

  void free_collection_set() {
    std::vector<int> old;
    for (const Collected& each : std::span(collected_).subspan(young_)) old.push_back(each.region);
    g1_.policy.candidates().remove(std::move(old));
    for (const auto& [region, left] : collected_) {
      if (!left.positive()) {
        g1_.regions.release(region);
        continue;
      }
      if (g1_.heap[region].generation == Generation::young) failed_young_ += g1_.regions.size();
      g1_.regions.keep_as_old(region);
      g1_.heap[region].live = left;
      if (left < settings_.retain_below)
        g1_.policy.candidates().retain({region, left, g1_.regions.size() - left});
    }
    clock_.free_regions(static_cast<int>(collected_.size()));
  }

  void learn_survival(const ScanState& totals) {
    // A region's age runs against its young index, and the survivors come first.
    std::vector<double> rates(young_);
    std::transform(totals.surviving.rbegin(), totals.surviving.rbegin() + young_, rates.begin(),
                   [size = g1_.regions.size()](Bytes survived) { return survived / size; });
    const std::span<const double> eden = std::span(rates).first(eden_);
    const std::span<const double> survivors = std::span(rates).subspan(eden_);
    if (g1_.sim.audience().wants().survival) {
      SurvivalRecord survival{.id = record_.id, .time = record_.start};
      for (int age = 0; age < young_; ++age) {
        if (age < eden_) {
          survival.eden.push_back({g1_.policy.eden_rates().rate(age), rates[age]});
        } else {
          survival.survivor.push_back({g1_.policy.survivor_rates().rate(age - eden_), rates[age]});
        }
      }
      g1_.sim.audience().tell(&Observer::on_survival, survival);
    }
    g1_.policy.observe_survival(record_.kind, eden, survivors, totals.ages);
  }

  void finish(const ScanState& totals, bool undone) {
    record_.tenuring = plan_.survivors.tenuring;
    record_.ages = totals.ages;
    record_.times = clock_.times();
    PauseInsight& insight = *record_.insight;
    insight.copied = totals.copied();
    insight.survivors = insight.copied - totals.surviving.front();
    insight.predicted = plan_.predicted;
    insight.predicted_survivors = plan_.predicted_survivors;
    g1_.last_survivor_cap = plan_.survivors.regions;
    g1_.stop_clock(record_, clock_.elapsed(), clock_.cpu());

    PauseMeasurement measurement = clock_.measurement();
    measurement.mixed = record_.kind == PauseKind::mixed;
    measurement.eden_regions = eden_;
    measurement.young_regions = young_;
    measurement.old_regions = static_cast<int>(collected_.size()) - young_;
    measurement.copied = insight.copied;
    g1_.policy.end_young_pause(record_, {.measurement = measurement,
                                         .predicted = plan_.predicted,
                                         .promoted = totals.old_plabs.handed_out() + failed_young_,
                                         .periodic = record_.cause == cause::periodic,
                                         .undone = undone});
    if (g1_.sim.audience().wants().reasons) insight.reason = reason(measurement.old_regions);
  }

  std::string reason(int old_regions) const {
    const YoungTarget& target = g1_.policy.young_target();
    std::string text = fmt::format("next young size {} region{}: {}", target.regions,
                                   target.regions == 1 ? "" : "s", target.reason);
    if (record_.kind == PauseKind::mixed)
      text +=
          fmt::format("; {} old region{}: {}", old_regions, old_regions == 1 ? "" : "s", plan_.old.reason);
    if (overflow_share_ > 0) text += fmt::format("; {:.0f}% of survivors overflowed", 100 * overflow_share_);
    return text;
  }

  struct Collected {
    int region = no_region;
    Bytes left;  ///< live data that could not be copied
  };

  State& g1_;
  const YoungCollector::Settings& settings_;
  Plabs& plabs_;
  PauseRecord& record_;
  Cards cards_;
  YoungPlan plan_;
  int eden_;
  int young_;
  ScanStateSet states_;
  PauseClock clock_;
  std::vector<Collected> collected_;  ///< the young regions first
  Bytes failed_young_;
  double overflow_share_ = 0;
};

}  // namespace

YoungCollector::YoungCollector(State& g1, MarkingCycle& marking, const Jvm& jvm, const Heuristics& heuristics)
    : g1_(g1),
      marking_(marking),
      settings_{.eager_scan_states = heuristics.scan_states == ScanStates::eager,
                .eager_reclaim = !jvm.has("G1EagerReclaimHumongousObjects") ||
                                 jvm.enabled("G1EagerReclaimHumongousObjects")},
      plabs_{plab_sizer(jvm, "YoungPLABSize"), plab_sizer(jvm, "OldPLABSize")} {
  if (jvm.has("G1RetainRegionLiveThresholdPercent")) {
    settings_.retain_below = g1.regions.size() * jvm.integer("G1RetainRegionLiveThresholdPercent") / 100;
  }
}

void YoungCollector::collect(std::string_view cause, bool insist_on_marking) {
  if (!g1_.traits.root_scan_wait_is_pause) marking_.finish_root_scan();
  const PauseKind kind = g1_.policy.phases().begin_young_pause(insist_on_marking);
  if (kind == PauseKind::concurrent_start) g1_.policy.candidates().clear_marked();
  PauseRecord record = g1_.begin_pause(g1_.sim.next_gc_id(), kind, cause);
  marking_.finish_root_scan();
  record.workers = g1_.parallel_workers.choose(g1_.sim.workload().threads(), g1_.heap.committed());
  const bool undone = YoungPause(g1_, settings_, plabs_, record).run();
  g1_.end_pause(record);
  if (kind == PauseKind::concurrent_start) marking_.start(record, undone);
}

}  // namespace heapcast::g1
