#pragma once

#include "models/scenario.hpp"

// What the user knows of the logged process, and its log does not show.
namespace heapcast {

/// Sets the scenario's other memory so that it has this peak resident size as it stands. Throws InputError if
/// its heap alone is larger.
void adopt_logged_rss(Scenario& scenario, Bytes peak_rss);

/// For a scenario that was fitted to a log written under this quota.
void adopt_logged_quota(Scenario& scenario, double quota);

}  // namespace heapcast
