#include "tools/analysis/compare/compare.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_words.hpp"
#include "sim/core/input_error.hpp"
#include "tools/analysis/compare/verdicts.hpp"
#include "tools/analysis/forecast/fit_cautions.hpp"
#include "tools/analysis/summary/service_cautions.hpp"
#include "tools/analysis/tune/knobs.hpp"
#include "tools/analysis/tune/trials.hpp"
#include "tools/support/parallel.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast {
namespace {

// All of these are rules of thumb.
constexpr double tolerated_slowdown = 0.1;
constexpr int roomy_steps = 32;  // two doublings
constexpr int finest_steps = 2;
constexpr double most_heap_share_of_memory = 0.8;
constexpr ForecastEffort effort_per_contender{.most_draws = 9, .regions = 600e3};
constexpr double regions_per_trial = 60e3;

struct Entry {
  std::string title;
  Scenario scenario;
  bool is_present = false;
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

TuneRequest request_for(const Scenario& scenario, const std::vector<Requirement>& requirements, int jobs) {
  const std::optional<ProgramPart> part = busiest_part(scenario, regions_per_trial);
  return {.scenario = part ? cut_to(scenario, *part) : scenario,
          .goal = {requirements},
          .jobs = jobs,
          .time_limit = seconds(1e6),
          .concurrent_slowness = 1,
          .share_of_program = part ? part->share() : 1};
}

/// Bisects between a heap that serves and one that does not.
class HeapSearch {
 public:
  HeapSearch(const Scenario& scenario, const std::vector<Requirement>& requirements, int jobs)
      : request_(request_for(scenario, requirements, jobs)),
        present_(present_setting(scenario.jvm)),
        trials_(request_) {
    const Bytes largest = std::max(present_.heap, scenario.jvm.memory * most_heap_share_of_memory);
    while (roomy_ < roomy_steps && step_heap(present_.heap, roomy_ + finest_steps) <= largest)
      roomy_ += finest_steps;
    // Where pauses do all the work, a Full GC is no failure.
    if (!model_of(Jvm(scenario.jvm)).events.phases.empty()) {
      for (const char* failure : {"forced_full_gcs=0", "degenerated_gcs=0", "stalled_cycles=0"})
        request_.goal.requirements.push_back(parse_requirement(failure));
    }
    roomy_runs_ = runs_at(roomy_);
  }

  bool serves(int steps) {
    const std::vector<RunFigures> runs = runs_at(steps);
    const FigureId elapsed = find_figure("elapsed");
    for (std::size_t i = 0; i < runs.size(); ++i) {
      if (trials_.miss(runs[i]) > 0 ||
          runs[i].values[elapsed] > roomy_runs_[i].values[elapsed].value_or(0) * (1 + tolerated_slowdown))
        return false;
    }
    return true;
  }

  std::optional<std::vector<std::string>> flags_of_smallest() {
    if (!serves(0) && !serves(roomy_)) return std::nullopt;
    int good = serves(0) ? 0 : roomy_;
    int bad = good == 0 ? -roomy_steps : 0;
    while (step_heap(present_.heap, bad) < step_heap(present_.heap, good) && serves(bad))
      good = std::exchange(bad, bad - roomy_steps);
    while (good - bad > finest_steps) {
      const int middle = bad + (good - bad) / 2;
      (serves(middle) ? good : bad) = middle;
    }
    return flags_with(request_.scenario.jvm, present_.with_heap(step_heap(present_.heap, good)));
  }

 private:
  std::vector<RunFigures> runs_at(int steps) {
    return trials_.run({present_.with_heap(step_heap(present_.heap, steps))}, {1, 2}, TrialLoad::with_margin)
        .front();
  }

  TuneRequest request_;
  TuneSetting present_;
  Trials trials_;
  int roomy_ = 0;  ///< heaps go by their steps from the present one
  std::vector<RunFigures> roomy_runs_;
};

struct HeapVerdict {
  bool present_serves = false;
  std::optional<Scenario> smallest;
};

HeapVerdict search_heap(const Scenario& entry, const std::vector<Requirement>& requirements, int jobs) {
  Scenario scenario = without_guessed_flags(entry);
  HeapSearch search(scenario, requirements, jobs);
  HeapVerdict verdict{search.serves(0)};
  // Neither a leak nor a poor fit has a heap that is safe to name.
  if (!scenario.fit.misfit.empty() || scenario.fit.leak > 0) return verdict;
  if (const auto flags = search.flags_of_smallest()) {
    scenario.jvm.flags = *flags;
    verdict.smallest = std::move(scenario);
  }
  return verdict;
}

std::vector<Contender> contenders_of(const std::vector<Entry>& entries,
                                     const std::vector<Requirement>& requirements, int jobs) {
  std::vector<HeapVerdict> verdicts(entries.size());
  const int jobs_each = std::max(1, jobs / static_cast<int>(entries.size()));
  // From the last, since the concurrent collectors come there and take longest.
  parallel_for(std::ssize(entries), jobs, [&](std::int64_t from_end) {
    const std::size_t i = entries.size() - 1 - from_end;
    verdicts[i] = search_heap(entries[i].scenario, requirements, jobs_each);
  });
  std::vector<Scenario> scenarios;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    scenarios.push_back(entries[i].scenario);
    if (verdicts[i].smallest) scenarios.push_back(*verdicts[i].smallest);
  }
  std::vector<Forecast> forecasts = make_forecasts(std::move(scenarios), jobs, effort_per_contender);
  const Summary fitted = forecasts.front().best.summary;
  auto next = forecasts.begin();
  std::vector<Contender> contenders;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const auto take_forecast = [&] {
      next->distance = distance_between(fitted, *next, entries[i].is_present);
      return std::move(*next++);
    };
    contenders.push_back({.title = entries[i].title,
                          .is_present = entries[i].is_present,
                          .at_same_heap = take_forecast(),
                          .serves_at_same_heap = verdicts[i].present_serves});
    if (verdicts[i].smallest) contenders.back().at_smallest_heap = take_forecast();
  }
  return contenders;
}

}  // namespace

CollectorComparison compare_collectors(const Scenario& scenario, const std::vector<Requirement>& requirements,
                                       int jobs) {
  CollectorComparison comparison{.scenario = scenario, .cautions = fit_cautions(scenario, jobs)};
  comparison.contenders = contenders_of(entries_for(scenario), requirements, jobs);
  if (scenario.fit.cost > 0) {
    comparison.cautions.emplace_back(
        "The log shows only one collector. What the barriers and concurrent marking of the others would cost "
        "this program is estimated from other programs, so their ranges are wider.");
  }
  if (const auto& part = comparison.contenders.front().at_same_heap.part)
    comparison.cautions.push_back(part->in_words() +
                                  " The smallest heaps were searched for on that part too.");
  const Summary& present = comparison.contenders.front().at_same_heap.best.summary;
  for (std::string& note : service_assumptions(scenario, present))
    comparison.cautions.push_back(std::move(note));
  comparison.serving = fmt::format(
      "A heap counts as large enough if, in a long run with 10% more traffic, the program takes at most {} "
      "longer than in a much larger heap, and a concurrent collector has no Full GC, degenerated GC or "
      "allocation stall{}.",
      human_share(tolerated_slowdown),
      requirements.empty() ? "" : ", and " + requirements_text({requirements}));
  give_verdicts(comparison);
  return comparison;
}

}  // namespace heapcast
