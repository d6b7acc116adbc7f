#pragma once

#include <optional>
#include <vector>

#include "models/scenario.hpp"
#include "tools/formats/jfr/recorded_jvm.hpp"
#include "tools/formats/profile/profile.hpp"

namespace heapcast {

/// What a recording tells of the program, and no log does. In `GcLog::plug_ins`.
struct RecordedProgram {
  std::vector<jfr::CpuSample> cpu;
  double throttled_share = 0;
  std::vector<RecordedSite> sites;
  std::optional<double> cpu_quota;
  Bytes peak_rss;  ///< 0 if it is not recorded
};

/// The stacks that allocate most, few enough for a scenario file. The rest go by their innermost method.
std::vector<RecordedSite> main_sites(const Profile& profile);

}  // namespace heapcast
