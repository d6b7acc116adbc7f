#pragma once
// The program beyond what its log or scenario holds: for longer, and with more traffic.

#include "models/scenario.hpp"

namespace heapcast {

/// What it allocates at the usual load.
Bytes volume_of(const WorkloadPhase& phase);
/// Whether the program itself asks for a collection after it.
bool ends_iteration(const WorkloadPhase& phase);

/// Of the program's own time.
Duration length_of(const StatisticalSpec& program);

/// The program until it has run for `length`. A fitted one goes on as in the later half of its log, with its
/// live set level but for a leak. Any other repeats its last phase, or all of them if it repeats already.
/// Throws InputError for K-means.
Scenario continued(Scenario scenario, Duration length);

/// A fitted program for long enough that its JVM's heap fills many times, and its old generation too. Any
/// other, and one that has been continued, stays as it is.
Scenario in_steady_state(Scenario scenario);

/// With so many times the requests. Unlike with more `load`, data that lives for a time grows with them: that
/// with a mean lifetime, and in a fitted program all old data that dies.
Scenario with_traffic(Scenario scenario, double factor);

}  // namespace heapcast
