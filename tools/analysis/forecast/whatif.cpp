#include "tools/analysis/forecast/whatif.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_words.hpp"
#include "tools/analysis/fit/fatal_end.hpp"
#include "tools/analysis/fit/live_facts.hpp"
#include "tools/analysis/fit/reproduction.hpp"
#include "tools/analysis/forecast/continuation.hpp"
#include "tools/analysis/forecast/fit_cautions.hpp"
#include "tools/analysis/forecast/refused_flags.hpp"
#include "tools/analysis/forecast/troubles.hpp"
#include "tools/analysis/summary/service_cautions.hpp"
#include "tools/analysis/summary/starved_pauses.hpp"
#include "tools/formats/scenario/scenario_file.hpp"
#include "tools/formats/scenario/service_slots.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

// The recorded runs reach a factor of four in the size of eden. Beyond it, survival is extrapolated.
constexpr double tested_eden_factor = 5;
constexpr std::int64_t few_collections = 5;
constexpr double edge_share = 0.1;  // of the collections (a guess)

std::vector<std::string> only_in(const std::vector<std::string>& words,
                                 const std::vector<std::string>& others) {
  std::vector<std::string> rest;
  for (const std::string& word : words) {
    if (std::ranges::find(others, word) == others.end()) rest.push_back(word);
  }
  return rest;
}

std::string describe_change(const Scenario& before, Scenario after, double traffic = 1) {
  std::vector<std::string> parts;
  if (traffic != 1) parts.push_back(fmt::format("{:.3g} times the traffic", traffic));
  const std::vector<std::string> added = only_in(after.jvm.flags, before.jvm.flags);
  const std::vector<std::string> dropped = only_in(before.jvm.flags, after.jvm.flags);
  if (!added.empty()) parts.push_back(join_flags(added));
  if (!dropped.empty()) parts.push_back((added.empty() ? "without " : "in place of ") + join_flags(dropped));
  if (after.jvm.version != before.jvm.version && !after.jvm.version.empty()) {
    parts.push_back("JDK " + after.jvm.version);
  } else if (after.jvm.jdk != before.jvm.jdk) {
    parts.push_back(fmt::format("JDK {}", after.jvm.jdk));
  }
  if (cpus_in_words(after.jvm) != cpus_in_words(before.jvm)) parts.push_back(cpus_in_words(after.jvm));
  if (after.jvm.host_cpus != before.jvm.host_cpus) parts.push_back(counted(after.jvm.host_cpus, "host CPU"));
  if (after.jvm.memory != before.jvm.memory) parts.push_back(human_size(after.jvm.memory) + " of memory");
  const auto* old_load = std::get_if<StatisticalSpec>(&before.workload);
  auto* new_load = std::get_if<StatisticalSpec>(&after.workload);
  if (old_load != nullptr && new_load != nullptr) {
    if (new_load->load != old_load->load)
      parts.push_back(fmt::format("{:.3g} times the load", new_load->load / old_load->load));
    if (new_load->live != old_load->live)
      parts.push_back(fmt::format("{:.3g} times the live set", new_load->live / old_load->live));
    new_load->load = old_load->load;
    new_load->live = old_load->live;
  }
  after.jvm = before.jvm;
  if (write_scenario(after) != write_scenario(before)) parts.emplace_back("changed scenario keys");
  return parts.empty() ? "none" : join(parts, ", ");
}

/// Whether the flags differ only in their words.
bool changes_no_setting(const Scenario& before, Scenario after) {
  const auto same = [](const auto& a, const auto& b) {
    return a.first == b.first && a.second.value == b.second.value;
  };
  if (!std::ranges::equal(Jvm(before.jvm).settings(), Jvm(after.jvm).settings(), same)) return false;

  after.jvm.flags = before.jvm.flags;
  return describe_change(before, after) == "none";
}

/// Empty unless the JVM changes its collector by itself.
std::string describe_switch(const JvmLaunch& before, const JvmLaunch& after) {
  const CollectorModel& old = model_of(Jvm(before));
  const Jvm jvm(after);
  if (jvm.collector() == old.kind() || jvm.given(model_of(jvm).flags.selector.name)) return "";
  return fmt::format(
      "The JVM switches from {} to {}: the flags name no collector, and that is what JDK {} picks with {} "
      "and {} of "
      "memory. Add -XX:+{} to keep {}.",
      old.title, model_of(jvm).title, after.jdk, counted(jvm.active_cpus(), "CPU"), human_size(after.memory),
      old.flags.selector.name, old.title);
}

