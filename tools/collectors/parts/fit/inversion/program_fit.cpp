#include "tools/collectors/parts/fit/inversion/program_fit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "models/collectors/registry.hpp"
#include "models/jvm/causes.hpp"
#include "sim/core/input_error.hpp"
#include "tools/collectors/parts/fit/inversion/bursts.hpp"
#include "tools/collectors/parts/fit/inversion/iterations.hpp"
#include "tools/collectors/parts/fit/scaling.hpp"
#include "tools/formats/scenario/limits.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast::fit {
namespace {

constexpr std::size_t most_phases_wanted = 800;
// Scattered data is this share of what is tenured, and may hold this share of what stays. Fitted to the heap
// at which the mixed pauses of a recorded LRU cache begin to fail.
constexpr double scattered_share_of_inflow = 0.3;
constexpr double scattered_share_of_live = 0.5;
// Less is scattered where more than this share of it would still be young (a guess).
constexpr double most_young_share_of_scattered = 0.5;
// A GCLocker collection counts as an event of its own only if eden was less full than this.
constexpr double early_eden_share = 0.7;
// A population that never holds this share of the survivors is left out.
constexpr double negligible_share = 0.01;

// Humongous objects that a young pause can free, and those that it cannot.
constexpr std::string_view large_buffers = "large-buffers";
constexpr std::string_view large_arrays = "large-arrays";
constexpr std::array<std::string_view, group_count> group_names{
    "in-flight", "brief",     "medium",          "slow",       "permanent",
    "tenured",   "scattered", "large-permanent", large_buffers};

struct LargeSizes {
  double smallest = 0;
  double largest = 0;
  double fill = 1;  ///< of their regions
};

/// A log counts humongous regions, not objects.
LargeSizes guess_large_sizes(const History& history) {
  const double region = history.region_mib;
  std::vector<double> changes;
  std::size_t quiet = 0;
  std::int64_t common = 0;
  double least = to_mib(Bytes::unlimited());
  for (const Interval& interval : history.intervals) {
    quiet += interval.humongous > 0 ? 0 : 1;
    for (const double change :
         {interval.humongous, interval.freed_eagerly, interval.humongous_freed_by_remark}) {
      if (change <= 0) continue;
      changes.push_back(change);
      least = std::min(least, change);
      common = std::gcd(common, std::llround(change / region));
    }
  }
  // Where all changes are multiples of one length, the objects most likely have that length. Where they come
  // now and then and never in small numbers, the smallest change is most likely one object.
  constexpr double small_number = 3;
  if (!changes.empty() && quiet * 3 > history.intervals.size() && least > small_number * region) {
    common = std::llround(least / region);
  }
  if (common <= 1 && changes.size() > 2) {
    // Sizes are mixed. Most bytes are then in objects of several regions, but no object is larger than a
    // change.
    // Guesses, which the fit's parameter `large_sizes` moves. Buffers run larger than collections do.
    const double usual_largest = has_primitive_arrays(history) ? 8 : 1.49;
    const double largest = std::clamp(quantile(changes, 0.75), 1.49 * region, usual_largest * region);
    return {0.51 * region, largest, fill_of_regions(0.51 * region, largest)};
  }
  const double regions = std::max(1.0, static_cast<double>(common));
  const double smallest = std::max(0.51, regions - 0.99);
  return {smallest * region, regions * region, (smallest + regions) / 2 / regions};
}

struct Scattering {
  double share = 0;    ///< of the lasting data that comes in
  double surplus = 1;  ///< the factor on it that makes up for what dies young
};

/// A cache drops young entries too, while the log saw all of `in_young` survive.
Scattering scattering_for(double capacity, double in_young) {
  const double held = capacity * scattered_share_of_live;
  const double share =
      std::min(scattered_share_of_inflow, most_young_share_of_scattered * held / (in_young + 1e-9));
  const double young_share = share * in_young / (held + 1e-9);
  return {share, young_share > 1e-6 ? -std::log1p(-young_share) / young_share : 1};
}

std::vector<Stretch> make_stretches(const Inversion& inversion, const PoolFit& old,
                                    const PoolFit& humongous) {
  std::vector<Stretch> stretches;
  ByGroup held{};
  held[tenured] = old.initial_queue;
  held[large] = humongous.initial_queue;
  for (std::size_t i = 0; i < inversion.history.intervals.size(); ++i) {
    const Interval& interval = inversion.history.intervals[i];
    Stretch stretch{
        .seconds = to_seconds(interval.time - interval.marking_time * inversion.cpu.lost_to_marking),
        .allocated = interval.allocated,
        .held_before = held,
        .stores = inversion.costs.stores[i],
        .metaspace_loaded = interval.metaspace_loaded,
        .metaspace_unloaded = interval.metaspace_unloaded,
        .then_collect = outside_cause(interval, inversion.history)};
    for (std::size_t k = 0; k < lasting; ++k)
      stretch.born[k] = interval.allocated * inversion.survival.shares[i][k];
    stretch.born[permanent] = old.permanent_inflow[i];
    const Scattering scattering =
        inversion.old.scattered ? scattering_for(old.queue_capacity[i], inversion.survival.lasting_copied[i])
                                : Scattering();
    stretch.born[scattered] = old.queue_inflow[i] * scattering.share * scattering.surplus;
    stretch.born[tenured] = old.queue_inflow[i] * (1 - scattering.share);
    stretch.born[large_permanent] = humongous.permanent_inflow[i];
    stretch.born[large] = humongous.queue_inflow[i];
    held[scattered] =
        std::min(held[scattered] + stretch.born[scattered], old.queue_capacity[i] * scattered_share_of_live);
    held[tenured] = old.queue_capacity[i] - held[scattered];
    held[large] = humongous.queue_capacity[i];
    stretch.held = held;
    stretch.copy_weight = inversion.survival.copied[i] + 1e-6;
    stretch.weighted_copy_factor = stretch.copy_weight * inversion.costs.copy_factor[i];
    stretches.push_back(std::move(stretch));
  }
  return stretches;
}

/// The share of a group's allocation that is still alive at the end of a typical eden.
double yield_of(std::size_t group, const SurvivalFit& survival, double eden) {
  return group < lasting ? std::min(1.0, survival.lifetimes[group] / eden) : 1;
}

Tolerance tolerance_for(const Inversion& inversion, double eden) {
  std::vector<double> times;
  for (const Interval& interval : inversion.history.intervals) times.push_back(to_seconds(interval.time));
  const double copied = std::max(median(inversion.survival.copied), 0.1);
  Tolerance tolerance{.seconds = 0.1 * mean(times), .stores = 0.6 * mean(inversion.costs.stores) + 5000};
  for (std::size_t group = 0; group < group_count; ++group) {
    // What is in flight at one pause is mostly chance, so it has to differ much to count.
    tolerance.born[group] =
        group < lasting ? 0.4 * copied / yield_of(group, inversion.survival, eden) : 0.05 * copied + 0.3;
  }
  tolerance.born[large] = tolerance.born[large_permanent] = inversion.history.region_mib;
  return tolerance;
}

Population population_for(std::size_t group, const Inversion& inversion, const LargeSizes& sizes) {
  Population population{.name = std::string(group_names[group])};
  if (group < lasting) {
    population.mean = mib(inversion.survival.lifetimes[group]);
    population.dies_before_system_gc =
        std::ranges::any_of(inversion.history.intervals, &Interval::ends_iteration);
  }
  if (group == permanent || group == large_permanent) population.lifetime = Lifetime::immortal;
  if (group == tenured || group == large) population.lifetime = Lifetime::queue;
  if (group == scattered) population.lifetime = Lifetime::cache;
  if (group <= tenured) population.clump = usual_clump;
  if (group == tenured || group == large || group == scattered) population.capacity = Bytes();
  if (group == large || group == large_permanent) {
    population.shape = Shape::primitive_array;
    population.size = mib(sizes.smallest);
    population.max_size = mib(sizes.largest);
  }
  return population;
}

WorkloadPhase phase_for(const Stretch& stretch, const std::vector<std::size_t>& groups,
                        const Inversion& inversion, const LargeSizes& sizes) {
  const double total = stretch.allocated + (stretch.born[large] + stretch.born[large_permanent]) * sizes.fill;
  WorkloadPhase phase{.duration = seconds(stretch.seconds),
                      .allocation_rate = mib(total) / seconds(stretch.seconds),
                      .metaspace_loaded = stretch.metaspace_loaded,
                      .metaspace_unloaded = stretch.metaspace_unloaded,
                      .then_collect = stretch.then_collect};
  const Bytes object_size =
      object_size_for(inversion.costs.costs, stretch.weighted_copy_factor / stretch.copy_weight);
  if (object_size != reference_object_size) phase.object_size = object_size;
  if (total > 0 && stretch.stores >= total) phase.dirty_cards_per_mib = stretch.stores / total;
  for (const std::size_t group : groups) {
    const std::string name(group_names[group]);
    const double fill = group == large || group == large_permanent ? sizes.fill : 1;
    if (stretch.born[group] > 1e-3) phase.shares[name] = stretch.born[group] * fill / total;
    if (stretch.held[group] > 1e-3) phase.capacities[name] = mib(stretch.held[group] * fill);
  }
  return phase;
}

/// A log shows how much is in flight at a pause, but not for how long. It is most likely what the threads
/// have just made, which leaves the regions before that without anything alive.
void shorten_flight(StatisticalSpec& workload) {
  constexpr double high_share_in_flight = 0.4;  // a guess
  constexpr double least_factor = 1.0 / 64;
  std::vector<double> shares;
  for (const WorkloadPhase& phase : workload.phases) {
    if (const auto share = phase.shares.find(std::string(group_names.front())); share != phase.shares.end())
      shares.push_back(share->second);
  }
  if (!shares.empty())
    stretch_shortest_lifetime(workload,
                              std::clamp(quantile(shares, 0.9) / high_share_in_flight, least_factor, 1.0));
}

/// Gives a share of the large buffers to arrays that no young pause can free.
void split_large(StatisticalSpec& workload, double buffer_share) {
  const std::string buffers(large_buffers);
  const std::string arrays(large_arrays);
  const auto found = std::ranges::find(workload.populations, buffers, &Population::name);
  if (found == workload.populations.end() || buffer_share > 0.95) return;
  if (buffer_share < 0.05) buffer_share = 0;
  Population copy = *found;
  copy.name = arrays;
  // Where young pauses free some, the others most likely have the same elements.
  copy.old_referrers = buffer_share > 0;
  if (buffer_share == 0) copy.shape = Shape::reference_array;
  copy.initial = found->initial * (1 - buffer_share);
  found->initial -= copy.initial;
  if (buffer_share == 0) workload.populations.erase(found);
  workload.populations.push_back(copy);
  const auto split = [&](auto& amounts) {
    const auto amount = amounts.find(buffers);
    if (amount == amounts.end()) return;
    amounts[arrays] = amount->second * (1 - buffer_share);
    amount->second = amount->second * buffer_share;
    if (buffer_share == 0) amounts.erase(amount);
  };
  for (WorkloadPhase& phase : workload.phases) {
    split(phase.shares);
    split(phase.capacities);
  }
}

}  // namespace

