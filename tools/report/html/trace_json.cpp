#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <set>

#include "tools/report/html/page_data.hpp"

namespace heapcast::html {
namespace {

using Pauses = std::vector<const DetailedPause*>;

/// Each point once. A phase tells its start only when it ends, so entries may be a little out of order.
template <class Item>
auto in_time_order(const Thinner<Item>& series) {
  auto entries = series.entries();
  std::stable_sort(entries.begin(), entries.end(),
                   [](auto& a, auto& b) { return a.place.time < b.place.time; });
  const auto same = [](auto& a, auto& b) { return a.place.time == b.place.time && a.item == b.item; };
  entries.erase(std::unique(entries.begin(), entries.end(), same), entries.end());
  return entries;
}

Json generations_json(const Thinner<GenerationSizes>& generations) {
  Json rows = Json::array();
  for (const auto& [place, sizes] : in_time_order(generations)) {
    rows.push_back({seconds_json(place.time), sizes.eden.count(), sizes.survivor.count(), sizes.old.count(),
                    sizes.humongous.count()});
  }
  return rows;
}

Json lanes_json(const Thinner<Duration>& spans) {
  Json lanes = Json::array();
  for (int lane = 0; lane <= static_cast<int>(PhaseLane::stall); ++lane)
    lanes.push_back({{"name", label_of(static_cast<PhaseLane>(lane))}, {"spans", Json::array()}});
  for (const auto& [place, length] : spans.entries())
    lanes[place.lane]["spans"].push_back({seconds_json(place.time - length), seconds_json(place.time)});
  return lanes;
}

/// Those that take a microsecond or more, as means over `pauses`.
Json steps_json(const PauseSteps& steps, std::int64_t pauses = 1) {
  Json json = Json::object();
  for (std::size_t step = 0; step < pause_step_count; ++step) {
    if (const Duration time = steps.times.at(step); time / pauses >= microseconds(1))
      json[name_of(static_cast<PauseStep>(step))] = ms_json(time / pauses);
  }
  return json;
}

Json usual_pauses_json(const PauseTrace& trace) {
  Json usual = Json::object();
  for (int i = 0; i < pause_kind_count; ++i) {
    const auto kind = static_cast<PauseKind>(i);
    const PauseSums& sums = trace.sums_of(kind);
    if (sums.pauses == 0) continue;
    const auto count = static_cast<double>(sums.pauses);
    const auto mean = [&](double sum) { return std::llround(sum / count); };
    usual[name_of(kind)] = {{"count", sums.pauses},
                            {"ms", ms_json(sums.length / sums.pauses)},
                            {"steps", steps_json(sums.steps, std::max<std::int64_t>(sums.with_steps, 1))},
                            {"copied", mean(sums.copied)},
                            {"promoted", mean(sums.promoted)},
                            {"used", {mean(sums.used_before), mean(sums.used_after)}},
                            {"eden", mean(sums.eden)},
                            {"threads", sums.workers / count}};
  }
  return usual;
}

Json pause_json(const PauseRecord& pause) {
  Json json{{"id", pause.id},
            {"kind", name_of(pause.kind)},
            {"cause", pause.cause},
            {"start", seconds_json(pause.start)},
            {"ms", ms_json(pause.duration)}};
  if (pause.evacuation_failed) json["evacuation_failed"] = true;
  if (pause.upgraded_to_full) json["upgraded"] = true;
  if (pause.heap) json["used"] = {pause.heap->used.before.count(), pause.heap->used.after.count()};
  if (pause.spaces) json["eden"] = pause.spaces->eden.before.count();
  if (pause.workers > 0) json["threads"] = pause.workers;
  if (const auto& insight = pause.insight) {
    json["copied"] = insight->copied.count();
    json["promoted"] = insight->promoted.count();
    json["reason"] = insight->reason;
    if (insight->predicted) json["predicted_ms"] = ms_json(*insight->predicted);
  }
  return json;
}

/// Where there is no room for the workers of every pause, the longest pauses keep theirs.
Duration shortest_with_workers(Pauses pauses) {
  std::sort(pauses.begin(), pauses.end(),
            [](auto* a, auto* b) { return a->record.duration > b->record.duration; });
  std::size_t rows = 0;
  for (const DetailedPause* pause : pauses) {
    rows += pause->workers.size();
    if (rows > 50'000) return pause->record.duration + Duration(1);
  }
  return {};
}

Json pauses_json(const Pauses& pauses) {
  const Duration shortest = shortest_with_workers(pauses);
  Json list = Json::array();
  for (const DetailedPause* pause : pauses) {
    Json& json = list.emplace_back(pause_json(pause->record));
    if (pause->steps.total().positive()) json["steps"] = steps_json(pause->steps);
    if (pause->record.duration < shortest) continue;
    for (const WorkerRecord& worker : pause->workers) {
      json["workers"].push_back({ms_json(worker.start), ms_json(worker.copying), ms_json(worker.stealing),
                                 ms_json(worker.termination)});
    }
  }
  return list;
}

Json other_full_gcs_json(const Thinner<Duration>& full_gcs, const Pauses& detailed) {
  std::set<std::pair<Duration, Duration>> known;
  for (const DetailedPause* pause : detailed) known.emplace(pause->record.start, pause->record.duration);
  Json list = Json::array();
  for (const auto& [place, length] : full_gcs.entries()) {
    if (!known.contains({place.time, length})) list.push_back({seconds_json(place.time), ms_json(length)});
  }
  return list;
}

void add_distribution(Json& json, const PauseDistribution& distribution) {
  json["pause_count"] = distribution.count();
  Json& percentiles = json["percentiles"] = Json::array();
  for (const auto& [share, length] : distribution.steps()) percentiles.push_back({share, ms_json(length)});
  Json& kinds = json["kinds"] = Json::array();
  for (int i = 0; i < pause_kind_count; ++i) {
    const auto kind = static_cast<PauseKind>(i);
    const auto& [count, total, longest] = distribution.of_kind(kind);
    if (count > 0) kinds.push_back({name_of(kind), count, ms_json(total), ms_json(longest)});
  }
}

Json utilisation_json(const MutatorUtilisation* utilisation, Duration elapsed) {
  Json points = Json::array();
  if (utilisation == nullptr) return points;
  for (const auto& [window, share] : utilisation->curve(elapsed))
    points.push_back({ms_json(window), share_json(share)});
  return points;
}

}  // namespace

Json sizes_json(const Thinner<Bytes>& sizes) {
  Json points = Json::array();
  for (const auto& [place, size] : in_time_order(sizes))
    points.push_back({seconds_json(place.time), size.count()});
  return points;
}

Json trace_json(const RunTrace& trace, Duration start, Duration end) {
  const Pauses detailed = trace.pauses.detailed();
  const bool thinned = trace.heap.used().interval().positive() ||
                       trace.phases.spans().interval().positive() ||
                       std::ssize(detailed) < trace.pauses.distribution().count();
  Json json{{"start", seconds_json(start)}, {"end", seconds_json(end)}, {"thinned", thinned}};
  json["used"] = sizes_json(trace.heap.used());
  json["committed"] = sizes_json(trace.heap.committed());
  json["live"] = sizes_json(trace.heap.live());
  json["marking_threshold"] = sizes_json(trace.heap.marking_threshold());
  json["generations"] = generations_json(trace.heap.generations());
  json["lanes"] = lanes_json(trace.phases.spans());
  json["pauses"] = pauses_json(detailed);
  json["usual"] = usual_pauses_json(trace.pauses);
  json["other_full_gcs"] = other_full_gcs_json(trace.pauses.full_gcs(), detailed);
  json["all_full_gcs"] = !trace.pauses.full_gcs().interval().positive();
  json["utilisation"] = utilisation_json(&trace.pauses.utilisation(), end - start);
  json["utilisation_with_stalls"] = utilisation_json(trace.pauses.utilisation_with_stalls(), end - start);
  add_distribution(json, trace.pauses.distribution());
  return json;
}

}  // namespace heapcast::html
