#include "tools/collectors/parts/fit/inversion/young_costs.hpp"

#include <algorithm>
#include <cmath>

#include "models/collectors/registry.hpp"
#include "models/jvm/dirty_cards.hpp"
#include "tools/collectors/parts/fit/inversion/factors.hpp"
#include "tools/collectors/parts/fit/least_squares.hpp"
#include "tools/collectors/parts/fit/scaling.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast::fit {
namespace {

// Merging the heap roots takes this long without any card, in the recorded runs.
constexpr double idle_merge_ms = 0.04;
constexpr double idle_merge_ms_per_worker = 0.008;
constexpr double idle_merge_ms_per_region = 0.0006;
constexpr double most_dirty_share = 0.8;
constexpr double array_fill = 0.7;  // of a humongous array's regions (a guess)
// These are fitted to the recorded runs. Copying starts with cold caches, which makes a pause's fixed part
// grow with the volume that is usual in the program.
constexpr double usual_recopy_factor = 0.6;
constexpr double usual_region_factor = 5;
constexpr double usual_collected_gib_factor = 2.5;
constexpr double roots_share_of_usual_copying = 0.35;
// How far a cost strays from the proportions that it starts with. One log's pauses are much alike, so they
// tell the roots and cards from copying less well than they seem to.
constexpr double prior_error = 1;
constexpr double prior_error_of_roots = 0.35;
constexpr double prior_error_of_cards = 0.5;
constexpr std::ptrdiff_t neighbours = 2;
constexpr int copy_factor_steps = 12;
constexpr double mad_to_sigma = 1.48;
constexpr double widest_slowness = 100;
constexpr std::size_t fewest_for_fixed_noise = 8;
constexpr double least_noise = 0.12;
constexpr double most_noise = 0.4;
// In the recorded runs, the JVM's start takes this long without pre-touching, and faults cost up to this.
constexpr Duration start_without_touching = milliseconds(15);
constexpr Duration dearest_first_touch = milliseconds(3);
constexpr Bytes least_heap_to_time = mib(64);

/// A young-only pause in which nothing failed.
struct Sample {
  std::size_t interval;
  double parallelism;
  double per_unit_of_work;  ///< elapsed time per unit of tracing work
  double copied;            ///< in MiB out of eden that would cost as much
  double cards;
  double regions;
  double evacuation_ms;
  double other_ms;
};

class CostFitter {
 public:
  CostFitter(const History& history, const SurvivalFit& survival, int cpus, int workers)
      : survival_(survival),
        history_(history),
        intervals_(history.intervals),
        cpus_(cpus),
        workers_(workers) {
    scale_to_machine();
    fit_.costs.recopy_factor = usual_recopy_factor;
    fit_.costs.held_after_overflow = survival.held_after_overflow;
    count_cards();
    for (std::size_t i = 0; i < intervals_.size(); ++i) {
      const Interval& interval = intervals_[i];
      if (!interval.is_young() || interval.pause->evacuation_failed) continue;
      const double copied = interval.promoted ? interval.survivors + *interval.promoted
                                              : std::max(interval.survivors, survival.copied[i]);
      (interval.pause->kind == PauseKind::mixed ? mixed_ : samples_)
          .push_back(sample_of(i, copied * cost_share_of(i)));
    }
    if (samples_.empty()) samples_ = mixed_;
  }

  CostFit run() && {
    fit_.copy_factor.assign(intervals_.size(), 1);
    if (samples_.empty()) return std::move(fit_);
    fit_evacuation();
    fit_the_rest();
    fit_copy_factors();
    return std::move(fit_);
  }

 private:
  double parallelism_of(const PauseRecord& pause) const {
    return std::min(pause.workers > 0 ? pause.workers : workers_, cpus_);
  }
  double regions_of(const Interval& interval) const { return interval.allocated / history_.region_mib + 1; }
  double region_ms(const Costs& costs) const {
    return to_ms(costs.per_region + costs.per_collected_gib * (history_.region_mib / 1024));
  }

  /// The default costs are only proportions. What a pause spends outside copying depends least on the
  /// program, and so tells how fast the machine is.
  void scale_to_machine() {
    std::vector<double> ratios;
    for (const Interval& interval : intervals_) {
      if (!interval.is_young() || !interval.pause->times || interval.pause->evacuation_failed) continue;
      const EvacuationTimes& times = *interval.pause->times;
      const double usual_ms = to_ms(fit_.costs.pause_fixed) +
                              region_ms(fit_.costs) * regions_of(interval) / parallelism_of(*interval.pause);
      ratios.push_back(to_ms(times.pre_evacuate + times.post_evacuate + times.other) / usual_ms);
    }
    if (ratios.empty()) return;
    slowness_ = std::clamp(median(ratios), 1 / widest_slowness, widest_slowness);
    Scenario scaled;
    scale_all_costs(scaled, slowness_);
    fit_.costs = scaled.costs;
  }

