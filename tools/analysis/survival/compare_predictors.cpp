#include "tools/analysis/survival/compare_predictors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "models/predictors/survivor_predictor.hpp"
#include "sim/core/input_error.hpp"
#include "tools/analysis/summary/log_summary.hpp"
#include "tools/analysis/summary/run_title.hpp"
#include "tools/analysis/survival/prediction_error.hpp"
#include "tools/collectors/parts/runs/summarized_run.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/support/interrupt.hpp"
#include "tools/support/parallel.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

/// What each young pause kept, from the lines that every detailed log has: the survivors and old's growth.
class KeptBytes : public Observer {
 public:
  KeptBytes(Bytes region_size, Duration origin) : region_size_(region_size), origin_(origin) {}

  void on_pause(const PauseRecord& pause) override {
    // In a mixed or failed pause, old's growth is no measure of promotion.
    const std::optional<Spaces> spaces = pause.spaces_or(region_size_);
    if (!pause.is(Role::collects_young) || pause.is(Role::collects_old) || pause.evacuation_failed || !spaces)
      return;
    pauses.push_back({pause.start - origin_, spaces->eden.before,
                      spaces->survivor.after + spaces->old.after - spaces->old.before});
  }

  std::vector<KeptAtPause> pauses;

 private:
  Bytes region_size_;
  Duration origin_;
};

class InterruptWatch : public Observer {
  void on_progress(double /*share*/) override { throw_if_interrupted(); }
};

ControlResult mean_control_result(std::span<const Summary> runs) {
  ControlResult result;
  const double weight = 1 / static_cast<double>(runs.size());
  for (const Summary& run : runs) {
    result.pauses += weight * static_cast<double>(run.pauses);
    result.pauses_over_goal += weight * static_cast<double>(run.pauses_over_goal);
    result.gc_time += run.pause_total * weight;
    result.evacuation_failures += weight * static_cast<double>(run.evacuation_failures);
    result.full_gcs += weight * static_cast<double>(run.forced_full_gcs);
    result.out_of_memory_runs += run.outcome == Outcome::out_of_memory ? 1 : 0;
  }
  return result;
}

/// Of one predictor, or without one, of the simulation.
SurvivalCurves curves_of(const std::vector<ShadowRun>& runs, Bytes region_size,
                         std::optional<std::size_t> predictor) {
  const auto value = [&](const auto& entry) {
    return predictor ? entry.predicted[*predictor] : entry.simulated;
  };
  SurvivalCurves curves;
  for (const ShadowPause& pause : runs.front().pauses) curves.over_time.push_back(region_size * value(pause));
  for (std::size_t age = 0;; ++age) {
    double sum = 0;
    int pauses = 0;
    for (const ShadowRun& run : runs) {
      if (age >= run.ages.size()) continue;
      sum += value(run.ages[age]);
      pauses += run.ages[age].pauses;
    }
    if (pauses == 0) return curves;
    curves.by_age.push_back(sum / pauses);
  }
}

std::vector<KeptAtPause> kept_in_log(const GcLog& log, Bytes region_size) {
  KeptBytes kept(log.header.region_size.value_or(region_size), log.program_start);
  replay_log(log, kept);
  if (!kept.pauses.empty()) return kept.pauses;
  throw InputError(log.files.front() +
                   ": shows no young pause with the sizes of its spaces; record one with -Xlog:gc*");
}

}  // namespace

HeuristicChoice parse_heuristic_choice(const std::string& text) {
  const std::vector<std::string> parts = split(text, ':');
  HeuristicChoice choice{.name = std::string(trim(parts.empty() ? "" : parts.front()))};
  for (std::size_t i = 1; i < parts.size(); ++i) {
    const std::vector<std::string> sides = split(parts[i], '=');
    if (sides.size() != 2) throw InputError(quote(text) + ": write parameters like window_quantile:window=5");
    choice.parameters[std::string(trim(sides[0]))] = parse_number(sides[1]);
  }
  return choice;
}

std::string label_of(const HeuristicChoice& choice) {
  std::string label = choice.name;
  for (const auto& [name, value] : choice.parameters)
    label += fmt::format(":{}={}", name, format_number(value));
  return label;
}

