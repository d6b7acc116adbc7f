#pragma once

#include <optional>
#include <string>

#include "tools/analysis/forecast/forecast.hpp"

namespace heapcast {

/// When a leak brings trouble, in seconds after the end of the log. Each is empty if most runs do not have
/// it.
struct LeakOutlook {
  std::optional<Estimate> full_gc;  ///< the next that is forced, or a degenerated collection or a stall
  std::optional<Estimate> out_of_memory;

  std::string in_words() const;
};

/// For a fitted scenario that leaks, and has not been continued.
LeakOutlook foresee_leak(const Scenario& scenario, int jobs);

}  // namespace heapcast
