#pragma once

#include <optional>
#include <vector>

#include "models/scenario.hpp"
#include "tools/collectors/parts/fit/logged_stretches.hpp"
#include "tools/formats/gclog/gc_log.hpp"

namespace heapcast::zgc {

/// What the log shows of the program, from one Mark Start to the next.
struct LoggedProgram {
  std::vector<fit::LoggedStretch> stretches;
  std::vector<Population> arrays;  ///< that take medium and large pages
  Bytes typical_interval;
  Bytes metaspace_at_start;
  double busy_cpus = 1;
};

/// Without `busy_cpus`, guesses them from the allocation rate.
LoggedProgram read_program(const GcLog& log, const Scenario& scenario, std::optional<double> busy_cpus);

StatisticalSpec describe(const LoggedProgram& program, const fit::DeathPattern& pattern);

}  // namespace heapcast::zgc
