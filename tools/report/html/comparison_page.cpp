#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "models/jvm/flag_words.hpp"
#include "tools/analysis/forecast/whatif.hpp"
#include "tools/analysis/summary/log_summary.hpp"
#include "tools/report/html/page_data.hpp"
#include "tools/report/html/pages.hpp"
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

std::string_view severity_of(const Forecast& forecast) {
  const double failing = std::max(forecast.chance(runs_out_of_memory), forecast.chance(needs_full_gc));
  if (failing > 0.5) return "trouble";
  return failing > 0 || forecast.chance(fails_evacuation) > 0 ? "warning" : "fine";
}

std::string whatif_headline(const WhatIf& answer) {
  if (answer.changed.chance(runs_out_of_memory) > 0.5)
    return "With the change, the program runs out of memory.";
  std::vector<std::string> moves;
  for (const auto& [name, words] :
       {std::pair{"pause_max", "the longest pause"}, {"pause_total", "the time in pauses"}}) {
    const Metric& metric = find_metric(name);
    const auto before = answer.reproduced.estimate(metric);
    const auto after = answer.changed.estimate(metric);
    if (!before || !after) return "With the change, the program completes.";
    moves.push_back(fmt::format("{} {}from {} to {}", words, moves.empty() ? "goes " : "",
                                human_value(metric.unit, before->value),
                                human_value(metric.unit, after->value)));
  }
  return fmt::format("With the change, {}.", join(moves, ", and "));
}

/// Short pauses can hide a program that waits for the collector, or has lost CPUs to it. Empty if it does
/// not.
std::string slowdown_sentence(const WhatIf& answer) {
  const Metric& elapsed = find_metric("elapsed");
  const auto before = answer.reproduced.estimate(elapsed);
  const auto after = answer.changed.estimate(elapsed);
  if (!before || !after || after->value < 1.1 * before->value) return "";
  const auto stalled = answer.changed.estimate(find_metric("stall_total"));
  return fmt::format("The run takes {} instead of {}{}.", human_duration(seconds(after->value)),
                     human_duration(seconds(before->value)),
                     stalled && stalled->value > 0
                         ? ", with " + human_duration(milliseconds(stalled->value)) + " of allocation stalls"
                         : "");
}

std::string setting_of(const Scenario& scenario) {
  return fmt::format("{}, on JDK {} with {}", scenario.name.empty() ? "a GC log" : scenario.name,
                     scenario.jvm.jdk, counted(scenario.jvm.cpus, "CPU"));
}

}  // namespace

std::string whatif_page(const WhatIf& answer) {
  const Metrics metrics = answer.metrics();
  const Scenario& before = answer.reproduced.scenario;
  const bool changed = answer.change != "none";
  std::vector<std::string> sentences{
      changed ? whatif_headline(answer)
              : "Nothing was changed, so this shows how well the run is reproduced."};
  std::string_view severity = severity_of(answer.changed);
  if (const std::string slowdown = slowdown_sentence(answer); !slowdown.empty()) {
    sentences.push_back(slowdown);
    if (severity == "fine") severity = "warning";
  }
  sentences.insert(sentences.end(), answer.findings.begin(), answer.findings.end());
  // The worst news comes first.
  auto place = sentences.begin() + (answer.changed.chance(runs_out_of_memory) > 0.5 ? 1 : 0);
  for (const std::string& danger : answer.dangers) place = sentences.insert(place, "Caution: " + danger) + 1;
  if (!answer.dangers.empty() && severity == "fine") severity = "warning";
  if (!before.fit.leak_evidence.empty()) severity = "trouble";
  if (!answer.collector_switch.empty()) sentences.insert(sentences.begin(), answer.collector_switch);
  for (const std::string& caution : answer.cautions) sentences.push_back("Caution: " + caution);
  if (answer.further_run) sentences.push_back(answer.further_run->advice);

  Json data{{"answer", sentences}, {"severity", severity}, {"figures", compared_figures(metrics)}};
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
      {"comparison", "A prediction beside a real run", "From " + setting_of(scenario), scenario.fit.notes},
      std::move(data));
}

}  // namespace heapcast::html
