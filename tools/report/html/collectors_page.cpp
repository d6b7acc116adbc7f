#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "models/jvm/flag_words.hpp"
#include "tools/formats/scenario/service_slots.hpp"
#include "tools/report/html/page_data.hpp"
#include "tools/report/html/pages.hpp"
#include "tools/report/text/compare_report.hpp"
#include "tools/report/text/whatif_text.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast::html {
namespace {

Json collectors_table(const CollectorComparison& comparison) {
  Json table{{"title", "Side by side"},
             {"hint", comparison.serving + " A range is meant to hold the real figure four times in five."},
             {"columns", {{{"label", "Collector"}}, figure_json("heap", "Heap", MetricUnit::bytes)}}};
  for (const Metric* metric : comparison.metrics)
    table["columns"].push_back(figure_json(metric->key, metric->label, metric->unit));
  for (const CompareRow& row : compare_rows(comparison)) {
    Json cells{row.contender.title,
               {{"text", human_size(row.heap())}, {"order", row.heap().count()}, {"detail", row.remark()}}};
    for (const Metric* metric : comparison.metrics) {
      std::vector<std::string> texts;
      add_estimate(row.forecast, *metric, texts);
      const std::optional<Estimate> estimate = row.forecast.estimate(*metric);
      cells.push_back(estimate ? Json{{"text", texts[0]}, {"order", estimate->value}, {"detail", texts[1]}}
                               : Json());
    }
    table["rows"].push_back(cells);
  }
  return table;
}

}  // namespace

std::string collectors_page(const CollectorComparison& comparison) {
  const Scenario& scenario = comparison.scenario;
  const bool unsafe = !scenario.fit.leak_evidence.empty() || !scenario.fit.misfit.empty();
  std::vector<std::string> answer = comparison.verdicts;
  auto place = unsafe ? answer.begin() : answer.end();
  for (const std::string& caution : comparison.cautions)
    place = answer.insert(place, "Caution: " + caution) + 1;
  Json flags = Json::array();
  for (const CompareRow& row : compare_rows(comparison)) {
    if (row.is_smallest)
      flags.push_back(Json::array({row.contender.title, join_flags(row.forecast.scenario.jvm.flags)}));
  }
  return render_page(
      {"collectors", fmt::format("The collectors of JDK {}", scenario.jvm.jdk),
       fmt::format("For {}, on {}", scenario.name.empty() ? "a GC log" : file_name_of(scenario.name),
                   cpus_in_words(scenario.jvm)),
       scenario.fit.notes},
      {{"answer", answer},
       {"severity", unsafe ? "trouble" : "note"},
       {"table", collectors_table(comparison)},
       {"flags", flags}});
}

}  // namespace heapcast::html
