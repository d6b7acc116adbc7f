#include "models/collectors/shenandoah/generational/rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "models/jvm/jvm.hpp"
#include "models/jvm/log_size.hpp"

namespace heapcast::shenandoah {
namespace {

// These are HotSpot's.
constexpr int first_live_parts_of_heap = 16;
constexpr double first_old_growth = 0.5;
constexpr int eighths = 8;

Bytes young_limit(const Jvm& jvm, std::string_view size_flag, std::string_view percent_flag) {
  const Bytes region = jvm.size("ShenandoahRegionSize");
  const std::int64_t regions = floor_div(jvm.size("MaxHeapSize"), region);
  const bool by_ratio = jvm.given("NewRatio") && !jvm.given("NewSize") && !jvm.given("MaxNewSize");
  const std::int64_t limit = jvm.given(size_flag) ? floor_div(jvm.size(size_flag), region)
                             : by_ratio           ? regions / (jvm.integer("NewRatio") + 1)
                                                  : regions * jvm.integer(percent_flag) / 100;
  return region * std::clamp<std::int64_t>(limit, 1, regions);
}

Duration interval_of(const Jvm& jvm, std::string_view flag) {
  return std::min(milliseconds(jvm.real(flag)), Duration::unlimited() / 4);
}

/// Young regions below the tenuring threshold, once the others are chosen.
class YoungChoice {
 public:
  YoungChoice(const GarbageSurvey& survey, Bytes budget, const GenerationalSettings& settings,
              CollectionSet& set)
      : settings_(settings), set_(set) {
    set.most_live = budget / settings.evacuation_waste;
    set.least_garbage = std::max(settings.min_free + set.most_live - survey.actual_free(), Bytes());
  }

  /// Garbage that comes with other regions, and counts towards the aim.
  void count(Bytes garbage) { garbage_ += garbage; }
  void offer(const Candidate& region) {
    const bool needed =
        region.garbage > settings_.ignored_garbage && garbage_ + region.garbage < set_.least_garbage;
    if (live_ + region.live > set_.most_live || (!needed && region.garbage <= settings_.big_garbage)) return;
    set_.take(region);
    live_ += region.live;
    garbage_ += region.garbage;
  }
  Bytes live() const { return live_; }

