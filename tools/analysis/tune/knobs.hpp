#pragma once

#include <vector>

#include "tools/analysis/sweep/requirement.hpp"
#include "tools/analysis/tune/setting.hpp"

namespace heapcast {

/// The changes worth trying next on `setting`, the plainest first.
std::vector<FlagChange> changes_to_try(const JvmLaunch& launch, const TuneSetting& setting, const Goal& goal);

/// Takes out the user's flags that only the old collector reads.
FlagChange collector_change(const JvmLaunch& launch, CollectorKind collector);
/// Takes out every flag that steers the collector's heuristics; `removed` is empty if there is none.
FlagChange back_to_defaults(const JvmLaunch& launch);

}  // namespace heapcast
