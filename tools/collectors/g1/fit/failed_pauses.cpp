#include "tools/collectors/g1/fit/failed_pauses.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "tools/collectors/parts/fit/copy_rates.hpp"

namespace heapcast::fit {
namespace {

// Tracing is slower in a pause that runs out of space, in the recorded runs by up to this.
constexpr double most_failure_slowdown = 2;
constexpr double packing_of_copies = 0.9;  // by HotSpot's aim for waste
// Guesses: how far programs differ in their visits, how far one pause's failures stray, and the least share
// of its data that a failed pause left uncopied.
constexpr double visit_prior_sigma = 2;
constexpr double failed_share_error = 0.15;
constexpr double failed_regions_error = 4;
constexpr double least_uncopied_share = 0.03;

/// A young-only pause that ran out of space, in regions.
struct Shortage {
  double young = 0;
  double free = 0;
  double failed = 0;
  double eden = 0;

  double failed_share() const { return std::min(1.0, failed / young); }
};

bool failed(const Interval& interval) {
  return interval.is_young() && interval.pause->evacuation_failed;
}

/// A pause that collects old regions as well says nothing of the young ones.
bool failed_in_young_only(const History& history, std::size_t index) {
  const Interval& interval = history.intervals[index];
  const bool has_retained = history.retains_failed_regions && index > 0 &&
                            history.intervals[index - 1].pause->left_regions_in_place();
  return failed(interval) && interval.pause->kind != PauseKind::mixed && !has_retained;
}

std::optional<Shortage> shortage_of(const History& history, std::size_t index) {
  const Interval& interval = history.intervals[index];
  if (!failed_in_young_only(history, index) || !interval.pause->regions) return std::nullopt;
  const RegionCounts& counts = *interval.pause->regions;
  Shortage shortage{.young = std::max(1.0, static_cast<double>(counts.eden.before + counts.survivor.before))};
  shortage.eden = counts.eden.before;
  const double others = counts.old.before + counts.archive.before + counts.humongous.before;
  shortage.free =
      std::max(0.0, to_mib(interval.pause->heap->committed) / history.region_mib - shortage.young - others);
  shortage.failed = counts.old.after - counts.old.before + counts.survivor.after - shortage.free;
  // Counts that leave regions to spare say nothing of a shortage.
  return shortage.failed < 0 ? std::nullopt : std::optional(shortage);
}

/// The regions that the model would have fail. All sizes are in MiB.
double expected_failures(const Shortage& shortage, double live_in_eden, double live, double region,
                         double per_visit) {
  const double copied_share = std::min(shortage.free * region / (live + 1e-9), 1 - least_uncopied_share);
  const auto failing_of = [&](double regions, double their_live) {
    return regions > 0
               ? regions * (1 - std::pow(copied_share, std::max(1.0, their_live / regions / per_visit)))
               : 0;
  };
  return failing_of(shortage.eden, live_in_eden) +
         failing_of(shortage.young - shortage.eden, live - live_in_eden);
}

}  // namespace

bool estimate_failed_pauses(History& history, const Costs& costs, int cpus) {
  bool any = false;
  for (std::size_t i = 0; i < history.intervals.size(); ++i) {
    Interval& interval = history.intervals[i];
    if (!failed_in_young_only(history, i) || !interval.pause->times) continue;
    double least = 0;
    double most = to_mib(interval.pause->heap->used.before);
    if (const std::optional<Shortage> shortage = shortage_of(history, i)) {
      // The copies filled the free regions, and what was not copied lay in those that failed.
      most = std::min(shortage->young, (shortage->free + 1) / (1 - shortage->failed_share() + 1e-9)) *
             history.region_mib;
      least = std::min(shortage->free * history.region_mib * packing_of_copies, most);
    }
    const double at_full_speed =
        mib_copied_in(interval.pause->times->evacuate, std::clamp(interval.pause->workers, 1, cpus), costs);
    interval.traced = std::sqrt(std::clamp(at_full_speed / most_failure_slowdown, least, most) *
                                std::clamp(at_full_speed, least, most));
    any = true;
  }
  return any;
}

Bytes fit_live_data_per_visit(const History& history, const SurvivalFit& survival) {
  const Bytes usual = Costs().live_data_per_visit;
  const auto misfit = [&](double factor) {
    double total = std::pow(std::log(factor) / visit_prior_sigma, 2);
    for (std::size_t i = 0; i < history.intervals.size(); ++i) {
      const std::optional<Shortage> shortage = shortage_of(history, i);
      if (!shortage || survival.sources[i].empty()) continue;
      const double expected = expected_failures(*shortage, survival.sources[i].back().mib, survival.copied[i],
                                                history.region_mib, to_mib(usual) * factor);
      total += std::pow(
          (expected - shortage->failed) / (failed_share_error * shortage->young + failed_regions_error), 2);
    }
    return total;
  };
  constexpr std::array factors{1.0, 1.0 / 64, 1.0 / 16, 0.125, 0.25, 0.5, 2.0,
                               3.0, 4.0,      6.0,      8.0,   16.0, 32.0};
  return usual * std::ranges::min(factors, {}, misfit);
}

}  // namespace heapcast::fit
