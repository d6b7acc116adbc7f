#include "tools/report/text/diagnosis_report.hpp"

#include <fmt/format.h>

#include "models/jvm/flag_words.hpp"
#include "tools/report/text/forecast_json.hpp"
#include "tools/report/text/prose.hpp"
#include "tools/report/text/summary_text.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast {
namespace {

std::string indented(const std::string& sentences) {
  return "   " + join(split(wrap(printable(sentences), prose_width - 3), '\n'), "\n   ") + "\n";
}

std::string_view name_of(html::Severity severity) {
  constexpr std::array<std::string_view, 3> names{"trouble", "warning", "note"};
  return names.at(static_cast<std::size_t>(severity));
}

/// On the log's clock.
std::optional<Estimate> as_uptime(const std::optional<Estimate>& after_log, const GcLog& log) {
  if (!after_log) return std::nullopt;
  const double end = to_seconds(log.end);
  return Estimate{end + after_log->value, end + after_log->low, end + after_log->high};
}

}  // namespace

std::string findings_text(const std::vector<html::Finding>& findings) {
  std::string text;
  int number = 0;
  for (const html::Finding& finding : findings) {
    text += fmt::format("\n{}. {} ({})\n{}", ++number, finding.title, name_of(finding.severity),
                        indented(finding.evidence));
    if (!finding.flags.empty()) text += fmt::format("   Try: {}\n", join_flags(finding.flags));
    if (!finding.effect.empty()) text += indented(finding.effect);
  }
  return text;
}

std::string diagnosis_text(const LogDiagnosis& diagnosis) {
  const Summary& summary = diagnosis.summary;
  if (summary.collections == 0) return "";
  std::vector<std::string> sentences{diagnosis.live.in_words()};
  if (summary.promoted && summary.elapsed.positive()) {
    sentences.push_back(fmt::format("Young pauses promoted {}, or {}.", human_size(*summary.promoted),
                                    human_rate(*summary.promoted / summary.elapsed)));
  }
  if (diagnosis.findings.empty()) sentences.emplace_back("The log shows no sign of trouble.");
  return paragraphs(sentences) + findings_text(diagnosis.findings);
}

nlohmann::ordered_json diagnosis_json(const GcLog& log, const LogDiagnosis& diagnosis) {
  using Json = nlohmann::ordered_json;
  constexpr std::array trends{"unseen", "unsure", "steady", "levelled", "leak"};
  const LiveTrend& live = diagnosis.live;
  const LeakOutlook outlook = diagnosis.outlook.value_or(LeakOutlook());
  const Json figures = summary_json(diagnosis.summary);
  Json json{{"promoted_bytes", figures["promoted_bytes"]},
            {"promotion_rate_bytes_per_s", figures["promotion_rate_bytes_per_s"]},
            {"pause_goal_ms", figures["pause_goal_ms"]},
            {"pauses_over_goal", figures["pauses_over_goal"]},
            {"live_set_bytes", live.readings.empty() ? Json() : Json(live.latest.count())},
            {"live_set_at_most_bytes", live.most.count()},
            {"live_set_trend", trends.at(static_cast<std::size_t>(live.kind))},
            {"leak_bytes_per_s", live.leaks() ? Json(std::llround(live.rate.per_second)) : Json()},
            {"next_full_gc_at_s", estimate_json(MetricUnit::seconds, as_uptime(outlook.full_gc, log))},
            {"out_of_memory_at_s", estimate_json(MetricUnit::seconds, as_uptime(outlook.out_of_memory, log))},
            {"safepoint_total_ms", log.safepoints.count > 0 ? Json(to_ms(log.safepoints.total)) : Json()},
            {"diagnosis", Json::array()}};
  for (const html::Finding& finding : diagnosis.findings) {
    json["diagnosis"].push_back({{"id", finding.id},
                                 {"severity", name_of(finding.severity)},
                                 {"text", fmt::format("{}. {}", finding.title, finding.evidence)},
                                 {"flags", finding.flags},
                                 {"effect", finding.effect}});
  }
  return json;
}

}  // namespace heapcast
