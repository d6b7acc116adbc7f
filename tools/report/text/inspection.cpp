#include "tools/report/text/inspection.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <utility>

#include "models/collectors/registry.hpp"
#include "tools/analysis/summary/log_summary.hpp"
#include "tools/analysis/summary/metrics.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/report/text/summary_text.hpp"
#include "tools/support/json_text.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"
#include "tools/support/text_table.hpp"

namespace heapcast {
namespace inspection {
namespace {

using Json = nlohmann::ordered_json;

/// The pauses of one kind and cause.
struct PauseGroup {
  std::int64_t count = 0;
  Duration total;
  Duration longest;
};

auto pauses_by_cause(const GcLog& log) {
  std::map<std::pair<PauseKind, std::string_view>, PauseGroup> groups;
  for (const PauseRecord& pause : log.pauses) {
    PauseGroup& group = groups[{pause.kind, pause.cause}];
    ++group.count;
    group.total += pause.duration;
    group.longest = std::max(group.longest, pause.duration);
  }
  return groups;
}

LogExtras extras_of(const GcLog& log) {
  LogExtras extras;
  for (const CollectorTools* tools : all_collector_tools()) tools->log.add_extras(log, extras);
  return extras;
}

/// What the log shows beyond plain -Xlog:gc.
std::vector<std::string> details_of(const GcLog& log) {
  std::vector<std::string> details;
  const auto add_if_any = [&](const char* name, auto part) {
    const auto shows = [&](const PauseRecord& pause) { return (pause.*part).has_value(); };
    if (std::any_of(log.pauses.begin(), log.pauses.end(), shows)) details.emplace_back(name);
  };
  add_if_any("region counts", &PauseRecord::regions);
  add_if_any("sizes of the generations", &PauseRecord::capacities);
  add_if_any("age tables", &PauseRecord::ages);
  add_if_any("phase times", &PauseRecord::times);
  add_if_any("metaspace", &PauseRecord::metaspace);
  add_if_any("CPU times", &PauseRecord::cpu);
  for (std::string& detail : extras_of(log).details) details.push_back(std::move(detail));
  return details;
}

std::string jvm_text(const GcLog& log) {
  const LogHeader& header = log.header;
  std::string text(model_of(log.collector).title);
  if (header.jdk) {
    text += fmt::format(" on JDK {}", *header.jdk);
  } else if (header.jdk_at_most) {
    text += fmt::format(" on JDK {} or older", *header.jdk_at_most);
  }
  for (const LogExtras::Setting& setting : extras_of(log).settings) {
    if (setting.value) text += fmt::format(", {} {}", *setting.value, setting.noun);
  }
  return header.simulated ? text + ", simulated" : text;
}

std::string span_text(const GcLog& log) {
  if (log.clock == LogClock::none) return "unknown";
  const std::string length = human_duration(log.elapsed());
  if (log.from_jvm_start) return length + ", from the start of the JVM";
  if (log.clock == LogClock::wall) return length + ", from the middle of a run";
  return fmt::format("{}, from an uptime of {}", length, human_duration(log.program_start));
}

/// Joins the parts that the log shows.
class Phrases {
 public:
  Phrases& add(std::optional<int> count, std::string_view what) {
    if (count) parts_.push_back(fmt::format("{} {}", *count, what));
    return *this;
  }
  Phrases& add(std::optional<Bytes> size, std::string_view what) {
    if (size) parts_.push_back(fmt::format("{} {}", human_size(*size), what));
    return *this;
  }
  void write_row(TextTable& table, const char* label) const {
    if (!parts_.empty()) table.add_row({label, join(parts_, ", ")});
  }