  /// The time to merge the heap roots is the only sign of stores in an ordinary log.
  void count_cards() {
    const double array_cards_per_mib = has_primitive_arrays(history_) ? 0 : cards_of_array(mib(array_fill));
    std::vector<std::optional<double>> per_mib(intervals_.size());
    for (std::size_t i = 0; i < intervals_.size(); ++i) {
      const Interval& interval = intervals_[i];
      if (!interval.is_young() || !interval.pause->times || interval.pause->kind == PauseKind::mixed)
        continue;
      const double parallelism = parallelism_of(*interval.pause);
      const double idle = idle_merge_ms + idle_merge_ms_per_worker * parallelism +
                          idle_merge_ms_per_region * regions_of(interval) / parallelism;
      const double busy_ms =
          std::max(0.0, to_ms(interval.pause->times->merge_heap_roots) - idle * slowness_) * parallelism;
      per_mib[i] = stores_that_hit(1000 * busy_ms / to_ms(fit_.costs.merge_per_thousand_cards)) /
                   std::max(interval.allocated, 1.0);
    }
    double last = 0;
    for (std::ptrdiff_t i = 0; i < std::ssize(intervals_); ++i) {
      std::vector<double> near;
      for (auto j = std::max<std::ptrdiff_t>(0, i - neighbours - 1);
           j <= i + neighbours + 1 && j < std::ssize(per_mib); ++j) {
        if (per_mib[j]) near.push_back(*per_mib[j]);
      }
      if (!near.empty()) last = median(near);
      const double table = mib(std::max(1.0, intervals_[i].old + intervals_[i].humongous_after)) / card_size;
      cards_.push_back(std::min(cards_hit_by(last * intervals_[i].allocated), most_dirty_share * table));
      const double array_cards = array_cards_per_mib * intervals_[i].humongous;
      fit_.stores.push_back(stores_that_hit(std::max(0.0, cards_.back() - array_cards)));
      cards_.back() = std::max(cards_.back(), array_cards);
    }
  }

  /// What a pause's copying cost, relative to as much out of eden.
  double cost_share_of(std::size_t index) const {
    const double from_eden = survival_.sources[index].back().mib / (survival_.copied[index] + 1e-9);
    return std::lerp(fit_.costs.recopy_factor, 1.0, from_eden);
  }

  Sample sample_of(std::size_t index, double copied) const {
    const PauseRecord& pause = *intervals_[index].pause;
    const Costs& costs = fit_.costs;
    const double parallelism = parallelism_of(pause);
    Sample sample{index,  parallelism,   time_per_unit_of_work(costs, parallelism),
                  copied, cards_[index], regions_of(intervals_[index])};
    if (pause.times) {
      sample.evacuation_ms = to_ms(pause.times->evacuate);
      // The logged phases do not add up to the pause.
      sample.other_ms =
          std::max(0.0, to_ms(pause.duration - pause.times->evacuate - pause.times->merge_heap_roots));
    } else {
      sample.other_ms = std::min(to_ms(costs.pause_fixed), to_ms(pause.duration) / 4);
      sample.evacuation_ms = to_ms(pause.duration) - sample.other_ms;
    }
    return sample;
  }

  /// Roots, copying and cards.
  std::vector<double> evacuation_terms(const Sample& sample) const {
    const Costs& costs = fit_.costs;
    return {to_ms(costs.roots) / sample.parallelism,
            copy_ms_per_mib(costs) * sample.copied * sample.per_unit_of_work,
            to_ms(costs.scan_per_thousand_cards) * sample.cards / 1000 * sample.per_unit_of_work};
  }

  void fit_evacuation() {
    Costs& costs = fit_.costs;
    std::vector<double> copying_ms;
    for (const Sample& sample : samples_)
      copying_ms.push_back(evacuation_terms(sample)[1] * sample.parallelism);
    costs.roots += milliseconds(roots_share_of_usual_copying * median(copying_ms));

    std::vector<Equation> equations;
    for (const Sample& sample : samples_)
      equations.push_back({evacuation_terms(sample), sample.evacuation_ms});
    const std::vector<double> factors =
        fit_factors(std::move(equations), {prior_error_of_roots, prior_error, prior_error_of_cards});
    costs.roots = costs.roots * factors[0];
    costs.copy_per_mib = costs.copy_per_mib * factors[1];
    costs.copy_per_million_objects = costs.copy_per_million_objects * factors[1];
    costs.update_per_million_references = costs.update_per_million_references * factors[1];
    costs.scan_per_thousand_cards = costs.scan_per_thousand_cards * factors[2];
    scale_marking_costs(costs, factors[1]);
  }

