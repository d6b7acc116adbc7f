#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "tools/analysis/survival/survival_comparison.hpp"
#include "tools/report/html/page_data.hpp"
#include "tools/report/html/pages.hpp"
#include "tools/report/text/census_report.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast::html {
namespace {

/// Every curve keeps the same points, so that they stay comparable.
std::size_t stride_for(std::size_t points) {
  return points / 2000 + 1;
}

void add_curves(Json& survival, std::string_view name, const SurvivalCurves& curves,
                const std::vector<Duration>& times) {
  Json by_age = Json::array();
  for (std::size_t age = 0; age < curves.by_age.size(); age += stride_for(curves.by_age.size()))
    by_age.push_back({age, share_json(curves.by_age[age])});
  Json over_time = Json::array();
  for (std::size_t i = 0; i < curves.over_time.size(); i += stride_for(times.size()))
    over_time.push_back({seconds_json(times.at(i)), curves.over_time[i].count()});
  survival["by_age"].push_back({{"name", name}, {"points", by_age}});
  survival["over_time"].push_back({{"name", name}, {"points", over_time}});
}

Json kept_curve(std::string_view name, const std::vector<KeptAtPause>& pauses) {
  Json points = Json::array();
  for (std::size_t i = 0; i < pauses.size(); i += stride_for(pauses.size()))
    points.push_back({seconds_json(pauses[i].time), pauses[i].kept.count()});
  return {{"name", name}, {"points", points}};
}

Json predictor_tables(const SurvivalComparison& comparison) {
  const auto column = [](std::string_view label, std::string_view unit) {
    return Json{{"label", label}, {"unit", unit}};
  };
  const Json name{{"label", "Predictor"}};
  Json shadowing{{"title", "Shadowing"},
                 {"hint",
                  "All predictors watch the same runs without steering them. Errors are shares of the bytes "
                  "that survived."},
                 {"columns",
                  {name, column("Mean absolute error", "share"), column("Bias", "share"),
                   column("Median error", "share"), column("Pauses under-predicted", "share"),
                   column("By how much", "share"), column("Pauses to recover", "count")}},
                 {"rows", Json::array()}};
  shadowing["columns"][2]["signed"] = true;
  Json in_control{{"title", "In control"},
                  {"hint", "Each predictor sizes the young generation. Figures are means over the seeds."},
                  {"columns",
                   {name, column("Pauses over the goal", "count"), column("Pauses", "count"),
                    column("GC time", "ms"), column("Evacuation failures", "count"),
                    column("Full GCs", "count"), column("Runs out of memory", "count")}},
                  {"rows", Json::array()}};
  for (const PredictorResult& predictor : comparison.predictors) {
    const PredictionError& error = predictor.error;
    const ControlResult& control = predictor.control;
    shadowing["rows"].push_back({predictor.name, error.mean_absolute, error.bias, error.median_absolute,
                                 error.under_share, error.under_size,
                                 error.recovery_pauses ? Json(*error.recovery_pauses) : Json()});
    in_control["rows"].push_back({predictor.name, control.pauses_over_goal, control.pauses,
                                  ms_json(control.gc_time), control.evacuation_failures, control.full_gcs,
                                  control.out_of_memory_runs});
  }
  return {shadowing, in_control};
}

/// Empty where survival is not predicted by age.
std::string worst_age_sentence(const PredictorResult& predictor, const std::vector<double>& simulated) {
  const std::vector<double>& predicted = predictor.predicted.by_age;
  const std::size_t ages = std::min(predicted.size(), simulated.size());
  if (ages == 0) return "";
  const auto error = [&](std::size_t age) { return std::abs(predicted[age] - simulated[age]); };
  std::size_t worst = 0;
  for (std::size_t age = 1; age < ages; ++age) {
    if (error(age) > error(worst)) worst = age;
  }
  return fmt::format(
      "Its largest error is at region age {}: it expects {} of such a region to survive, and {} does.", worst,
      human_share(predicted[worst]), human_share(simulated[worst]));
}

/// The oracle sees the truth, so it is a yardstick and not a candidate.
std::vector<std::string> survival_answer(const SurvivalComparison& comparison) {
  std::vector<const PredictorResult*> candidates;
  for (const PredictorResult& predictor : comparison.predictors) {
    if (predictor.name != "oracle" || comparison.predictors.size() == 1) candidates.push_back(&predictor);
  }
  if (candidates.empty() || comparison.times.empty()) return {"The run has no young pause to predict."};
  const PredictorResult& nearest =
      **std::min_element(candidates.begin(), candidates.end(),
                         [](auto* a, auto* b) { return a->error.mean_absolute < b->error.mean_absolute; });
  const auto [safest, worst] = std::minmax_element(
      candidates.begin(), candidates.end(),
      [](auto* a, auto* b) { return a->control.pauses_over_goal < b->control.pauses_over_goal; });
  const std::string goal = human_duration(comparison.pause_goal);
  const ControlResult& control = (*safest)->control;
  std::vector<std::string> answer{
      fmt::format("The most accurate predictor is {}, with a mean error of {}.", nearest.name,
                  human_share(nearest.error.mean_absolute)),
      worst_age_sentence(nearest, comparison.simulated.by_age),
      !comparison.pause_goal.positive() ? "This JVM has no pause goal to miss."
      : (*worst)->control.pauses_over_goal == 0
          ? fmt::format("When each sizes the young generation, none misses the pause goal of {}.", goal)
          : fmt::format("When each sizes the young generation, {} misses the pause goal of {} least often: "
                        "in {} of {} pauses.",
                        (*safest)->name, goal, human_number(control.pauses_over_goal),
                        human_number(control.pauses))};
  if (candidates.size() < comparison.predictors.size()) {
    answer.emplace_back(
        "The oracle does not count as the best, because it looks into the program's future, which no JVM "
        "can. It shows how much a better predictor could gain.");
  }
  std::erase(answer, "");
  return answer;
}

}  // namespace

