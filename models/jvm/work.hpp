#pragma once

#include "models/jvm/costs.hpp"
#include "sim/heap/heap.hpp"
#include "sim/workers/gang.hpp"

// The true CPU time of collector work, before noise.
namespace heapcast {

/// A slot is counted at its compressed width; the error with wide references is within the noise.
inline double million_references_in(Bytes reference_arrays) {
  return reference_arrays.real() / 4e6;
}

inline Duration copying_work(const Costs& costs, const LiveData& live) {
  // A slot that refers to an old object takes a young pause less than it takes marking. Fitted to K-means.
  constexpr double slot_cost_share = 0.33;
  return costs.copy_per_mib * to_mib(live.bytes) + costs.copy_per_million_objects * (live.objects / 1e6) +
         costs.update_per_million_references *
             (slot_cost_share * million_references_in(live.reference_arrays));
}

inline Duration marking_work(const Costs& costs, const LiveData& live) {
  return costs.mark_per_mib * to_mib(live.bytes) + costs.mark_per_million_objects * (live.objects / 1e6) +
         costs.update_per_million_references * million_references_in(live.reference_arrays);
}

/// Tracing work, of which the costs' serial share cannot be spread over workers.
inline GangWork graph_work(const Costs& costs, Duration work) {
  const Duration serial = work * costs.serial_share;
  return {.serial = serial, .parallel = work - serial};
}

inline GangSettings gang_of(const Costs& costs, int workers, double cpus) {
  return {.workers = workers, .cpus = cpus, .start_interval = costs.worker_start, .steal = costs.steal};
}

}  // namespace heapcast
