#pragma once

#include <string>
#include <vector>

#include "models/scenario.hpp"
#include "tools/collectors/parts/runs/summary.hpp"

namespace heapcast {

/// What makes a run's latency and resident size unsafe to rely on: a queue that never drains, or a process
/// that outgrows its memory.
std::vector<std::string> service_troubles(const Scenario& scenario, const Summary& summary);
/// What those figures assume: the warm-up that latency leaves out, and last, the request for a measurement.
std::vector<std::string> service_assumptions(const Scenario& scenario, const Summary& summary);
/// That request. Empty if there is a measurement.
std::string unmeasured_memory_note(const Scenario& scenario, const Summary& summary);

/// A sentence that advises a memory limit for a process with this peak.
std::string container_limit_advice(const Scenario& scenario, Bytes peak_rss);

}  // namespace heapcast