std::string census_page(const CensusComparison& census) {
  Json simulated{{"name", "Simulated"}, {"points", Json::array()}};
  Json estimated{{"name", "Estimated"}, {"points", Json::array()}};
  Json table{{"title", "By age"},
             {"hint", fmt::format("Means over {}.", counted(census.cycles, "young cycle"))},
             {"columns",
              {figure_json("age", "Age", MetricUnit::count), figure_json("live", "Live", MetricUnit::bytes),
               figure_json("estimated", "Estimated survival", MetricUnit::share),
               figure_json("simulated", "Simulated survival", MetricUnit::share),
               figure_json("promoted", "Cycles that promote it", MetricUnit::share)}},
             {"rows", Json::array()}};
  for (const CensusComparison::Age& age : census.ages) {
    simulated["points"].push_back({age.age, share_json(age.simulated)});
    estimated["points"].push_back({age.age, share_json(age.estimated)});
    table["rows"].push_back(
        {age.age, age.mean_live.count(), age.estimated, age.simulated, age.promoted_share});
  }
  const Json survival{{"by_age", {simulated, estimated}},
                      {"over_time", Json::array()},
                      {"kept", Json::array()},
                      {"ages_in_cycles", true}};
  return render_page(
      {"survival", "Tenuring estimates", census.title},
      {{"answer", census_answer(census)}, {"tables", Json::array({table})}, {"survival", survival}});
}

std::string survival_page(const SurvivalComparison& comparison) {
  Json survival{
      {"kept",
       {kept_curve("Simulated", comparison.simulated_kept), kept_curve("Logged", comparison.logged_kept)}}};
  add_curves(survival, "Simulated", comparison.simulated, comparison.times);
  for (const PredictorResult& predictor : comparison.predictors)
    add_curves(survival, predictor.name, predictor.predicted, comparison.times);
  std::vector<std::string> notes;
  if (const std::size_t stride = stride_for(comparison.times.size()); stride > 1)
    notes.push_back(fmt::format("The charts show one pause in {}. The tables count all.", stride));
  const std::string subtitle =
      fmt::format("{}. The tables cover {}, and the charts over time show the first.", comparison.title,
                  counted(comparison.seeds, "seed"));
  return render_page({"survival", "Survivor predictors", subtitle, notes},
                     {{"answer", survival_answer(comparison)},
                      {"tables", predictor_tables(comparison)},
                      {"survival", survival}});
}

}  // namespace heapcast::html
