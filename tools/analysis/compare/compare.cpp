#include "tools/analysis/compare/compare.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_words.hpp"
#include "sim/core/input_error.hpp"
#include "tools/analysis/compare/heap_search.hpp"
#include "tools/analysis/compare/verdicts.hpp"
#include "tools/analysis/forecast/fit_cautions.hpp"
#include "tools/analysis/summary/service_cautions.hpp"
#include "tools/analysis/tune/knobs.hpp"
#include "tools/support/parallel.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast {
namespace {

constexpr int draws_per_contender = 9;
constexpr double regions_per_forecast = 400e3;
// A dozen runs of this many take a few seconds.
constexpr double most_regions_compared = 1.5e6;

struct Entry {
  std::string title;
  Scenario scenario;
  bool is_present = false;
  double share_of_program = 1;  ///< that the scenario covers
};

/// Flags that steer one collector's heuristics, or choose its mode, mean nothing to another.
std::vector<std::string> flags_under(const JvmLaunch& launch, const CollectorModel& model,
                                     const CollectorMode* mode) {
  FlagChange change = collector_change(launch, model.kind());
  for (const std::string& name : back_to_defaults(launch).removed) change.removed.push_back(name);
  for (const CollectorMode& other : model.other_modes) change.removed.emplace_back(flag_name_of(other.flag));
  if (mode != nullptr) change.added.emplace_back(mode->flag);
  return flags_with(launch, present_setting(launch).with(change));
}

std::vector<Entry> entries_for(const Scenario& scenario) {
  const JvmLaunch& launch = scenario.jvm;
  const CollectorModel& own = model_of(Jvm(launch));
  const auto is_chosen = [&](const CollectorMode& mode) {
    return mode.exists_in(launch.jdk) && std::ranges::count(launch.flags, mode.flag) > 0;
  };
  std::vector<Entry> entries;
  const auto add = [&](const CollectorModel& model, const CollectorMode* mode) {
    Entry entry{std::string(mode != nullptr ? mode->title : model.title), scenario};
    entry.is_present = &model == &own && (mode != nullptr ? is_chosen(*mode)
                                                          : std::ranges::none_of(own.other_modes, is_chosen));
    try {
      if (!entry.is_present) entry.scenario.jvm.flags = flags_under(launch, model, mode);
      // A collector that an old JDK has only as an experiment would run under a later one's rules.
      const int rules = Jvm(entry.scenario.jvm).release().feature;
      if (!entry.is_present && launch.jdk < modelled_jdks.front() && rules >= modelled_jdks.front()) return;
      entries.insert(entry.is_present ? entries.begin() : entries.end(), std::move(entry));
    } catch (const InputError&) {
      return;  // this JDK has no such collector
    }
  };
  for (const CollectorModel* model : all_collectors()) {
    if (!model->for_production()) continue;
    add(*model, nullptr);
    for (const CollectorMode& mode : model->other_modes) {
      if (mode.exists_in(launch.jdk)) add(*model, &mode);
    }
  }
  return entries;
}

Forecast forecast_of(const Scenario& scenario, int jobs) {
  return std::move(make_forecasts({{scenario, draws_per_contender, regions_per_forecast}}, jobs).front());
}

/// A long program's heap was searched for on its busiest part, so the whole run has the last word.
bool fails_elsewhere(const Forecast& forecast, const HeapSearch& search) {
  return search.is_on_a_part() && search.is_failure(forecast.best.summary);
}

Contender contender_of(const Entry& entry, const std::vector<Requirement>& requirements, int jobs) {
  Contender contender{entry.title, entry.is_present, forecast_of(entry.scenario, jobs)};
  Scenario smallest = without_guessed_flags(entry.scenario);
  HeapSearch search(smallest, entry.share_of_program, requirements, jobs);
  contender.fault = fails_elsewhere(contender.at_same_heap, search) ? HeapFault::fails : search.fault_at(0);
  // Neither a leak nor a poor fit has a heap that is safe to name.
  if (!smallest.fit.misfit.empty() || smallest.fit.leak > 0) return contender;
  std::optional<int> steps = search.smallest();
  for (int stride = HeapSearch::finest_steps; steps; stride *= 2) {
    smallest.jvm.flags = search.flags_at(*steps);
    Forecast forecast = forecast_of(smallest, jobs);
    if (!fails_elsewhere(forecast, search)) {
      contender.at_smallest_heap = std::move(forecast);
      break;
    }
    steps = search.larger_than(*steps, stride);
  }
  return contender;
}

std::vector<Contender> contenders_of(const std::vector<Entry>& entries,
                                     const std::vector<Requirement>& requirements, int jobs) {
  std::vector<Contender> contenders(entries.size());
  const int jobs_each = std::max(1, jobs / static_cast<int>(entries.size()));
  // The slowest to simulate start first: those with concurrent cycles, and of them the later ones.
  std::vector<std::size_t> order(entries.size());
  std::iota(order.rbegin(), order.rend(), 0);
  std::stable_partition(order.begin(), order.end(), [&](std::size_t i) {
    return model_of(Jvm(entries[i].scenario.jvm)).events.has_concurrent_cycles();
  });
  parallel_for(std::ssize(order), jobs, [&](std::int64_t turn) {
    const std::size_t i = order[turn];
    contenders[i] = contender_of(entries[i], requirements, jobs_each);
  });
  const Summary& fitted = contenders.front().at_same_heap.best.summary;
  for (Contender& each : contenders) {
    each.at_same_heap.distance = distance_between(fitted, each.at_same_heap, each.is_present);
    if (std::optional<Forecast>& smallest = each.at_smallest_heap)
      smallest->distance = distance_between(fitted, *smallest, each.is_present);
  }
  return contenders;
}

}  // namespace

CollectorComparison compare_collectors(const Scenario& scenario, const std::vector<Requirement>& requirements,
                                       int jobs) {
  CollectorComparison comparison{
      .scenario = scenario, .cautions = fit_cautions(scenario, jobs), .requirements = requirements};
  const std::optional<ProgramPart> part = busiest_part(scenario, most_regions_compared);
  std::vector<Entry> entries = entries_for(part ? cut_to(scenario, *part) : scenario);
  for (Entry& entry : entries) entry.share_of_program = part ? part->share() : 1;
  comparison.contenders = contenders_of(entries, requirements, jobs);
  if (scenario.fit.cost > 0) {
    comparison.cautions.emplace_back(
        "The log shows only one collector. What the barriers and concurrent marking of the others would cost "
        "this program is estimated from other programs, so their ranges are wider.");
  }
  const Summary& present = comparison.contenders.front().at_same_heap.best.summary;
  if (part) {
    comparison.cautions.push_back(fmt::format(
        "The log is long, so the collectors are compared on the {} of it in which the program needs the most "
        "heap. Counts and totals are for that part. `heapcast whatif` simulates all of it.",
        human_duration(present.elapsed)));
  } else if (comparison.contenders.front().at_same_heap.part) {
    comparison.cautions.emplace_back(note_on_busiest_part);
  }
  for (std::string& note : service_assumptions(scenario, present))
    comparison.cautions.push_back(std::move(note));
  comparison.serving = fmt::format(
      "A heap counts as large enough if, in a long run with 10% more traffic, the program takes at most {} "
      "longer than in a much larger heap, and a concurrent collector has no Full GC, degenerated GC or "
      "allocation stall{}.",
      human_share(HeapSearch::tolerated_slowdown),
      requirements.empty() ? "" : ", and " + requirements_text({requirements}));
  give_verdicts(comparison);
  return comparison;
}

}  // namespace heapcast