std::string outside_cause(const Interval& interval, const History& history) {
  if (interval.pause == nullptr) return "";
  const PauseRecord& pause = *interval.pause;
  if (pause.cause == cause::gc_locker) {
    const Interval* before = &interval == history.intervals.data() ? nullptr : &interval - 1;
    const Bytes region = mib(history.region_mib);
    const std::optional<Spaces> now = pause.spaces_or(region);
    const std::optional<Spaces> last = before != nullptr ? before->pause->spaces_or(region) : std::nullopt;
    const bool early = now && last && now->eden.before < last->eden_capacity * early_eden_share;
    return early ? pause.cause : "";
  }
  if (pause.cause == cause::metadata) return history.metaspace ? "" : pause.cause;
  for (const std::string_view own :
       {cause::evacuation, cause::humongous, cause::preventive, cause::compaction, cause::periodic,
        cause::metadata_last_resort, cause::allocation_failure, cause::ergonomics}) {
    if (pause.cause == own) return "";
  }
  for (const CollectorModel* model : all_collectors()) {
    if (model->only_replayed && std::ranges::count(model->events.shortage_causes, pause.cause) > 0) return "";
  }
  return pause.cause;
}

StatisticalSpec describe_program(const Inversion& inversion) {
  const History& history = inversion.history;
  const PoolFit old = fit_pool(inversion.old.tenured);
  const PoolFit humongous = fit_pool(inversion.old.humongous);
  const LargeSizes sizes = guess_large_sizes(history);
  const double eden = inversion.survival.eden;
  const std::vector<Stretch> stretches = join_stretches(
      add_releases(sharpen_bursts(hold_until_asked(make_stretches(inversion, old, humongous)))),
      tolerance_for(inversion, eden), most_phases_wanted);
  if (stretches.size() > most_phases) {
    throw InputError(
        fmt::format("the log has over {} collections that the program asked for; choose a shorter window "
                    "with --from and --to",
                    most_phases));
  }

  StatisticalSpec workload{.threads = inversion.cpu.threads,
                           .idle = inversion.cpu.idle,
                           .object_size = reference_object_size,
                           .dirty_cards_per_mib = 0,
                           .metaspace = history.metaspace.value_or(mib(1)),
                           .java_threads = inversion.cpu.java_threads};
  ByGroup initial{};
  initial[permanent] = old.initial_permanent;
  initial[tenured] = old.initial_queue;
  initial[large_permanent] = humongous.initial_permanent * sizes.fill;
  initial[large] = humongous.initial_queue * sizes.fill;
  workload.initial_garbage = mib(inversion.old.tenured.initial - old.initial_permanent - old.initial_queue);
  if (history.intervals.front().follows_gap) workload.initial_heap = history.committed;

  const double copied =
      std::accumulate(inversion.survival.copied.begin(), inversion.survival.copied.end(), 0.0);
  std::vector<std::size_t> groups;
  for (std::size_t group = 0; group < group_count; ++group) {
    double born = initial[group];
    for (const Stretch& stretch : stretches) born += stretch.born[group];
    if (born * yield_of(group, inversion.survival, eden) <=
        (group < lasting ? negligible_share * copied : 1e-3))
      continue;
    groups.push_back(group);
    workload.populations.push_back(population_for(group, inversion, sizes));
    workload.populations.back().initial = mib(initial[group]);
  }
  for (const Stretch& stretch : stretches)
    workload.phases.push_back(phase_for(stretch, groups, inversion, sizes));
  shorten_flight(workload);
  split_large(workload, inversion.old.eager_share);
  const bool has_arrays = std::ranges::count(workload.populations, large_arrays, &Population::name) > 0;
  if (!inversion.old.held_by_arrays || !has_arrays) return workload;
  for (Population& population : workload.populations) {
    if (population.capacity && population.shape == Shape::objects) population.held_by = large_arrays;
  }
  return workload;
}

}  // namespace heapcast::fit
