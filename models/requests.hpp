#pragma once

#include "models/scenario.hpp"

// Each of these is for a scenario that has requests.
namespace heapcast {

struct RequestSettings;

/// Per second, at the workload's load.
double request_rate(const Scenario& scenario);
/// The CPUs that the requests keep busy on average, as far as their threads can.
double busy_cpus_of_requests(const Scenario& scenario);
/// The time before the first request.
Duration warm_up_of(const Scenario& scenario);
RequestSettings request_settings(const Scenario& scenario, double cpus);
/// Makes the program as busy as its requests do. What a fit guessed gives way to that; what a person wrote
/// may include other work, and is only raised.
StatisticalSpec as_busy_as_requests(StatisticalSpec program, const Scenario& scenario);

}  // namespace heapcast