 private:
  std::vector<std::string> parts_;
};

std::string overview_text(const GcLog& log) {
  const LogHeader& header = log.header;
  TextTable table({Align::left});
  table.add_row({"JVM", jvm_text(log)});
  Phrases()
      .add(header.cpus, header.cpus == 1 ? "CPU" : "CPUs")
      .add(header.memory, "of memory")
      .write_row(table, "Machine");
  Phrases()
      .add(header.initial_heap, "initial")
      .add(header.max_heap, "maximum")
      .add(header.region_size, "a region")
      .write_row(table, "Heap size");
  Phrases()
      .add(header.parallel_workers, "parallel")
      .add(header.concurrent_workers, "concurrent")
      .write_row(table, "Workers");
  if (log.is_recording && !header.flags.empty()) table.add_row({"Flags", join(header.flags, " ")});
  table.add_row({"Time covered", span_text(log)});
  const std::vector<std::string> details = details_of(log);
  table.add_row({"Detail", details.empty() ? "times and sizes only; -Xlog:gc*,gc+age=trace shows more"
                                           : join(details, ", ")});
  if (log.unknown_lines.count > 0)
    table.add_row({"Lines not understood", human_count(log.unknown_lines.count)});
  table.add_row({});
  add_summary_rows(table, summarize_log(log));
  return table.render();
}

std::string causes_text(const GcLog& log) {
  TextTable table({Align::left, Align::left, Align::right});
  table.add_row({"Pause", "Cause", "Count", "Total", "Longest"});
  for (const auto& [key, group] : pauses_by_cause(log)) {
    std::string kind(name_of(key.first));
    std::replace(kind.begin(), kind.end(), '_', ' ');
    table.add_row({kind, std::string(key.second), human_count(group.count), human_duration(group.total),
                   human_duration(group.longest)});
  }
  return table.render();
}

std::string runs_text(const std::vector<GcLog>& runs, std::size_t shown) {
  TextTable table({Align::left, Align::left, Align::right, Align::right, Align::right, Align::left});
  table.add_row({"Run", "JVM", "Length", "Pauses", "Pause total", "Begins in"});
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Summary summary = summarize_log(runs[i]);
    table.add_row({fmt::format("{}{}", i + 1, i == shown ? " (above)" : ""), jvm_text(runs[i]),
                   human_duration(summary.elapsed), human_count(summary.pauses),
                   human_duration(summary.pause_total), runs[i].files.empty() ? "" : runs[i].files.front()});
  }
  return table.render();
}

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}
Json or_null(const std::optional<Bytes>& size) {
  return size ? Json(size->count()) : Json();
}
Json in_ms(Duration time) {
  return json_value(MetricUnit::milliseconds, to_ms(time));
}

Json header_json(const GcLog& log) {
  const LogHeader& header = log.header;
  Json json;
  json["collector"] = model_of(log.collector).name;
  json["jdk"] = or_null(header.jdk);
  json["simulated"] = header.simulated;
  json["cpus"] = or_null(header.cpus);
  json["memory_bytes"] = or_null(header.memory);
  json["initial_heap_bytes"] = or_null(header.initial_heap);
  json["max_heap_bytes"] = or_null(header.max_heap);
  json["region_size_bytes"] = or_null(header.region_size);
  json["parallel_workers"] = or_null(header.parallel_workers);
  json["concurrent_workers"] = or_null(header.concurrent_workers);
  for (const LogExtras::Setting& setting : extras_of(log).settings)
    json[std::string(setting.key)] = or_null(setting.value);
  json["from_jvm_start"] = log.from_jvm_start;
  json["files"] = log.files;
  return json;
}

Json run_json(const GcLog& log) {
  Json json = header_json(log);
  json.update(summary_json(summarize_log(log)));
  json.erase("outcome");
  if (log.clock == LogClock::none) json["elapsed_s"] = nullptr;
  json["details"] = details_of(log);
  Json& causes = json["pauses_by_cause"] = Json::array();
  for (const auto& [key, group] : pauses_by_cause(log)) {
    causes.push_back({{"kind", name_of(key.first)},
                      {"cause", key.second},
                      {"pauses", group.count},
                      {"pause_total_ms", in_ms(group.total)},
                      {"pause_max_ms", in_ms(group.longest)}});
  }
  json["unknown_lines"] = log.unknown_lines.count;
  json["warnings"] = log.warnings;
  return json;
}

Json briefs_of(const std::vector<Json>& runs) {
  Json list = Json::array();
  for (const Json& whole : runs) {
    Json& brief = list.emplace_back();
    for (const char* key :
         {"collector", "jdk", "files", "elapsed_s", "pauses", "pause_total_ms", "pause_max_ms", "full_gcs"})
      brief[key] = whole.at(key);
  }
  return list;
}

}  // namespace
}  // namespace inspection

std::string inspection_text(const std::vector<GcLog>& runs, std::size_t shown) {
  const GcLog& log = runs.at(shown);
  std::string text = inspection::overview_text(log);
  if (!log.pauses.empty()) text += "\n" + inspection::causes_text(log);
  if (runs.size() > 1) text += "\n" + inspection::runs_text(runs, shown);
  return printable(text);
}

std::string inspection_json(const std::vector<GcLog>& runs, std::size_t shown) {
  std::vector<nlohmann::ordered_json> all(runs.size());
  std::ranges::transform(runs, all.begin(), inspection::run_json);
  nlohmann::ordered_json json = all.at(shown);
  json["run"] = shown + 1;
  json["runs"] = inspection::briefs_of(all);
  return json_text(json);
}

}  // namespace heapcast
