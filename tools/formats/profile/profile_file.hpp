#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tools/formats/profile/profile.hpp"

namespace heapcast {

constexpr Bytes largest_profile_file = gib(1);       ///< unpacked
constexpr Bytes default_sampling_interval{524'287};  ///< async-profiler's

/// For files that do not say how they were taken. What is not given is told from the values.
struct ProfileHints {
  enum class Values : std::uint8_t { bytes, samples };
  std::optional<Values> values;
  std::optional<Bytes> interval;  ///< 0 for exact
};

/// Reads the folder of a run, a Flight Recorder file, a pprof file or collapsed stacks, each plain or packed.
/// Throws InputError.
Profile read_profile(const std::string& path, const ProfileHints& hints = {});

/// Keeps what a reader takes in within memory, and its sums within 64 bits. Each call throws InputError.
class ProfileBudget {
 public:
  void spend_frames(std::size_t frames);
  void spend_value(std::int64_t value);

 private:
  std::size_t frames_left_ = 200'000'000;
  std::int64_t value_left_ = Bytes::unlimited().count() / 2;
};

}  // namespace heapcast
