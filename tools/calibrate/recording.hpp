#pragma once

#include "models/scenario.hpp"
#include "tools/gclog/gc_log.hpp"
#include "tools/report/summary.hpp"

namespace heapcast {

/// A simulated run, in the form of a real log.
struct Recording {
  GcLog log;
  Summary summary;
};

Recording record_run(const Scenario& scenario);
/// The same summary, without the memory that the records take.
Summary summarize_run(const Scenario& scenario);

}  // namespace heapcast