double bytes_per_collection(const Summary& summary) {
  return summary.allocated.value_or(Bytes()).real() /
         static_cast<double>(std::max<std::int64_t>(1, summary.collections));
}

/// With the figures of the table, for a caution to quote.
Summary typical_run(const Forecast& forecast) {
  Summary run = forecast.best.summary;
  const auto typical = [&](const char* name) {
    return forecast.estimate(find_metric(name)).value_or(Estimate()).value;
  };
  if (!forecast.estimate(find_metric("collections"))) return {.outcome = Outcome::out_of_memory};
  run.outcome = Outcome::completed;
  run.collections = std::llround(typical("collections"));
  run.forced_full_gcs = std::llround(typical("forced_full_gcs"));
  run.pause_total = milliseconds(typical("pause_total"));
  run.peak_committed = Bytes::rounded(typical("peak_committed"));
  return run;
}

bool promotes_at_once(const JvmLaunch& launch) {
  const Jvm jvm(launch);
  return jvm.has("MaxTenuringThreshold") && jvm.integer("MaxTenuringThreshold") == 0;
}

/// Where the question lies outside what the log could tell.
std::vector<std::string> cautions_for(const Scenario& fitted, const Recording& was, const Forecast& will_be) {
  std::vector<std::string> cautions;
  if (fitted.fit.cost <= 0) return cautions;
  const Summary& run = will_be.best.summary;
  if (was.log.collector != will_be.best.log.collector) {
    const bool concurrent = model_of(will_be.best.log.collector).events.has_concurrent_cycles();
    cautions.push_back(
        fmt::format("The log is from another collector, so the cost of {} is estimated from other programs.",
                    concurrent ? "concurrent work and barriers" : "the new collector's pauses"));
  } else if (const double eden = bytes_per_collection(run) / bytes_per_collection(was.summary);
             !runs_out_of_memory(run) && std::max(eden, 1 / eden) > tested_eden_factor) {
    cautions.push_back(
        fmt::format("This change is far from what the log shows: {:.2g} times as much is allocated between "
                    "collections. How much survives a collection is extrapolated, and so less certain.",
                    eden));
  }
  if (runs_out_of_memory(was.summary) || fit::ends_out_of_memory(was.log)) {
    cautions.emplace_back(
        "The original run ends out of memory, so it shows only the least that the program needs. A heap that "
        "is enough here may just fail later.");
  }
  const Bytes heap = Jvm(will_be.scenario.jvm).size("MaxHeapSize");
  const bool smaller = heap < Jvm(fitted.jvm).size("MaxHeapSize");
  if (fitted.fit.live > unsure_live_spread && smaller && heap < most_after_gc(was.log) * 2) {
    cautions.push_back(fmt::format(
        "The log does not show the live set, only that it is at most {}. Whether {} is enough is a guess.",
        human_size(most_after_gc(was.log)), human_size(heap)));
  }
  if (promotes_at_once(will_be.scenario.jvm) && !promotes_at_once(fitted.jvm)) {
    cautions.emplace_back(
        "With MaxTenuringThreshold=0, whatever is alive at a pause is promoted, and the simulation can "
        "underrate the cost of that. Most real programs gained less than predicted, and one paused several "
        "times as long. Test it under load before you rely on it.");
  }
  if (will_be.scenario.jvm.cpus != fitted.jvm.cpus) {
    cautions.emplace_back(
        "With another number of CPUs, heapcast assumes that the application keeps the same number of threads "
        "busy, and that each CPU is as fast as before.");
  }
  const auto failures = static_cast<double>(run.forced_full_gcs + run.degenerated_gcs);
  const bool avoids_full_gcs = model_of(will_be.best.log.collector).events.has_concurrent_cycles();
  if (avoids_full_gcs && failures > 0 && failures < edge_share * static_cast<double>(run.collections) &&
      !needs_full_gc(was.summary)) {
    cautions.emplace_back(
        "With this change, only a few collections end as a Full or degenerated GC, so the heap is on the "
        "edge of being too small. A real run may have none of them, or several times as many.");
  }
  if (will_be.scenario.costs.starvation > 1 && !will_be.scenario.jvm.cpu_quota) {
    cautions.push_back(fmt::format(
        "heapcast assumes that the JVM stays starved of CPU, which makes the collector's work take {:.2g} "
        "times as long. To see it with enough CPU, add --set machine.costs.starvation=1.",
        will_be.scenario.costs.starvation));
  }
  if (const std::int64_t collections = typical_run(will_be).collections;
      collections < few_collections && !runs_out_of_memory(run)) {
    cautions.push_back(
        fmt::format("The run has only {} with this change, which says little about a longer run. Use --for, "
                    "as in --for 1h, to simulate beyond the end of the log.",
                    counted(collections, "collection")));
  }
  if (const auto pinned = std::ranges::count_if(was.log.pauses, &PauseRecord::met_pinned); pinned > 0) {
    cautions.push_back(
        fmt::format("In {} of the log, JNI code had pinned regions, which were then promoted in place with "
                    "their garbage. That is not simulated, so the simulated heap after GC is lower, and no "
                    "change is predicted to stop it.",
                    counted(pinned, "pause")));
  }
  return cautions;
}

