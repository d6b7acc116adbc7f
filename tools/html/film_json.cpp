#include <nlohmann/json.hpp>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <new>

#include "tools/html/page_data.hpp"
#include "tools/regions/frame_thinner.hpp"
#include "tools/regions/region_kinds.hpp"

namespace heapcast::html {
namespace {

/// One field of every region, then the next, in the order in which web/film.js reads them. Neighbours are
/// mostly alike, so this makes long runs.
void lay_out_fields(const RegionFrame& frame, std::vector<Bytef>& bytes) {
  using S = RegionSample;
  constexpr std::array levels{&S::age, &S::used, &S::live, &S::tlab, &S::gclab, &S::plab, &S::shared};
  bytes.resize((2 + levels.size()) * frame.regions.size());
  Bytef* out = bytes.data();
  for (const S& region : frame.regions) *out++ = static_cast<Bytef>(kind_of(region));
  for (const S& region : frame.regions) *out++ = static_cast<Bytef>(region.generation);
  for (const auto level : levels) {
    for (const S& region : frame.regions) *out++ = region.*level;
  }
}

std::string packed_cells(const std::vector<RegionFrame>& frames) {
  z_stream stream{};
  if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS, 8, Z_RLE) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&deflateEnd)> ender(&stream, deflateEnd);
  std::string packed;
  std::vector<Bytef> fields;
  std::array<Bytef, 16384> piece{};
  const auto pack_fields = [&](int flush) {
    stream.next_in = fields.data();
    stream.avail_in = fields.size();
    do {
      stream.next_out = piece.data();
      stream.avail_out = piece.size();
      deflate(&stream, flush);
      packed.append(piece.data(), stream.next_out);
    } while (stream.avail_out == 0);
  };
  for (const RegionFrame& frame : frames) {
    lay_out_fields(frame, fields);
    pack_fields(Z_NO_FLUSH);
  }
  fields.clear();
  pack_fields(Z_FINISH);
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
