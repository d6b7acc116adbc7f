#include "tools/report/html/page_data.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_words.hpp"

namespace heapcast::html {

double seconds_json(Duration time) {
  return std::round(time.real() / 1e3) / 1e6;
}

double ms_json(Duration time) {
  return std::round(time.real() / 1e3) / 1e3;
}

double share_json(double share) {
  return std::round(share * 1e5) / 1e5;
}

std::string file_name_of(std::string_view path) {
  return std::string(path.substr(path.rfind('/') + 1));
}

Json pause_names_json(CollectorKind collector) {
  constexpr std::string_view prefix = "Pause ";
  const auto& events = model_of(collector).events.pauses;
  Json names = Json::object();
  for (const PauseEvent& event : events) {
    const bool in_cycle = event.kind == PauseKind::init_mark || event.kind == PauseKind::final_mark ||
                          event.kind == PauseKind::other;
    if (in_cycle && event.name.starts_with(prefix) &&
        std::ranges::count(events, event.kind, &PauseEvent::kind) == 1)
      names[name_of(event.kind)] = event.name.substr(prefix.size());
  }
  return names;
}

Json figure_json(std::string_view key, std::string_view label, MetricUnit unit) {
  constexpr std::array units{"count", "ms", "s", "bytes", "bytes_per_s", "share"};
  return {{"key", key}, {"label", label}, {"unit", units.at(static_cast<std::size_t>(unit))}};
}

Json findings_json(const std::vector<Finding>& findings) {
  constexpr std::array severities{"trouble", "warning", "note"};
  Json list = Json::array();
  for (const Finding& finding : findings) {
    list.push_back({{"severity", severities.at(static_cast<std::size_t>(finding.severity))},
                    {"title", finding.title},
                    {"evidence", finding.evidence},
                    {"flags", join_flags(finding.flags)},
                    {"effect", finding.effect},
                    {"time", finding.time ? Json(seconds_json(*finding.time)) : Json()}});
  }
  return list;
}

Json flame_json(const FlameTree& tree) {
  Json list = Json::array();
  for (const FlameTree::Frame& frame : tree.frames(4000)) {
    Json& row = list.emplace_back(Json::array({frame.depth, frame.name}));
    for (const double total : frame.totals) row.push_back(std::llround(total));
  }
  return list;
}

}  // namespace heapcast::html
