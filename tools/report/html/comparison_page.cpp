#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "models/jvm/flag_words.hpp"
#include "tools/analysis/forecast/whatif.hpp"
#include "tools/analysis/summary/log_summary.hpp"
#include "tools/formats/scenario/service_slots.hpp"
#include "tools/report/html/page_data.hpp"
#include "tools/report/html/pages.hpp"
#include "tools/report/html/whatif_verdict.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast::html {
namespace {

using Metrics = std::vector<const Metric*>;

/// Counts time from the start of the program, so that runs line up whatever stretch a log covers.
Json overlaid_trace_json(const GcLog& log) {
  RunTrace trace;
  for (PauseRecord pause : log.pauses) {
    pause.start -= log.program_start;
    pause.insight.reset();
    pause.regions.reset();
    pause.spaces.reset();
    pause.times.reset();
    trace.pauses.on_pause(pause);
  }
  replay_log(log, trace.heap);
  Json json = trace_json(trace, {}, log.elapsed());
  for (Json& point : json["used"])
    point[0] = seconds_json(seconds(point[0].get<double>()) - log.program_start);
  json["committed"] = json["marking_threshold"] = Json::array();
  return json;
}

Json compared_run(std::string_view name, std::string_view role, const Recording& run) {
  const std::optional<Duration> goal = run.summary.pause_goal;
  return {{"name", name},
          {"role", role},
          {"flags", ""},
          {"figures", Json::object()},
          {"out_of_memory", false},
          {"pause_goal_ms", goal ? Json(ms_json(*goal)) : Json()},
          {"trace", overlaid_trace_json(run.log)}};
}

Json real_run(std::string_view name, const Recording& run, const Metrics& metrics) {
  Json json = compared_run(name, "logged", run);
  for (const Metric* metric : metrics) {
    if (const auto value = metric->value(run.summary)) json["figures"][metric->key] = {{"value", *value}};
  }
  return json;
}

Json forecast_run(std::string_view name, std::string_view role, const Forecast& forecast,
                  const Metrics& metrics) {
  Json json = compared_run(name, role, forecast.best);
  json["flags"] = join_flags(forecast.scenario.jvm.flags);
  json["out_of_memory"] = forecast.chance(runs_out_of_memory) > 0.5;
  for (const Metric* metric : metrics) {
    if (const auto estimate = forecast.estimate(*metric))
      json["figures"][metric->key] = {
          {"value", estimate->value}, {"low", estimate->low}, {"high", estimate->high}};
  }
  return json;
}

Json compared_figures(const Metrics& metrics) {
  Json figures = Json::array();
  for (const Metric* metric : metrics)
    figures.push_back(figure_json(metric->key, metric->label, metric->unit));
  return figures;
}

std::string setting_of(const Scenario& scenario) {
  return fmt::format("{}, on JDK {} with {}", scenario.name.empty() ? "a GC log" : scenario.name,
                     scenario.jvm.jdk, cpus_in_words(scenario.jvm));
}

}  // namespace

std::string whatif_page(const WhatIf& answer) {
  const Metrics metrics = answer.metrics();
  const Scenario& before = answer.reproduced.scenario;
  const bool changed = answer.change != "none";
  const WhatIfVerdict verdict = verdict_on(answer);
  Json data{
      {"answer", verdict.sentences}, {"severity", verdict.severity}, {"figures", compared_figures(metrics)}};
  if (answer.logged) data["runs"].push_back(real_run("Logged", *answer.logged, metrics));
  data["runs"].push_back(
      forecast_run(answer.logged ? "Reproduced" : "Before", "reproduced", answer.reproduced, metrics));
  if (changed) data["runs"].push_back(forecast_run("Changed", "changed", answer.changed, metrics));
  return render_page({"comparison", "What if: " + (changed ? answer.change : "no change"),
                      "From " + setting_of(before), before.fit.notes},
                     std::move(data));
}

std::string validation_page(const Validation& validation) {
  const Metrics metrics = validation.metrics();
  int compared = 0;
  std::vector<std::string> missed;
  for (const Metric* metric : metrics) {
    const std::optional<bool> holds = validation.holds(*metric);
    if (!holds) continue;
    ++compared;
    if (!*holds) missed.emplace_back(metric->label);
  }
  const auto held = compared - std::ssize(missed);
  std::vector<std::string> sentences{
      compared == 0 ? "The scenario runs out of memory, so no figure can be compared."
                    : fmt::format("The predicted ranges hold {} of {} real figures.", held, compared)};
  if (!missed.empty()) sentences.push_back(fmt::format("Outside their range: {}.", join(missed, "; ")));
  for (const std::string& caution : validation.cautions) sentences.push_back("Caution: " + caution);

  const bool as_promised = compared > 0 && held * 5 >= compared * 4;
  const Scenario& scenario = validation.predicted.scenario;
  Json data{{"answer", sentences},
            {"severity", as_promised ? "fine" : "warning"},
            {"figures", compared_figures(metrics)}};
  data["runs"].push_back(real_run("Real", validation.real, metrics));
  data["runs"].push_back(forecast_run("Predicted", "reproduced", validation.predicted, metrics));
  return render_page(
      {"comparison", "A prediction against a real run", "From " + setting_of(scenario), scenario.fit.notes},
      std::move(data));
}

}  // namespace heapcast::html
