#pragma once

#include <algorithm>

#include "models/jvm/work.hpp"

// The model's cost of copying, in the terms of a fit: MiB and milliseconds.
namespace heapcast::fit {

/// The size of object that the fitted copying costs stand for.
constexpr Bytes reference_object_size{48};

inline LiveData in_reference_objects(double live_mib) {
  return {.bytes = mib(live_mib), .objects = mib(live_mib) / reference_object_size};
}

inline double copy_ms_per_mib(const Costs& costs) {
  return to_ms(copying_work(costs, in_reference_objects(1)));
}

/// Elapsed time per unit of tracing work.
inline double time_per_unit_of_work(const Costs& costs, double parallelism) {
  return costs.serial_share + (1 - costs.serial_share) / parallelism;
}

/// What an evacuation of this length copies, if it has no cards to scan.
inline double mib_copied_in(Duration evacuation, double parallelism, const Costs& costs) {
  const double work_ms = to_ms(evacuation) / time_per_unit_of_work(costs, parallelism);
  return std::max(0.0, work_ms - to_ms(costs.roots)) / copy_ms_per_mib(costs);
}

}  // namespace heapcast::fit
