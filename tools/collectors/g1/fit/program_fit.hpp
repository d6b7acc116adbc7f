#pragma once

#include "models/workloads/statistical_spec.hpp"
#include "tools/collectors/g1/fit/censuses.hpp"
#include "tools/collectors/g1/fit/cost_fit.hpp"
#include "tools/collectors/g1/fit/cpu_fit.hpp"

namespace heapcast::fit {

/// Everything that was fitted to a G1 log.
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
