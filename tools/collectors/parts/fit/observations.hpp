#pragma once

#include <string_view>
#include <vector>

#include "tools/formats/gclog/gc_log.hpp"

namespace heapcast::fit {

/// One figure of a run, in MiB, milliseconds or as a count.
struct Observation {
  std::string_view key;
  double value = 0;
  double floor = 0;      ///< added to both sides before they are compared, because less means nothing
  double error = 0;      ///< of its logarithm, between a real run and a good simulation of it
  bool adds_up = false;  ///< over a run, and so is compared per byte allocated
};

/// Every run shows this one.
constexpr std::string_view program_time_key = "time outside pauses";

struct Observations {
  std::vector<Observation> figures;
  Bytes allocated;  ///< as far as the records show
  bool completed = true;

  /// Null if the run does not show it.
  const Observation* find(std::string_view key) const;
};

/// What a run tells the fit, by the roles of its records. Real and simulated runs both go through here, so
/// that its biases cancel. It stops after so much allocation.
Observations observe(const GcLog& log, Bytes volume = Bytes::unlimited());

}  // namespace heapcast::fit
