#pragma once

#include <string>
#include <vector>

#include "models/scenario.hpp"
#include "tools/collectors/parts/runs/summary.hpp"

namespace heapcast {

/// What to know before relying on a run's latency and resident size, worst first: a queue that never drains,
/// a process that outgrows its memory, and then what the figures assume.
std::vector<std::string> service_cautions(const Scenario& scenario, const Summary& summary);

/// Those of them that tell of trouble.
std::vector<std::string> service_troubles(const Scenario& scenario, const Summary& summary);
/// The others: the warm-up that latency leaves out, and last, the request for a measurement.
std::vector<std::string> service_assumptions(const Scenario& scenario, const Summary& summary);
/// That request. Empty if there is a measurement.
std::string unmeasured_memory_note(const Scenario& scenario, const Summary& summary);

/// A sentence that advises a memory limit for a process with this peak.
std::string container_limit_advice(const Scenario& scenario, Bytes peak_rss);

}  // namespace heapcast