void add_assumptions(const Scenario& before, const Scenario& after, const Outlook& outlook, WhatIf& answer) {
  const auto* old_load = std::get_if<StatisticalSpec>(&before.workload);
  const auto* new_load = std::get_if<StatisticalSpec>(&after.workload);
  if (outlook.traffic != 1) {
    answer.cautions.emplace_back(
        "--traffic assumes that data with a limited lifetime, such as sessions, grows with the traffic. If "
        "your live set is a cache of a fixed size, ask with --load instead.");
  } else if (old_load != nullptr && new_load != nullptr && new_load->load > old_load->load &&
             new_load->live == old_load->live) {
    answer.cautions.emplace_back(
        "--load assumes that the live set stays the same. If it grows with the traffic, as sessions do, ask "
        "with --traffic instead.");
  }
  if (outlook.length && answer.logged) {
    answer.cautions.push_back(
        fmt::format("Both simulations run for {}, and the log for {}, so compare counts and totals only "
                    "between the simulations.",
                    human_duration(*outlook.length), human_duration(answer.logged->log.elapsed())));
  }
}

}  // namespace

std::vector<const Metric*> WhatIf::metrics() const {
  return headline_metrics(reproduced.scenario, changed.scenario);
}

std::vector<std::string> WhatIf::all_cautions() const {
  std::vector<std::string> all = cautions;
  if (!collector_switch.empty()) all.insert(all.begin(), collector_switch);
  all.insert(all.begin(), dangers.begin(), dangers.end());
  return all;
}

WhatIf ask_what_if(const Scenario& before, const Scenario& after, std::optional<Recording> logged, int jobs) {
  if (!logged) return ask_what_if(before, after, nullptr, {}, jobs);
  const Calibration calibration{.scenario = before, .log = std::move(logged->log), .logged = logged->summary};
  return ask_what_if(before, after, &calibration, {}, jobs);
}

