#pragma once

#include <cstdint>
#include <vector>

#include "models/scenario.hpp"
#include "sim/observer.hpp"
#include "tools/formats/profile/profile.hpp"

namespace heapcast {

/// The profile of `RunEnd::sites`: exact, or as the JVM's sampler would have seen the run.
/// The collector's work is exact either way.
Profile simulated_profile(const std::vector<SiteTotals>& sites, const ProfileSpec& spec, std::uint64_t seed);

}  // namespace heapcast
