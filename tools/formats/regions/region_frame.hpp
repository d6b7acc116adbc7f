#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <vector>

#include "sim/observer.hpp"

// The heap at one moment, as Shenandoah's region-sampling protocol, version 2, holds it.
namespace heapcast {

/// One region. Levels are whole percents of the region size, rounded down.
struct RegionSample {
  RegionState state = RegionState::empty_uncommitted;
  Generation generation = Generation::none;
  std::uint8_t age = 0;
  std::uint8_t used = 0;
  std::uint8_t live = 0;  ///< as the collector's last marking found it
  std::uint8_t tlab = 0;
  std::uint8_t gclab = 0;
  std::uint8_t plab = 0;
  std::uint8_t shared = 0;

  /// As bytes, which is several times quicker than field by field.
  bool operator==(const RegionSample& other) const { return std::memcmp(this, &other, sizeof other) == 0; }
};

struct RegionFrame {
  Duration time;  ///< since the JVM started
  Activity activity;
  Bytes region_size;
  std::vector<RegionSample> regions;
  std::optional<SpaceSizes> capacities;  ///< only a simulation tells them
  SpaceSizes used_in_spaces;
};

RegionFrame frame_of(const HeapSnapshot& snapshot);

std::uint64_t encode_region(const RegionSample& region);
/// Empty for a word with an unknown state or affiliation, or with a bit that has no meaning.
std::optional<RegionSample> decode_region(std::uint64_t word);

std::uint8_t encode_status(const Activity& activity);
/// Empty for a word that this version of the protocol lacks.
std::optional<Activity> decode_status(std::uint64_t word, int version = 2);

/// Such as "idle", "young evacuating, old marking" or "full, marking".
std::string describe_activity(const Activity& activity);

}  // namespace heapcast
