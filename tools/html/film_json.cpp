#include <nlohmann/json.hpp>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "tools/html/page_data.hpp"
#include "tools/regions/frame_thinner.hpp"
#include "tools/regions/region_kinds.hpp"

namespace heapcast::html {
namespace {

/// In the order in which web/film.js reads them.
std::array<std::uint8_t, 9> cell_of(const RegionSample& r) {
  const auto kind = static_cast<std::uint8_t>(kind_of(r));
  return {kind,    static_cast<std::uint8_t>(r.generation), r.age, r.used, r.live, r.tlab, r.gclab, r.plab,
          r.shared};
}

std::string packed_cells(const std::vector<RegionFrame>& frames) {
  std::vector<decltype(cell_of({}))> cells;
  if (!frames.empty()) cells.reserve(frames.size() * frames.front().regions.size());
  for (const RegionFrame& frame : frames) {
    for (const RegionSample& region : frame.regions) cells.push_back(cell_of(region));
  }
  const uLong size = cells.size() * sizeof(cells[0]);
  uLong packed_size = compressBound(size);
  std::string packed(packed_size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(packed.data()), &packed_size,
                reinterpret_cast<const Bytef*>(cells.data()), size, Z_BEST_SPEED) != Z_OK)
    throw std::runtime_error("cannot pack the regions of a report");
  packed.resize(packed_size);
  return packed;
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

Json film_json(const std::vector<RegionFrame>& frames, std::size_t frames_offered, bool g1) {
  const std::size_t regions = frames.empty() ? 0 : frames.front().regions.size();
  if (frames.size() > most_frames_of(regions))
    return film_json(thinned_frames(frames, most_frames_of(regions)), frames_offered, g1);
  const std::string packed = packed_cells(frames);
  if (Bytes(std::ssize(packed)) > mib(2) && frames.size() > 2)
    return film_json(thinned_frames(frames, frames.size() * 3 / 4), frames_offered, g1);

  Json json{{"regions", regions},
            {"region_size", frames.empty() ? 0 : frames.front().region_size.count()},
            {"thinned", frames.size() < frames_offered},
            {"g1", g1},
            {"cells", base64(packed)}};
  for (const RegionKindName& name : region_kind_names()) json["kinds"].push_back(name.key);
  Json& list = json["frames"] = Json::array();
  for (const RegionFrame& frame : frames)
    list.push_back({seconds_json(frame.time), encode_status(frame.activity)});
  return json;
}

}  // namespace heapcast::html
