#include <nlohmann/json.hpp>

#include "models/collectors/registry.hpp"
#include "tools/analysis/forecast/whatif.hpp"
#include "tools/report/text/forecast_json.hpp"
#include "tools/report/text/summary_text.hpp"
#include "tools/report/text/whatif_text.hpp"
#include "tools/support/json_text.hpp"

namespace heapcast {
namespace {

nlohmann::ordered_json real_run_json(const Summary& summary) {
  nlohmann::ordered_json json = summary_json(summary);
  json.erase("outcome");  // a log does not show how its run ended
  return json;
}

}  // namespace

std::string whatif_json(const WhatIf& answer) {
  return json_text(
      {{"cautions", answer.all_cautions()},
       {"change", answer.change},
       {"logged", answer.logged ? real_run_json(answer.logged->summary) : nullptr},
       {"reproduced", forecast_json(answer.reproduced)},
       {"changed", forecast_json(answer.changed)},
       {"findings", answer.findings},
       {"notes", answer.reproduced.scenario.fit.notes},
       {"further_run_flags",
        answer.further_run ? nlohmann::ordered_json(answer.further_run->flags) : nullptr},
       {"log_warnings", answer.logged ? answer.logged->log.warnings : std::vector<std::string>()}});
}

std::string validation_json(const Validation& validation) {
  nlohmann::ordered_json within = nlohmann::ordered_json::object();
  for (const Metric* metric : validation.metrics()) {
    if (const std::optional<bool> holds = validation.holds(*metric))
      within[std::string(metric->key)] = *holds;
  }
  return json_text({{"predicted", forecast_json(validation.predicted)},
                    {"real", real_run_json(validation.real.summary)},
                    {"within_range", within},
                    {"cautions", validation.cautions},
                    {"log_warnings", validation.real.log.warnings}});
}

}  // namespace heapcast
