#include "tools/report/text/summary_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tools/analysis/summary/metrics.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"
#include "tools/support/text_table.hpp"

namespace heapcast {
namespace {

/// A metric in a line of the summary. `pattern` holds {} for its value.
struct SummaryPhrase {
  std::string_view key;
  std::string_view pattern;
  bool even_if_zero = true;
};

std::string summary_phrases(const Summary& summary, std::initializer_list<SummaryPhrase> phrases) {
  std::vector<std::string> parts;
  for (const SummaryPhrase& phrase : phrases) {
    const Metric& metric = find_metric(phrase.key);
    const auto value = metric.value(summary);
    if (!value || (*value == 0 && !phrase.even_if_zero)) continue;
    parts.push_back(fmt::format(fmt::runtime(phrase.pattern), human_value(metric.unit, value)));
  }
  return join(parts, ", ");
}

std::string pauses_by_kind_text(const Summary& summary) {
  std::vector<std::string> parts;
  for (int i = 0; i < pause_kind_count; ++i) {
    const auto kind = static_cast<PauseKind>(i);
    std::string name(name_of(kind));
    std::replace(name.begin(), name.end(), '_', ' ');
    if (summary.count(kind) > 0) parts.push_back(human_count(summary.count(kind)) + " " + name);
  }
  return parts.empty() ? "none" : join(parts, ", ");
}

std::string full_gcs_text(const Summary& summary) {
  const std::int64_t asked = summary.full_gcs - summary.forced_full_gcs;
  if (summary.full_gcs == 0) return "none";
  return human_count(summary.full_gcs) + (asked > 0 ? fmt::format(" ({} by System.gc())", asked) : "");
}

}  // namespace

void add_summary_rows(TextTable& table, const Summary& summary) {
  const auto line = [&](const char* label, std::initializer_list<SummaryPhrase> phrases) {
    const std::string text = summary_phrases(summary, phrases);
    if (!text.empty()) table.add_row({label, text});
  };
  line("Collections", {{"collections", "{}"}, {"cycles", "concurrent cycles: {}", false}});
  table.add_row({"Pauses", pauses_by_kind_text(summary)});
  table.add_row({"Full GCs", full_gcs_text(summary)});
  line("Degenerated GCs",
       {{"degenerated_gcs", "{}", false}, {"upgraded_gcs", "{} ending as a Full GC", false}});
  line("Evacuation failures", {{"evacuation_failures", "{}", false}});
  line("Allocation stalls", {{"stall_total", "{}", false}});
  if (summary.pauses > 0) {
    line("Pause total", {{"pause_total", "{}"}, {"pause_share", "{} of the time"}});
    line(
        "Pause length",
        {{"pause_p50", "p50 {}"}, {"pause_p90", "p90 {}"}, {"pause_p99", "p99 {}"}, {"pause_max", "max {}"}});
    line("Pause goal", {{"pause_goal", "{}"}, {"pauses_over_goal", "pauses over it: {}"}});
  }
  line("Survival prediction", {{"survival_error_share", "off by {} of the surviving bytes"}});
  line("GC CPU", {{"pause_cpu", "{} in pauses"},
                  {"concurrent_cpu", "{} concurrent"},
                  {"gc_cpu_share", "{} of all CPUs"}});
  line("Allocation", {{"allocated", "{}"}, {"allocation_rate", "{}"}});
  line("Promotion", {{"promoted", "{}"}, {"promotion_rate", "{}"}});
  line("Heap", {{"heap_after_gc", "{} after GC on average"},
                {"peak_used", "peak {} used"},
                {"peak_committed", "peak {} committed"}});
  if (const auto& parts = summary.resident) {
    table.add_row({"Resident memory", fmt::format("peak {}: heap {}, collector {}, metaspace {}, other {}",
                                                  human_size(parts->total()), human_size(parts->heap),
                                                  human_size(parts->collector), human_size(parts->metaspace),
                                                  human_size(parts->other))});
  }
  line("CPU quota", {{"throttled", "throttled for {}"}});
  line("Request latency", {{"latency_p50", "p50 {}"},
                           {"latency_p99", "p99 {}"},
                           {"latency_p999", "p99.9 {}"},
                           {"request_load_share", "at {} of capacity"}});
}

std::string summary_text(const Summary& summary) {
  TextTable table({Align::left});
  const bool completed = summary.outcome == Outcome::completed;
  const char* failure = summary.out_of_metaspace ? "OutOfMemoryError (Metaspace, not the heap) after "
                                                 : "OutOfMemoryError after ";
  table.add_row({"Outcome", (completed ? "completed in " : failure) + human_duration(summary.elapsed)});
  add_summary_rows(table, summary);
  return table.render();
}

}  // namespace heapcast
