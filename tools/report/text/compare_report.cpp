#include "tools/report/text/compare_report.hpp"

#include <fmt/format.h>

#include "models/jvm/flag_words.hpp"
#include "tools/formats/scenario/service_slots.hpp"
#include "tools/report/text/forecast_json.hpp"
#include "tools/report/text/prose.hpp"
#include "tools/report/text/whatif_text.hpp"
#include "tools/support/json_text.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text_table.hpp"

namespace heapcast {

Bytes CompareRow::heap() const {
  return Jvm(forecast.scenario.jvm).size("MaxHeapSize");
}

std::string CompareRow::remark() const {
  if (is_smallest) return "smallest";
  if (forecast.chance(runs_out_of_memory) > 0.5) return "out of memory";
  if (contender.fault == HeapFault::slow) return "slow";
  if (contender.fault == HeapFault::misses_requirement) return "misses --require";
  if (contender.fault == HeapFault::fails) return "too small";
  return contender.is_present ? "now" : "same";
}

std::vector<CompareRow> compare_rows(const CollectorComparison& comparison) {
  std::vector<CompareRow> rows;
  for (const Contender& each : comparison.contenders) {
    rows.push_back({each, each.at_same_heap});
    if (each.at_smallest_heap) rows.push_back({each, *each.at_smallest_heap, true});
  }
  return rows;
}

// Each range stands under its figure, which keeps the table narrow.
std::string compare_text(const CollectorComparison& comparison) {
  TextTable table({Align::left, Align::right});
  std::vector<std::string> heading{"", "Heap"};
  for (const Metric* metric : comparison.metrics) heading.emplace_back(metric->label);
  table.add_row(heading);
  std::string flags;
  for (const CompareRow& row : compare_rows(comparison)) {
    std::vector<std::string> figures{row.is_smallest ? "" : row.contender.title, human_size(row.heap())};
    std::vector<std::string> ranges{"", "(" + row.remark() + ")"};
    for (const Metric* metric : comparison.metrics) {
      add_estimate(row.forecast, *metric, figures);
      ranges.push_back(figures.back());
      figures.pop_back();
    }
    if (!row.is_smallest) table.add_row({});
    table.add_row(figures);
    table.add_row(ranges);
    if (row.is_smallest)
      flags += fmt::format("  {}\n", printable(join_flags(row.forecast.scenario.jvm.flags)));
  }
  const JvmLaunch& launch = comparison.scenario.jvm;
  return fmt::format("The collectors of JDK {} on {}\n{}{}\n{}{}{}{}", launch.jdk, cpus_in_words(launch),
                     paragraphs(comparison.cautions, "Caution: "), paragraphs(comparison.verdicts),
                     table.render(), paragraphs({comparison.serving}),
                     flags.empty() ? "" : "\nThe flags for the smallest heaps:\n" + flags,
                     paragraphs(comparison.scenario.fit.notes, "Note: "));
}

std::string compare_json(const CollectorComparison& comparison) {
  auto collectors = nlohmann::ordered_json::array();
  const auto with_heap = [](const Forecast& forecast) {
    nlohmann::ordered_json json{{"max_heap_bytes", Jvm(forecast.scenario.jvm).size("MaxHeapSize").count()}};
    json.update(forecast_json(forecast));
    return json;
  };
  for (const Contender& each : comparison.contenders) {
    collectors.push_back(
        {{"title", each.title},
         {"present", each.is_present},
         {"serves_at_same_heap", each.fault == HeapFault::none},
         {"is_only_slow", each.fault == HeapFault::slow},
         {"misses_requirement", each.fault == HeapFault::misses_requirement},
         {"same_heap", with_heap(each.at_same_heap)},
         {"smallest_heap", each.at_smallest_heap ? with_heap(*each.at_smallest_heap) : nullptr}});
  }
  return json_text({{"cautions", comparison.cautions},
                    {"verdicts", comparison.verdicts},
                    {"serving", comparison.serving},
                    {"collectors", collectors},
                    {"notes", comparison.scenario.fit.notes}});
}

}  // namespace heapcast
