#include "tools/report/text/comparison_report.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "tools/support/json_text.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/statistics.hpp"
#include "tools/support/text.hpp"
#include "tools/support/text_table.hpp"

namespace heapcast {
namespace {

std::string error_percent(double share, const char* pattern = "{:.1f}%") {
  return std::isfinite(share) ? fmt::format(fmt::runtime(pattern), 100 * share) : "-";
}

std::string shadow_table(const SurvivalComparison& comparison) {
  TextTable table;
  table.add_row(
      {"Predictor", "Bias", "Mean error", "Median", "Too low in", "and then by", "Pauses to recover"});
  for (const PredictorResult& predictor : comparison.predictors) {
    const PredictionError& error = predictor.error;
    table.add_row({printable(predictor.name), error_percent(error.bias, "{:+.1f}%"),
                   error_percent(error.mean_absolute), error_percent(error.median_absolute),
                   error_percent(error.under_share, "{:.0f}%"), error_percent(error.under_size),
                   error.recovery_pauses ? fmt::format("{:.1f}", *error.recovery_pauses) : "-"});
  }
  return "Shadowing: all predictors watch the same runs without steering them. Errors are shares of the "
         "bytes\nthat survived eden. \"Too low in\" is the share of pauses with more survivors than "
         "predicted.\n" +
         table.render("  ");
}

std::string control_table(const SurvivalComparison& comparison) {
  TextTable table;
  table.add_row({"Predictor", "Pauses", "Over the goal", "GC time", "Evacuation failures", "Full GCs"});
  for (const PredictorResult& predictor : comparison.predictors) {
    const ControlResult& control = predictor.control;
    std::vector<std::string> row{printable(predictor.name),
                                 fmt::format("{:.1f}", control.pauses),
                                 fmt::format("{:.1f}", control.pauses_over_goal),
                                 human_duration(control.gc_time),
                                 fmt::format("{:.1f}", control.evacuation_failures),
                                 fmt::format("{:.1f}", control.full_gcs)};
    if (control.out_of_memory_runs > 0)
      row.push_back(fmt::format("{} out of memory", control.out_of_memory_runs));
    table.add_row(row);
  }
  return fmt::format("In control: each predictor in turn {}. Figures are means per run.\n{}",
                     comparison.pause_goal.positive() ? "sizes the young generation, for a goal of " +
                                                            human_duration(comparison.pause_goal)
                                                      : "tells the collector what to expect",
                     table.render("  "));
}

std::string kept_table(const SurvivalComparison& comparison) {
  TextTable table;
  table.add_row({"", "Pauses", "Mean eden", "Mean kept", "Median kept", "p90 kept"});
  const auto add = [&](const char* label, const std::vector<KeptAtPause>& pauses) {
    std::vector<double> eden;
    std::vector<double> kept;
    for (const KeptAtPause& pause : pauses) {
      eden.push_back(pause.eden.real());
      kept.push_back(pause.kept.real());
    }
    const auto size = [](double bytes) { return human_size(Bytes::rounded(bytes)); };
    table.add_row({label, human_count(std::ssize(pauses)), size(mean(eden)), size(mean(kept)),
                   size(median(kept)), size(quantile(kept, 0.9))});
  };
  add("Logged", comparison.logged_kept);
  add("Simulated", comparison.simulated_kept);
  return "What a young pause kept: its survivor regions plus the old generation's growth, in whole "
         "regions.\n" +
         table.render("  ");
}

double six_decimals(double value) {
  return std::round(value * 1e6) / 1e6;
}

template <class T, class Convert>
nlohmann::ordered_json json_list(const std::vector<T>& values, Convert convert) {
  auto list = nlohmann::ordered_json::array();
  for (const T& value : values) list.push_back(std::invoke(convert, value));
  return list;
}

nlohmann::ordered_json curves_json(const SurvivalCurves& curves) {
  return {{"rate_by_age", json_list(curves.by_age, six_decimals)},
          {"over_time_bytes", json_list(curves.over_time, &Bytes::count)}};
}

nlohmann::ordered_json predictor_json(const PredictorResult& predictor) {
  const PredictionError& error = predictor.error;
  const ControlResult& control = predictor.control;
  nlohmann::ordered_json recovery;
  if (error.recovery_pauses) recovery = six_decimals(*error.recovery_pauses);
  return {{"name", predictor.name},
          {"shadowing",
           {{"bias_share", six_decimals(error.bias)},
            {"mean_absolute_error_share", six_decimals(error.mean_absolute)},
            {"median_absolute_error_share", six_decimals(error.median_absolute)},
            {"under_predicted_pauses_share", six_decimals(error.under_share)},
            {"under_prediction_share", six_decimals(error.under_size)},
            {"recovery_pauses", recovery}}},
          {"in_control",
           {{"pauses", six_decimals(control.pauses)},
            {"pauses_over_goal", six_decimals(control.pauses_over_goal)},
            {"pause_total_ms", to_ms(control.gc_time)},
            {"evacuation_failures", six_decimals(control.evacuation_failures)},
            {"forced_full_gcs", six_decimals(control.full_gcs)},
            {"out_of_memory_runs", control.out_of_memory_runs}}},
          {"predicted", curves_json(predictor.predicted)}};
}

nlohmann::ordered_json kept_json(const KeptAtPause& pause) {
  return {{"time_s", to_seconds(pause.time)},
          {"eden_bytes", pause.eden.count()},
          {"kept_bytes", pause.kept.count()}};
}

}  // namespace

std::string comparison_text(const SurvivalComparison& comparison) {
  std::string text = comparison.title;
  if (comparison.seeds > 1) text += fmt::format(" and {} more", comparison.seeds - 1);
  text += "\n\n";
  text += comparison.times.empty() ? "The program never fills eden, so there is nothing to predict.\n"
                                   : shadow_table(comparison);
  text += "\n" + control_table(comparison);
  if (!comparison.logged_kept.empty()) text += "\n" + kept_table(comparison);
  return text;
}

std::string comparison_json(const SurvivalComparison& comparison) {
  const nlohmann::ordered_json json{{"title", comparison.title},
                                    {"seeds", comparison.seeds},
                                    {"pause_goal_ms", to_ms(comparison.pause_goal)},
                                    {"predictors", json_list(comparison.predictors, predictor_json)},
                                    {"simulated", curves_json(comparison.simulated)},
                                    {"times_s", json_list(comparison.times, to_seconds)},
                                    {"eden_bytes", json_list(comparison.eden, &Bytes::count)},
                                    {"phase_changes_s", json_list(comparison.phase_changes, to_seconds)},
                                    {"logged_kept", json_list(comparison.logged_kept, kept_json)},
                                    {"simulated_kept", json_list(comparison.simulated_kept, kept_json)}};
  return json_text(json);
}

}  // namespace heapcast
