#pragma once

#include <cstdint>
#include <string_view>

// Field numbers from pprof's profile.proto.
namespace heapcast::pprof {

enum class ProfileField : std::uint32_t {
  sample_type = 1,
  sample = 2,
  location = 4,
  function = 5,
  string_table = 6,
  period_type = 11,
  period = 12,
  comment = 13,
  default_sample_type = 14,
};
enum class ValueTypeField : std::uint32_t { type = 1, unit = 2 };
enum class SampleField : std::uint32_t { location_id = 1, value = 2 };
enum class LocationField : std::uint32_t { id = 1, line = 4 };
enum class LineField : std::uint32_t { function_id = 1 };
enum class FunctionField : std::uint32_t { id = 1, name = 2, system_name = 3, filename = 4 };

// Comments that tell what the format has no field for.
constexpr std::string_view simulated_comment = "Simulated by heapcast";
constexpr std::string_view counts_samples_comment = "Weighted as by async-profiler";

}  // namespace heapcast::pprof
