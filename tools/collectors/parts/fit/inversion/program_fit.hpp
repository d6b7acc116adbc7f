#pragma once

#include "models/workloads/statistical_spec.hpp"
#include "tools/collectors/parts/fit/inversion/censuses.hpp"
#include "tools/collectors/parts/fit/inversion/cpu_fit.hpp"
#include "tools/collectors/parts/fit/inversion/young_costs.hpp"

namespace heapcast::fit {

/// Everything that was fitted to the log of a collector with young pauses.
struct Findings {
  History history;
  SurvivalFit survival;
  OldData old;
  CostFit costs;
  CpuFit cpu;
};
using Inversion = Findings;  // a finding is a diagnosis everywhere else

/// The cause of the interval's collection if the model would not bring it about by itself; else empty.
std::string outside_cause(const Interval& interval, const History& history);

/// The program that the inversion describes. Throws InputError if it has too many fixed events.
StatisticalSpec describe_program(const Inversion& inversion);

}  // namespace heapcast::fit