 private:
  const GenerationalSettings& settings_;
  CollectionSet& set_;
  Bytes live_;
  Bytes garbage_;
};

void take_old(const Candidate& region, GenerationalChoice& choice) {
  choice.set.take(region);
  choice.old.live += region.live;
  choice.old.garbage += region.garbage;
  ++choice.old_regions;
}

}  // namespace

GenerationalSettings::GenerationalSettings(const Jvm& jvm)
    : Settings(jvm),
      smallest_young(young_limit(jvm, "NewSize", "ShenandoahMinYoungPercentage")),
      largest_young(young_limit(jvm, "MaxNewSize", "ShenandoahMaxYoungPercentage")),
      reserve_percent(jvm.integer("ShenandoahEvacReserve")),
      old_ratio_percent(jvm.integer("ShenandoahOldEvacRatioPercent")),
      old_garbage(region_size * jvm.integer("ShenandoahOldGarbageThreshold") / 100),
      ignored_garbage(region_size * jvm.integer("ShenandoahIgnoreGarbageThreshold") / 100),
      old_waste(jvm.real("ShenandoahOldEvacWaste")),
      promotion_waste(jvm.real("ShenandoahPromoEvacWaste")),
      least_threshold(static_cast<int>(jvm.integer("ShenandoahGenerationalMinTenuringAge"))),
      most_threshold(static_cast<int>(jvm.integer("ShenandoahGenerationalMaxTenuringAge"))),
      ignores_older_cohorts(jvm.enabled("ShenandoahGenerationalCensusIgnoreOlderCohorts")),
      deadly_share(jvm.real("ShenandoahGenerationalTenuringMortalityRateThreshold")),
      smallest_cohort(
          word_size *
          std::min(jvm.integer("ShenandoahGenerationalTenuringCohortPopulationThreshold"), capacity.count())),
      ageing_period(jvm.integer("ShenandoahAgingCyclePeriod")),
      least_old_growth(jvm.real("ShenandoahMinOldGenGrowthPercent") / 100),
      ignored_old_percent(jvm.integer("ShenandoahIgnoreOldGrowthBelowPercentage")),
      cycles_that_ignore(jvm.integer("ShenandoahDoNotIgnoreGrowthAfterYoungCycles")),
      humongous_reserve_percent(jvm.integer("ShenandoahGenerationalHumongousReserve")),
      guaranteed_old_interval(interval_of(jvm, "ShenandoahGuaranteedOldGCInterval")),
      shortest_old_stint(jvm.enabled("ShenandoahAllowOldMarkingPreemption")
                             ? interval_of(jvm, "ShenandoahMinimumOldTimeMs")
                             : Duration::unlimited() / 4),
      expedited_candidates(jvm.integer("ShenandoahExpediteMixedThreshold")),
      expedited_promotion_percent(jvm.integer("ShenandoahExpeditePromotionsThreshold")) {
  // The limit that was given wins over the other's default.
  if (jvm.given("NewSize")) largest_young = std::max(largest_young, smallest_young);
  smallest_young = std::min(smallest_young, largest_young);
}

Bytes GenerationalSettings::old_reserve(Bytes young_capacity) const {
  if (old_ratio_percent == 100) return capacity;
  return young_reserve(young_capacity) * old_ratio_percent / (100 - old_ratio_percent);
}

int tenuring_threshold(const AgeTable& before, const AgeTable& now, int previous,
                       const GenerationalSettings& settings) {
  if (settings.least_threshold == settings.most_threshold) return settings.least_threshold;
  const int highest =
      std::min({settings.most_threshold, oldest_age, settings.ignores_older_cohorts ? previous : oldest_age});
  for (int age = highest; age >= settings.least_threshold; --age) {
    if (before[age - 1] > settings.smallest_cohort && 1 - now[age] / before[age - 1] > settings.deadly_share)
      return age + 1;
  }
  return settings.least_threshold;
}

OldCandidates choose_old_candidates(const std::vector<Candidate>& regions,
                                    const GenerationalSettings& settings) {
  OldCandidates chosen;
  std::vector<Candidate> dense;
  for (const Candidate& region : regions)
    (region.live <= settings.region_size - settings.old_garbage ? chosen.regions : dense).push_back(region);

  // Old regions that lie scattered are packed towards the top of the heap, however full they are.
  for (const Candidate& lowest : dense) {
    const std::int64_t left = std::ssize(dense) - chosen.for_defragmentation;
    const int span = dense.back().index - lowest.index + 1;
    if (chosen.for_defragmentation >= std::ssize(regions) / eighths || left >= (eighths - 1) * span / eighths)
      break;
    chosen.regions.push_back(lowest);
    ++chosen.for_defragmentation;
  }
  std::ranges::stable_sort(chosen.regions, {}, &Candidate::live);
  return chosen;
}

OldGrowthTrigger::OldGrowthTrigger(Bytes committed, const GenerationalSettings& settings)
    : settings_(settings),
      first_live_(committed / first_live_parts_of_heap),
      live_(first_live_),
      growth_(first_old_growth) {}

void OldGrowthTrigger::observe_marking(Bytes live) {
  live_ = live.positive() ? live : first_live_;
  growth_ = live.positive() ? std::max(growth_ / 2, settings_.least_old_growth) : first_old_growth;
  young_cycles_ = 0;
}

std::string OldGrowthTrigger::poll(Bytes old_used, Bytes committed) const {
  const bool ignored = old_used < committed * settings_.ignored_old_percent / 100 &&
                       young_cycles_ < settings_.cycles_that_ignore;
  if (ignored || old_used <= threshold()) return {};
  return fmt::format(
      "Old has overgrown, live at end of previous OLD marking: {}, current usage: {}, percent growth: "
      "{:.1f}%",
      log_size(live_), log_size(old_used), 100 * ((old_used - live_) / (live_ + Bytes(1))));
}

CopyBudgets copy_budgets(const FreeMemory& free, bool evacuates_old, const GenerationalSettings& settings) {
  const Bytes to_old = std::min(settings.old_reserve(free.young_capacity), free.old);
  const Bytes old = evacuates_old ? std::min(to_old, settings.region_size * free.old_regions) : Bytes();
  return {std::min(settings.young_reserve(free.young_capacity), free.young), to_old - old, old};
}

GenerationalChoice choose_young_set(const GarbageSurvey& survey, Eligible eligible,
                                    const CopyBudgets& budgets, const GenerationalSettings& settings) {
  GenerationalChoice choice;
  YoungChoice young(survey, budgets.young, settings, choice.set);
  std::ranges::stable_sort(eligible.aged, {}, &Candidate::live);
  for (const Candidate& region : eligible.aged) {
    const bool fits = (choice.promoted + region.live) * settings.promotion_waste <= budgets.promotion;
    (fits ? choice.promoted : choice.refused) += region.live;
    if (fits) choice.set.take(region);
  }
  young.count(choice.set.garbage);
  choice.set.skipped = !choice.promoted.positive() && !eligible.promotes_in_place &&
                       has_enough_immediate_garbage(survey, settings);
  if (choice.set.skipped) return choice;

  for (const Candidate& region : eligible.old) {
    if ((choice.old.live + region.live) * settings.old_waste > budgets.old) break;
    take_old(region, choice);
  }
  const Bytes too_little = std::min(settings.ignored_garbage, settings.big_garbage);
  for (const int position : by_garbage(eligible.young, too_little, settings.region_size))
    young.offer(eligible.young[position]);
  std::ranges::sort(choice.set.regions);
  return choice;
}

GenerationalChoice choose_global_set(const GarbageSurvey& survey, const Eligible& eligible,
                                     const CopyBudgets& budgets, const GenerationalSettings& settings) {
  GenerationalChoice choice;
  choice.set.skipped = !eligible.promotes_in_place && has_enough_immediate_garbage(survey, settings);
  if (choice.set.skipped) return choice;
  std::vector<Candidate> all = eligible.old;
  all.insert(all.end(), eligible.young.begin(), eligible.young.end());
  all.insert(all.end(), eligible.aged.begin(), eligible.aged.end());

  // What one generation leaves of the young reserve goes to the other.
  YoungChoice young(survey, budgets.young, settings, choice.set);
  const Bytes old_budget = budgets.old + budgets.promotion;
  for (const int position : by_garbage(all, Bytes(), settings.region_size)) {
    const Candidate& region = all[position];
    if (position >= std::ssize(eligible.old)) {
      young.offer(region);
      continue;
    }
    const Bytes borrowed =
        std::max((choice.old.live + region.live) * settings.old_waste - old_budget, Bytes());
    const Bytes most_young =
        (budgets.young - align_up(borrowed, settings.region_size)) / settings.evacuation_waste;
    if (region.garbage <= settings.big_garbage || young.live() > most_young) continue;
    take_old(region, choice);
    choice.set.most_live = most_young;
  }
  std::ranges::sort(choice.set.regions);
  return choice;
}

}  // namespace heapcast::shenandoah