  void fit_the_rest() {
    Costs& costs = fit_.costs;
    costs.per_region = costs.per_region * usual_region_factor;
    costs.per_collected_gib = costs.per_collected_gib * usual_collected_gib_factor;
    std::vector<Equation> equations;
    for (const Sample& sample : samples_) {
      equations.push_back({{to_ms(costs.pause_fixed), region_ms(costs) * sample.regions / sample.parallelism},
                           sample.other_ms});
    }
    const std::vector<double> factors = fit_factors(std::move(equations), {prior_error, prior_error});
    costs.pause_fixed = costs.pause_fixed * factors[0];
    costs.per_region = costs.per_region * factors[1];
    costs.per_collected_gib = costs.per_collected_gib * factors[1];
  }

  /// The factor on what this pause copied.
  double copy_factor_of(const Sample& sample) const {
    double total = 1e-9;
    double weighted = 1e-9;
    for (const Source& source : survival_.sources[sample.interval]) {
      total += source.mib;
      weighted += source.mib * fit_.copy_factor[source.interval];
    }
    return weighted / total;
  }

  /// Objects differ from one part of a program to the next. One slow pause is mostly noise; several that
  /// copy the same objects are not.
  void fit_copy_factors() {
    std::vector<double> whole;
    for (const Sample& sample : samples_) whole.push_back(sample.evacuation_ms);
    const double inertia = median(whole) / 2 + 1e-3;
    std::vector<double> misses;
    for (int step = 0; step < copy_factor_steps; ++step) {
      std::vector<double> expected(intervals_.size(), inertia);
      std::vector<double> taken = expected;
      misses.clear();
      for (const Sample& sample : samples_) {
        const std::vector<double> terms = evacuation_terms(sample);
        const double ratio =
            (sample.evacuation_ms + 0.05) / (terms[0] + terms[1] * copy_factor_of(sample) + terms[2] + 0.05);
        misses.push_back(std::abs(std::log(ratio)));
        for (const Source& source : survival_.sources[sample.interval]) {
          const double part = terms[1] * source.mib / (survival_.copied[sample.interval] + 1e-9);
          expected[source.interval] += part;
          taken[source.interval] += part * fit_.copy_factor[source.interval] * std::clamp(ratio, 0.5, 1.5);
        }
      }
      std::ranges::transform(taken, expected, fit_.copy_factor.begin(), std::divides());
    }
    fit_.costs.noise = std::clamp(mad_to_sigma * median(misses), least_noise, most_noise);

    std::vector<double> others;
    for (const Sample& sample : samples_) others.push_back(std::log(sample.other_ms + 0.01));
    if (others.size() < fewest_for_fixed_noise || !intervals_[samples_.front().interval].pause->times) return;
    // Long waits are rare, and the deviation counts them where a median would not.
    const double middle = mean(others);
    for (double& other : others) other = std::pow(other - middle, 2);
    fit_.costs.fixed_noise_factor = std::sqrt(mean(others)) / fit_.costs.noise;
  }

  const SurvivalFit& survival_;
  const History& history_;
  const std::vector<Interval>& intervals_;
  int cpus_;
  int workers_;
  double slowness_ = 1;  ///< of the machine, beside that of the default costs
  std::vector<double> cards_;
  std::vector<Sample> samples_;
  std::vector<Sample> mixed_;
  CostFit fit_;
};

}  // namespace

CostFit fit_young_costs(const History& history, const SurvivalFit& survival, int cpus, int workers) {
  return CostFitter(history, survival, cpus, workers).run();
}

void assume_usual_region_costs(Costs& costs) {
  costs.per_region = Costs().per_region * usual_region_factor;
  costs.per_collected_gib = Costs().per_collected_gib * usual_collected_gib_factor;
}

void fit_first_touch(const GcLog& log, const Jvm& jvm, int cpus, Costs& costs) {
  const Bytes heap = jvm.size("InitialHeapSize");
  const Duration touching = log.program_start - start_without_touching;
  if (!jvm.enabled("AlwaysPreTouch") || !log.from_jvm_start || heap < least_heap_to_time ||
      !touching.positive()) {
    return;
  }
  const double parallelism = std::clamp<double>(jvm.real("ParallelGCThreads"), 1, cpus);
  costs.first_touch_per_mib = std::min(
      touching * (1 / time_per_unit_of_work(costs, parallelism) / to_mib(heap)), dearest_first_touch);
}

Bytes object_size_for(const Costs& costs, double factor) {
  constexpr double smallest = 16;
  constexpr double largest = 1024;
  const double by_volume = to_ms(costs.copy_per_mib);
  const double by_count = std::max(factor * copy_ms_per_mib(costs) - by_volume, 1e-9);
  return Bytes::rounded(std::clamp(
      reference_object_size.real() * (copy_ms_per_mib(costs) - by_volume) / by_count, smallest, largest));
}

}  // namespace heapcast::fit
