#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tools/report/html/page_data.hpp"
#include "tools/report/html/pages.hpp"
#include "tools/report/text/judgement_report.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast::html {
namespace {

Json table_of_scores(const std::string& title, const char* first_column, const char* hint) {
  Json table{{"title", title},
             {"hint", hint},
             {"columns", Json::array({{{"label", first_column}}})},
             {"rows", Json::array()}};
  for (const Criterion& criterion : all_criteria())
    table["columns"].push_back({{"label", criterion.label}, {"unit", "share"}});
  table["columns"].push_back({{"label", "Runs in trouble"}, {"unit", "count"}});
  return table;
}

Json row_of_scores(const std::string& label, const RuleScore& score) {
  Json cells = Json::array({label});
  for (const auto& change : score.changes) {
    cells.push_back(change ? Json{{"text", signed_share(change->value)},
                                  {"order", change->value},
                                  {"detail", range_of(*change)}}
                           : Json());
  }
  cells.push_back({{"text", trouble_of(score)}, {"order", score.runs_in_trouble}});
  return cells;
}

Json table_of_baselines(const Judgement& judgement) {
  Json table{{"title", "With HotSpot's own rules"},
             {"hint", "The mean of one run, over all heaps, goals and seeds."},
             {"columns", {{{"label", "Program"}}, {{"label", "JVM"}}}}};
  for (const Criterion& criterion : all_criteria())
    table["columns"].push_back(figure_json(criterion.key, criterion.label, criterion.unit));
  for (const Baseline& baseline : judgement.baselines) {
    Json cells = Json::array({baseline.program, baseline.jvm});
    for (const std::optional<double>& value : baseline.means) cells.push_back(value ? Json(*value) : Json());
    table["rows"].push_back(cells);
  }
  return table;
}

}  // namespace

std::string judgement_page(const Judgement& judgement) {
  Json overall = table_of_scores("All programs together", "Rule", how_to_read_changes);
  Json rules = Json::array();
  for (const JudgedRule& rule : judgement.rules) {
    overall["rows"].push_back(row_of_scores(rule.rule, rule.overall));
    Json table = table_of_scores(rule.rule, "Program", "");
    table["hint"] = verdict_on(rule);
    for (const RuleScore& program : rule.programs)
      table["rows"].push_back(row_of_scores(program.program, program));
    rules.push_back(table);
  }
  const std::string subtitle = fmt::format("{} on {}", counted(std::ssize(judgement.rules), "rule"),
                                           counted(std::ssize(judgement.baselines), "program"));
  return render_page({"judgement", "Heuristics against HotSpot's own", subtitle, judgement.notes},
                     {{"overall", overall}, {"rules", rules}, {"hotspot", table_of_baselines(judgement)}});
}

}  // namespace heapcast::html