WhatIf ask_what_if(const Scenario& before, const Scenario& after, const Calibration* calibration,
                   const Outlook& outlook, int jobs) {
  Scenario busier = outlook.traffic == 1 ? after : with_traffic(after, outlook.traffic);
  const auto lasting = [&](const Scenario& scenario) {
    return outlook.length ? continued(scenario, *outlook.length) : scenario;
  };
  WhatIf answer{.change = describe_change(before, after, outlook.traffic)};
  if (calibration != nullptr) answer.logged = Recording{calibration->log, calibration->logged};
  std::vector<ForecastRequest> asked{{lasting(before)}};
  if (answer.change != "none") {
    require_simulated(after.jvm);
    asked.front().regions /= 3;  // its ranges only stand beside the answer
    asked.push_back({lasting(busier)});
  }
  std::vector<Forecast> forecasts = make_forecasts(std::move(asked), jobs);
  answer.reproduced = std::move(forecasts.front());
  answer.changed = forecasts.size() > 1 ? std::move(forecasts.back()) : Forecast(answer.reproduced);
  const Recording& fitted = answer.reproduced.best;
  answer.changed.distance = distance_between(fitted.summary, answer.changed,
                                             fitted.log.collector == answer.changed.best.log.collector);

  // A longer run is no reproduction of the log, and is judged against itself.
  const Recording& was = answer.logged && !outlook.length ? *answer.logged : fitted;
  answer.findings = explain_troubles(was, answer.reproduced, answer.changed);
  answer.cautions = cautions_for(before, was, answer.changed);
  if (const auto refused = newly_refused_flags(before.jvm, after.jvm); !refused.empty())
    answer.cautions.insert(answer.cautions.begin(), describe_refusals(refused, after.jvm.jdk));
  answer.collector_switch = describe_switch(before.jvm, after.jvm);
  if (const auto starved = answer.logged ? starved_pauses(answer.logged->log) : std::nullopt)
    answer.findings.push_back(starved->in_words());
  // One run may miss by chance, so the typical one has to miss too.
  if (calibration != nullptr && calibration->unchecked && !outlook.length &&
      !fit::misfit_of(fitted.summary, *calibration).empty()) {
    if (std::string misfit = fit::misfit_of(typical_run(answer.reproduced), *calibration); !misfit.empty())
      busier.fit.misfit = std::move(misfit);
  }
  if (const LiveTrend live = before.fit.cost > 0 ? LiveTrend() : fit::live_trend_of(fitted.log); live.leaks())
    busier.fit.leak_evidence = live.in_words();
  answer.dangers = fit_cautions(busier, jobs);
  answer.misfits = !busier.fit.misfit.empty();
  answer.leaks = !busier.fit.leak_evidence.empty();
  for (std::string& trouble : service_troubles(busier, answer.changed.best.summary))
    answer.dangers.push_back(std::move(trouble));
  add_assumptions(before, after, outlook, answer);
  for (std::string& note : service_assumptions(busier, answer.changed.best.summary))
    answer.reproduced.scenario.fit.notes.push_back(std::move(note));
  if (answer.changed.part || answer.reproduced.part)
    answer.reproduced.scenario.fit.notes.emplace_back(note_on_busiest_part);
  if (answer.change == "none") return answer;

  // Giving a flag can switch off the JVM's own sizing even at its present value, so the runs must agree too.
  if (changes_no_setting(before, after) && fitted.summary.elapsed == answer.changed.best.summary.elapsed) {
    answer.cautions.emplace_back(
        "The original run already has these settings, so nothing changes. If the logged JVM had others, give "
        "them with --logged-flags.");
    return answer;
  }
  if (!outlook.length) answer.further_run = most_telling_run(answer.reproduced, answer.changed, jobs);
  return answer;
}

std::vector<const Metric*> Validation::metrics() const {
  return headline_metrics({real.log.collector});
}

std::optional<bool> Validation::holds(const Metric& metric) const {
  const std::optional<Estimate> estimate = predicted.estimate(metric);
  const std::optional<double> value = metric.value(real.summary);
  if (!estimate || !value) return std::nullopt;
  return *value >= estimate->low && *value <= estimate->high;
}

Validation validate(const Scenario& fitted, const Scenario& changed, Recording real, int jobs) {
  Validation validation{.predicted = make_forecast(changed, jobs), .real = std::move(real)};
  const Recording was = record_run(fitted);
  Forecast& predicted = validation.predicted;
  predicted.distance =
      distance_between(was.summary, predicted, was.log.collector == predicted.best.log.collector);
  validation.cautions = cautions_for(fitted, was, predicted);

  constexpr double same_work_factor = 1.3;
  const Bytes simulated = predicted.best.summary.allocated.value_or(Bytes());
  const Bytes seen = validation.real.summary.allocated.value_or(simulated);
  if (!runs_out_of_memory(predicted.best.summary) &&
      std::max(seen / simulated, simulated / seen) > same_work_factor) {
    validation.cautions.push_back(
        fmt::format("The real run allocates {} and the scenario {}, so counts and totals cannot be compared. "
                    "Use --from and --to to choose a part of the log with the same amount of work.",
                    human_size(seen), human_size(simulated)));
  }
  return validation;
}

}  // namespace heapcast
