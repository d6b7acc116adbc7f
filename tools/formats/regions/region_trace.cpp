#include "tools/formats/regions/region_trace.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "sim/core/input_error.hpp"
#include "tools/formats/regions/frame_thinner.hpp"
#include "tools/formats/regions/region_log_reader.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast {
namespace {

std::pair<bool, Bytes> interest_of(const FrameTotals& totals) {
  return {totals.collection_set_used.positive(), totals.used};
}

nlohmann::ordered_json frame_totals_json(const FrameTotals& totals) {
  nlohmann::ordered_json json{{"time_s", to_seconds(totals.time)},
                              {"status", encode_status(totals.activity)},
                              {"phase", describe_activity(totals.activity)},
                              {"committed_bytes", totals.committed.count()},
                              {"used_bytes", totals.used.count()},
                              {"old_used_bytes", totals.old_used.count()},
                              {"live_bytes", totals.live.count()},
                              {"collection_set_used_bytes", totals.collection_set_used.count()},
                              {"collection_set_live_bytes", totals.collection_set_live.count()}};
  for (std::size_t kind = 0; kind < region_kind_count; ++kind)
    json["regions"][std::string(region_kind_names()[kind].key)] = totals.regions.at(kind);
  return json;
}

nlohmann::ordered_json region_sample_json(const RegionSample& region) {
  constexpr std::array generations{"none", "young", "old"};
  return {{"kind", region_kind_names()[static_cast<std::size_t>(kind_of(region))].key},
          {"generation", generations.at(static_cast<std::size_t>(region.generation))},
          {"age", region.age},
          {"used_percent", region.used},
          {"live_percent", region.live},
          {"tlab_percent", region.tlab},
          {"gclab_percent", region.gclab},
          {"plab_percent", region.plab},
          {"shared_percent", region.shared}};
}

/// One item a line, and never the whole list as a tree in memory.
template <class Item, class ToJson>
void append_json_lines(std::string& text, std::string_view key, const std::vector<Item>& items,
                       ToJson to_json) {
  text += fmt::format(",\n  \"{}\": [", key);
  for (const Item& item : items)
    text += (&item == items.data() ? "\n    " : ",\n    ") + to_json(item).dump();
  text += "\n  ]";
}

}  // namespace

RegionTrace read_region_trace(const std::string& path, const TraceChoice& choice) {
  RegionTrace trace;
  std::optional<FrameThinner> thinner;
  std::pair<bool, Bytes> best;
  Duration last;
  trace.warnings = read_region_log(path, [&](const RegionFrame& frame) {
    last = frame.time;
    if (frame.time < choice.from || frame.time > choice.to) return;
    constexpr std::size_t most_samples = 4'000'000;
    if (!thinner)
      thinner.emplace(
          std::max<std::size_t>(most_samples / std::max<std::size_t>(frame.regions.size(), 1000), 20));
    thinner->offer(frame);
    const auto interest = interest_of(trace.totals.emplace_back(totals_of(frame)));
    if (trace.totals.size() == 1 || (choice.at ? frame.time <= *choice.at : interest > best)) {
      trace.chosen = frame;
      best = interest;
    }
  });
  if (!thinner) {
    throw InputError(fmt::format("{}: no snapshot lies between --from and --to; the last is at {}", path,
                                 human_duration(last)));
  }
  trace.frames = thinner->frames();
  return trace;
}

std::string region_trace_json(const RegionTrace& trace) {
  Bytes peak_used;
  for (const FrameTotals& totals : trace.totals) peak_used = std::max(peak_used, totals.used);
  const nlohmann::ordered_json head{{"snapshots", trace.totals.size()},
                                    {"regions", trace.chosen.regions.size()},
                                    {"region_size_bytes", trace.chosen.region_size.count()},
                                    {"start_s", to_seconds(trace.totals.front().time)},
                                    {"end_s", to_seconds(trace.totals.back().time)},
                                    {"peak_used_bytes", peak_used.count()},
                                    {"warnings", trace.warnings},
                                    {"chosen_time_s", to_seconds(trace.chosen.time)}};
  std::string text = head.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
  text.erase(text.rfind('\n'));
  append_json_lines(text, "frames", trace.totals, frame_totals_json);
  append_json_lines(text, "chosen_regions", trace.chosen.regions, region_sample_json);
  return text += "\n}\n";
}

}  // namespace heapcast