std::vector<HeuristicChoice> default_predictors(const Scenario& scenario, const Registry& registry) {
  std::vector<std::string> names{"hotspot"};
  const std::string_view own = model_of(Jvm(scenario.jvm)).own_predictor;
  // Another collector's own stands for `hotspot`, so the first one's needs its other name.
  if (!own.empty()) names.push_back(fmt::format("jdk{}", jdk_of_flag_table(scenario.jvm.jdk)));
  for (const CollectorTools* tools : all_collector_tools()) {
    if (own.empty() && tools->rival_predictor != nullptr)
      names.push_back(tools->rival_predictor(scenario.jvm.jdk));
  }
  for (const auto& [name, entry] : registry.survivor_predictors.entries()) {
    if (name != "hotspot" && name != own && name != "oracle" && !name.starts_with("jdk"))
      names.push_back(name);
  }
  names.emplace_back("oracle");
  std::vector<HeuristicChoice> choices{scenario.heuristics.survivor_predictor};
  for (const std::string& name : names) {
    if (name != label_of(choices.front())) choices.push_back({name});
  }
  return choices;
}

SurvivalComparison compare_predictors(const Scenario& scenario, const ComparisonRequest& request) {
  const Jvm jvm(scenario.jvm);
  const CollectorModel& model = model_of(jvm);
  if (!model.generational) {
    throw InputError(
        fmt::format("only a collector with a young generation predicts survival; add -XX:+{}, "
                    "or see any estimates that {} makes with heapcast run --outputs survival",
                    default_collector().flags.selector.name, model.title));
  }
  for (const HeuristicChoice& choice : request.predictors)
    request.registry->survivor_predictors.make(choice, jvm);
  const Bytes region_size = model.region_size(jvm);
  SurvivalComparison result{.title = run_title(scenario, jvm),
                            .seeds = request.seeds,
                            .pause_goal = model.pause_goal(jvm).value_or(Duration())};
  if (request.log != nullptr) result.logged_kept = kept_in_log(*request.log, region_size);

  // The shadow runs come first, then each predictor's runs in control.
  const std::size_t seeds = request.seeds;
  std::vector<ShadowRun> shadows(seeds);
  std::vector<Summary> controlled(seeds * request.predictors.size());
  const std::int64_t runs = std::ssize(shadows) + std::ssize(controlled);
  KeptBytes kept(region_size, {});
  std::mutex progress_mutex;
  double done = 0;
  parallel_for(runs, request.jobs, [&](std::size_t run) {
    Scenario seeded = scenario;
    seeded.seed += run % seeds;
    InterruptWatch watch;
    if (run < seeds) {
      shadows[run] =
          run_with_shadows(seeded, request.predictors, *request.registry,
                           run == 0 ? std::vector<Observer*>{&watch, &kept} : std::vector<Observer*>{&watch});
    } else {
      seeded.heuristics.survivor_predictor = request.predictors[run / seeds - 1];
      controlled[run - seeds] = summarize_run(seeded, {&watch}, {.registry = request.registry});
    }
    const std::scoped_lock lock(progress_mutex);
    if (request.progress) request.progress(++done / static_cast<double>(runs));
  });

  for (const ShadowPause& pause : shadows.front().pauses) {
    result.times.push_back(pause.time);
    result.eden.push_back(region_size * pause.eden);
  }
  for (const PauseRange range : phases_of_new_survival(shadows.front(), scenario.workload))
    result.phase_changes.push_back(result.times[range.first]);
  result.simulated = curves_of(shadows, region_size, std::nullopt);
  for (std::size_t i = 0; i < request.predictors.size(); ++i) {
    result.predictors.push_back({label_of(request.predictors[i]),
                                 prediction_error(shadows, i, scenario.workload),
                                 curves_of(shadows, region_size, i),
                                 mean_control_result(std::span(controlled).subspan(i * seeds, seeds))});
  }
  if (request.log != nullptr) result.simulated_kept = kept.pauses;
  return result;
}

}  // namespace heapcast
