#pragma once

namespace heapcast {

/// The standard normal distribution function, to 2e-9. It is several times faster than std::erfc, and a
/// collection needs it for every slice with a log-normal lifetime.
double normal_cdf(double z);

}  // namespace heapcast
