#include "tools/collectors/shenandoah/fit/costs.hpp"

#include <algorithm>
#include <cmath>

#include "models/collectors/shenandoah/work.hpp"
#include "sim/core/quantile.hpp"
#include "tools/collectors/parts/fit/scaling.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast::fit {
namespace {

constexpr double widest_cost_factor = 100;
constexpr double widest_fixed_factor = 6;
// G1's fixed cost in a program for which Shenandoah's short tasks take their defaults. Fitted to recorded
// runs.
constexpr Duration pause_fixed_of_defaults = microseconds(350);
// The middle of sixteen recorded programs. The defaults lean towards K-means, which barriers slow most.
constexpr double usual_barrier_slowdown = 1.18;
constexpr double usual_cycle_slowdown = 1.3;
constexpr double least_cycle_noise = 0.05;
constexpr double most_cycle_noise = 0.4;

/// Logged times over modelled ones. Large ones count most, and a few outliers, as from swapping, not at all.
class CostRatios {
 public:
  void add(Duration logged, Duration modelled) {
    if (logged.positive() && modelled.positive()) samples_.push_back({logged / modelled, modelled.real()});
  }

  /// 1 if there are no samples.
  double typical() const { return std::clamp(at(0.5), 1 / widest_cost_factor, widest_cost_factor); }
  /// The sigma of a log-normal with the same quartiles.
  double sigma() const { return std::log(at(0.75) / at(0.25)) / 1.35; }
  bool empty() const { return samples_.empty(); }

 private:
  double at(double share) const { return empty() ? 1 : weighted_quantile(samples_, share); }

  std::vector<WeightedValue> samples_;
};

/// The work that a concurrent phase did, from its length. While the program stalls, the workers have the
/// CPUs.
Duration work_in(Duration phase, const ShenandoahCollection& collection, const CycleLoad& load,
                 const Costs& costs) {
  const double stalled =
      std::min(1.0, collection.longest_stalls / (collection.end - collection.start + Duration(1)));
  const double alone = std::min<double>(load.workers, load.cpus);
  const double cpus = stalled * alone + (1 - stalled) * load.rates(costs).collector;
  return phase * (cpus / shenandoah::spinning_factor(costs, load.workers));
}

/// For a log without concurrent marking. A long pause does about the work of a cycle that copies everything.
CostRatios long_pause_ratios(const std::vector<ShenandoahCollection>& history, const CycleLoad& load,
                             const Costs& costs, Bytes object_size) {
  const int workers = std::min(load.pause_workers, static_cast<int>(load.cpus));
  CostRatios ratios;
  for (const ShenandoahCollection& each : history) {
    const LiveData live{each.live, each.live / object_size};
    ratios.add(each.long_pause * (workers / shenandoah::spinning_factor(costs, workers)),
               shenandoah::marking_time(costs, live) + shenandoah::updating_time(costs, live) +
                   shenandoah::evacuation_time(costs, live));
  }
  return ratios;
}

}  // namespace

void fit_shenandoah_costs(const std::vector<ShenandoahCollection>& history, const CycleLoad& load,
                          int regions, Scenario& scenario) {
  Costs& costs = scenario.costs;
  const Bytes object_size = std::get<StatisticalSpec>(scenario.workload).object_size;
  const auto objects = [&](Bytes bytes) { return LiveData{bytes, bytes / object_size}; };
  CostRatios marking;
  CostRatios copying;
  CostRatios updating;
  CostRatios unloading;
  std::vector<double> pauses;
  for (const ShenandoahCollection& each : history) {
    const auto work = [&](Duration phase) { return work_in(phase, each, load, costs); };
    const Bytes copied = each.copied.value_or(Bytes());
    const Bytes fresh = (each.allocated_by_end - each.allocated_by_start) *
                        (each.marking / (each.end - each.start + Duration(1)));
    marking.add(work(each.marking), shenandoah::marking_time(costs, objects(each.live)));
    copying.add(work(each.evacuation), shenandoah::evacuation_time(costs, objects(copied)));
    updating.add(
        work(each.updating),
        shenandoah::updating_time(costs, objects(shenandoah::update_volume(each.live, fresh, copied))));
    if (each.metaspace)
      unloading.add(work(each.unloading), shenandoah::unloading_time(costs, each.metaspace->used.after));
    if (each.short_pauses.positive()) pauses.push_back(each.short_pauses.real());
  }

  if (marking.empty()) marking = long_pause_ratios(history, load, costs, object_size);
  scale_marking_costs(costs, marking.typical());
  const double copy_factor = copying.empty() ? marking.typical() : copying.typical();
  costs.copy_per_mib = costs.copy_per_mib * copy_factor;
  costs.copy_per_million_objects = costs.copy_per_million_objects * copy_factor;
  ShenandoahCosts& own = costs.shenandoah;
  if (!updating.empty())
    own.update_factor = std::clamp(own.update_factor * updating.typical() / marking.typical(), 0.01, 100.0);
  own.class_unloading = own.class_unloading * unloading.typical();
  if (!pauses.empty()) {
    const Duration beyond_fixed = nanoseconds(mean(pauses)) - own.pause * shenandoah::pauses_per_cycle;
    own.per_thousand_regions = std::clamp(beyond_fixed * (1000 / (shenandoah::passes_per_cycle * regions)),
                                          Duration(), seconds(100));
  }
  costs.noise = std::clamp(marking.sigma(), least_cycle_noise, most_cycle_noise);
}

void assume_usual_barriers(ShenandoahCosts& costs) {
  costs.barrier_slowdown = usual_barrier_slowdown;
  costs.cycle_slowdown = usual_cycle_slowdown;
}

void derive_shenandoah_costs(Costs& costs) {
  assume_usual_barriers(costs.shenandoah);
  const Costs defaults;
  const double marking = costs.mark_per_million_objects / defaults.mark_per_million_objects;
  const double copying = costs.copy_per_million_objects / defaults.copy_per_million_objects;
  // The fixed part of a young pause tells best how quick the machine is at short tasks.
  const double fixed =
      std::clamp(costs.pause_fixed / pause_fixed_of_defaults, 1 / widest_fixed_factor, widest_fixed_factor);
  ShenandoahCosts& own = costs.shenandoah;
  for (Duration* cost :
       {&own.pause, &own.per_thousand_regions, &own.clear_marks_per_gib, &own.class_unloading})
    *cost = *cost * fixed;
  // Where G1 marked slowly beside its copying, its cycles were partly held up by something other than
  // tracing. The root is fitted to the recorded runs.
  if (marking > copying) own.marking_factor *= std::sqrt(std::max(copying / marking, 1 / widest_cost_factor));
}

}  // namespace heapcast::fit
