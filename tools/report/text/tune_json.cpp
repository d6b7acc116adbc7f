#include <nlohmann/json.hpp>

#include <array>

#include "tools/analysis/tune/tune.hpp"
#include "tools/report/text/summary_text.hpp"
#include "tools/report/text/tune_text.hpp"
#include "tools/support/json_text.hpp"

namespace heapcast {
namespace {

nlohmann::ordered_json tune_forecast_json(const TuneForecast& forecast) {
  nlohmann::ordered_json json;
  json["runs"] = forecast.runs;
  json["runs_meeting_goal"] = forecast.met;
  json["runs_out_of_memory"] = forecast.out_of_memory;
  for (FigureId id = 0; id < forecast.figures.size(); ++id) {
    const Figure& figure = all_figures()[id];
    auto& range = json[figure.key];
    if (!forecast.figures[id]) continue;
    range["median"] = json_value(figure.unit, forecast.figures[id]->median);
    range["low"] = json_value(figure.unit, forecast.figures[id]->low);
    range["high"] = json_value(figure.unit, forecast.figures[id]->high);
  }
  return json;
}

}  // namespace

std::string tune_json(const TuneRequest& request, const TuneResult& result) {
  constexpr std::array verdicts{"keep", "change", "unmet", "withheld"};
  nlohmann::ordered_json json;
  json["cautions"] = result.cautions;
  json["scenario"] = request.scenario.name;
  json["minimize"] = all_figures()[request.goal.minimize].key;
  json["require"] = nlohmann::ordered_json::array();
  for (const Requirement& requirement : request.goal.requirements)
    json["require"].push_back(requirement.text);
  json["margin_share"] = request.margin;
  json["verdict"] = verdicts.at(static_cast<std::size_t>(result.verdict));
  json["flags"] = result.flags;
  json["added"] = result.added;
  json["removed"] = result.removed;
  json["present"] = tune_forecast_json(result.present);
  json["advised"] = tune_forecast_json(result.advised);
  json["advised_with_margin"] = tune_forecast_json(result.advised_with_margin);
  json["notes"] = result.notes;
  json["assumptions"] = request.scenario.fit.notes;
  json["simulations"] = result.simulations;
  json["cut_short"] = result.cut_short;
  return json_text(json);
}

}  // namespace heapcast
