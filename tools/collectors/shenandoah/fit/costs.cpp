#include "tools/collectors/shenandoah/fit/costs.hpp"

#include <algorithm>
#include <cmath>

#include "models/collectors/shenandoah/work.hpp"
#include "sim/core/quantile.hpp"
#include "tools/collectors/parts/fit/copy_rates.hpp"
#include "tools/collectors/parts/fit/scaling.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast::fit {
namespace {

constexpr double widest_cost_factor = 100;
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

constexpr double roots_share_of_unloading = 0.07;  // a guess

/// A cycle's unloading, relative to what classes take of a Full GC. Fitted to nine programs on each side.
double unloading_to_full_gc(int jdk) {
  return jdk < 21 ? 1 : 0.7;
}

/// Over the program's time.
double usual_metaspace_mib(const Scenario& scenario) {
  const auto& program = std::get<StatisticalSpec>(scenario.workload);
  Bytes classes = program.metaspace;
  double sum = 0;
  double time = 1e-9;
  for (const WorkloadPhase& phase : program.phases) {
    classes += phase.metaspace_loaded - phase.metaspace_unloaded;
    sum += to_mib(classes) * to_seconds(phase.duration);
    time += to_seconds(phase.duration);
  }
  return std::max(1.0, sum / time);
}

}  // namespace

void fit_shenandoah_costs(const std::vector<ShenandoahCollection>& history, const CycleLoad& load,
                          int regions, Scenario& scenario) {
  Costs& costs = scenario.costs;
  const Bytes object_size = std::get<StatisticalSpec>(scenario.workload).object_size;
  const auto objects = [&](Bytes bytes) { return LiveData{bytes, bytes / object_size}; };
  CycleLoad one_worker = load;
  one_worker.workers = 1;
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
    const Bytes marked = each.live - each.old_live;
    marking.add(work(each.marking), shenandoah::marking_time(costs, objects(marked)));
    copying.add(work(each.evacuation), shenandoah::evacuation_time(costs, objects(copied)));
    updating.add(
        work(each.updating),
        shenandoah::updating_time(costs, objects(shenandoah::update_volume(
                                             each.mixed.positive() ? each.live : marked, fresh, copied))));
    if (each.metaspace)
      unloading.add(work_in(each.unloading, each, one_worker, costs),
                    shenandoah::unloading_time(costs, each.metaspace->used.after));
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
  ShenandoahCosts& own = costs.shenandoah;
  using Own = ShenandoahCosts;
  for (const auto cost :
       {&Own::pause, &Own::per_thousand_regions, &Own::clear_marks_per_gib, &Own::class_unloading})
    own.*cost = Own().*cost * slowness_of(costs);
  // It copies an object without following it, which G1's pauses tell less of than marking does.
  const Costs defaults;
  const double marking =
      marking_work(costs, in_reference_objects(1)) / marking_work(defaults, in_reference_objects(1));
  const double copying = costs.copy_per_million_objects / defaults.copy_per_million_objects;
  own.evacuation_factor *= std::clamp(marking / (copying + 1e-9), 1 / widest_cost_factor, widest_cost_factor);
}

void derive_class_costs(Scenario& scenario) {
  const double classes_mib = usual_metaspace_mib(scenario);
  const Costs& costs = scenario.costs;
  const Duration in_full_gc = costs.full_gc_per_class_mib * classes_mib + costs.full_gc_fixed / 2;
  const double share = unloading_to_full_gc(Jvm(scenario.jvm).jdk());
  scenario.costs.shenandoah.class_unloading = in_full_gc * (share / std::sqrt(classes_mib));
  derive_root_costs(scenario);
}

void derive_root_costs(Scenario& scenario) {
  scenario.costs.shenandoah.roots =
      shenandoah::unloading_time(scenario.costs, mib(usual_metaspace_mib(scenario))) *
      roots_share_of_unloading;
}

}  // namespace heapcast::fit
