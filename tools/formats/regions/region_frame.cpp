#include "tools/formats/regions/region_frame.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <tuple>
#include <type_traits>

#include "tools/support/text.hpp"

namespace heapcast {
namespace {

struct BitField {
  int shift;
  int width;

  std::uint64_t mask() const { return (std::uint64_t{1} << width) - 1; }
  std::uint64_t put(auto value) const { return (static_cast<std::uint64_t>(value) & mask()) << shift; }
  template <class Value = std::uint8_t>
  Value get(std::uint64_t word) const {
    return static_cast<Value>(word >> shift & mask());
  }
};

namespace region_bits {
constexpr BitField used{0, 7};
constexpr BitField live{7, 7};
constexpr BitField tlab{14, 7};
constexpr BitField gclab{21, 7};
constexpr BitField shared{28, 7};
constexpr BitField plab{35, 7};
constexpr BitField age{51, 4};
constexpr BitField generation{56, 2};
constexpr BitField state{58, 6};
}  // namespace region_bits

namespace status_bits {
constexpr BitField global{0, 2};
constexpr BitField old{2, 2};
constexpr BitField young{4, 2};
constexpr BitField degenerated{6, 1};
constexpr BitField full{7, 1};
}  // namespace status_bits

RegionSample sample_of(const Region& region, Bytes size) {
  const auto percent = [size](Bytes part) -> std::uint8_t {
    if (!part.positive()) return 0;
    return part >= size ? 100 : floor_div(part * 100, size);
  };
  return {.state = region.state,
          .generation = region.generation,
          .age = std::min<std::uint8_t>(region.age, oldest_age),
          .used = percent(region.used),
          .live = percent(region.live),
          .tlab = percent(region.tlab),
          .gclab = percent(region.gclab),
          .plab = percent(region.plab),
          .shared = percent(region.shared)};
}

/// Neighbours mostly do, and comparing costs less than dividing.
bool look_alike(const Region& a, const Region& b) {
  return std::tie(a.used, a.tlab, a.gclab, a.plab, a.live, a.state, a.generation, a.age) ==
         std::tie(b.used, b.tlab, b.gclab, b.plab, b.live, b.state, b.generation, b.age);
}

}  // namespace

static_assert(std::has_unique_object_representations_v<RegionSample>, "samples are compared as bytes");

RegionFrame frame_of(const HeapSnapshot& snapshot) {
  RegionFrame frame{snapshot.time, snapshot.activity, snapshot.region_size};
  frame.capacities = snapshot.capacities;
  frame.used_in_spaces = snapshot.used_in_spaces;
  frame.regions.resize(snapshot.regions.size());
  const Region* sampled = nullptr;
  RegionSample sample;
  auto next = frame.regions.begin();
  for (const Region& region : snapshot.regions) {
    if (sampled == nullptr || !look_alike(region, *sampled)) {
      sampled = &region;
      sample = sample_of(region, snapshot.region_size);
    }
    *next++ = sample;
  }
  return frame;
}

std::uint64_t encode_region(const RegionSample& region) {
  using namespace region_bits;
  return state.put(region.state) | generation.put(region.generation) | age.put(region.age) |
         used.put(region.used) | live.put(region.live) | tlab.put(region.tlab) | gclab.put(region.gclab) |
         plab.put(region.plab) | shared.put(region.shared);
}

std::optional<RegionSample> decode_region(std::uint64_t word) {
  using namespace region_bits;
  const RegionSample region{.state = state.get<RegionState>(word),
                            .generation = generation.get<Generation>(word),
                            .age = age.get(word),
                            .used = used.get(word),
                            .live = live.get(word),
                            .tlab = tlab.get(word),
                            .gclab = gclab.get(word),
                            .plab = plab.get(word),
                            .shared = shared.get(word)};
  const bool known =
      region.state <= RegionState::pinned_humongous_start && region.generation <= Generation::old;
  return known && encode_region(region) == word ? std::optional(region) : std::nullopt;
}

std::uint8_t encode_status(const Activity& activity) {
  using namespace status_bits;
  return global.put(activity.global) | old.put(activity.old) | young.put(activity.young) |
         degenerated.put(activity.degenerated) | full.put(activity.full);
}

std::optional<Activity> decode_status(std::uint64_t word, int version) {
  using namespace status_bits;
  using Phase = Activity::Phase;
  if (version == 1) {  // one bit for each phase
    if (word == 4) return Activity{.global = Phase::updating_references};
    if (word > 2) return std::nullopt;
  }
  const Activity activity{global.get<Phase>(word), old.get<Phase>(word), young.get<Phase>(word),
                          degenerated.get<bool>(word), full.get<bool>(word)};
  return encode_status(activity) == word ? std::optional(activity) : std::nullopt;
}

std::string describe_activity(const Activity& activity) {
  std::vector<std::string> parts;
  if (activity.full) parts.emplace_back("full");
  if (activity.degenerated) parts.emplace_back("degenerated");
  const auto add = [&](const char* generation, Activity::Phase phase) {
    constexpr std::array names{"", "marking", "evacuating", "updating references"};
    if (phase != Activity::Phase::idle)
      parts.push_back(std::string(generation) + names.at(static_cast<std::size_t>(phase)));
  };
  add("", activity.global);
  add("young ", activity.young);
  add("old ", activity.old);
  return parts.empty() ? "idle" : join(parts, ", ");
}

}  // namespace heapcast
