#include <nlohmann/json.hpp>
#include <zlib.h>

#include <algorithm>
#include <new>

#include "tools/formats/regions/frame_thinner.hpp"
#include "tools/formats/regions/region_kinds.hpp"
#include "tools/report/html/page_data.hpp"

namespace heapcast::html {
namespace {

/// Equal neighbours as one record: their number and then their fields, as web/film.js reads them.
void append_runs(const RegionFrame& frame, std::vector<Bytef>& bytes) {
  constexpr std::size_t longest_run = 255;
  const std::vector<RegionSample>& regions = frame.regions;
  for (std::size_t first = 0, end = 0; first < regions.size(); first = end) {
    const RegionSample& region = regions[first];
    while (end < regions.size() && end - first < longest_run && regions[end] == region) ++end;
    bytes.insert(bytes.end(), {static_cast<Bytef>(end - first), static_cast<Bytef>(kind_of(region)),
                               static_cast<Bytef>(region.generation), region.age, region.used, region.live,
                               region.tlab, region.gclab, region.plab, region.shared});
  }
}

std::string packed_cells(const std::vector<RegionFrame>& frames) {
  std::vector<Bytef> runs;
  for (const RegionFrame& frame : frames) append_runs(frame, runs);
  uLongf size = compressBound(runs.size());
  std::vector<Bytef> packed(size);
  if (compress2(packed.data(), &size, runs.data(), runs.size(), Z_BEST_SPEED) != Z_OK) throw std::bad_alloc();
  return {packed.data(), packed.data() + size};
}

std::vector<RegionFrame> thinned_frames(const std::vector<RegionFrame>& frames, std::size_t most) {
  FrameThinner thinner(most);
  for (const RegionFrame& frame : frames) thinner.offer(frame);
  return thinner.frames();
}

}  // namespace

std::size_t most_frames_of(std::size_t regions) {
  return std::clamp<std::size_t>(1'200'000 / std::max<std::size_t>(regions, 1), 2, 1500);
}

Json film_json(const std::vector<RegionFrame>& frames, std::size_t frames_offered, bool generational) {
  const std::size_t regions = frames.empty() ? 0 : frames.front().regions.size();
  if (frames.size() > most_frames_of(regions))
    return film_json(thinned_frames(frames, most_frames_of(regions)), frames_offered, generational);
  const std::string packed = packed_cells(frames);
  if (Bytes(std::ssize(packed)) > mib(2) && frames.size() > 2)
    return film_json(thinned_frames(frames, frames.size() * 3 / 4), frames_offered, generational);

  Json json{{"regions", regions},
            {"region_size", frames.empty() ? 0 : frames.front().region_size.count()},
            {"thinned", frames.size() < frames_offered},
            {"g1", generational},
            {"cells", base64(packed)}};
  for (const RegionKindName& name : region_kind_names()) json["kinds"].push_back(name.key);
  Json& list = json["frames"] = Json::array();
  for (const RegionFrame& frame : frames) {
    list.push_back({seconds_json(frame.time), encode_status(frame.activity)});
    if (!frame.capacities) continue;
    const auto [eden, from, to, old] = *frame.capacities;
    const auto [in_eden, in_from, in_to, in_old] = frame.used_in_spaces;
    Json& spaces = json["spaces"].emplace_back();
    for (const Bytes size : {in_eden, eden, in_from, from, in_to, to, in_old, old})
      spaces.push_back(floor_div(size, kib(1)));
  }
  return json;
}

}  // namespace heapcast::html
