#pragma once

#include "models/scenario.hpp"
#include "tools/collectors/parts/runs/summarized_run.hpp"
#include "tools/formats/gclog/gc_log.hpp"

namespace heapcast {

/// A simulated run, in the form of a real log.
struct Recording {
  GcLog log;
  Summary summary;
};

Recording record_run(const Scenario& scenario);
/// With one seed after another: the fewer `collections` a run has, the more runs, and at least one.
std::vector<Recording> record_runs(Scenario scenario, std::int64_t collections);

}  // namespace heapcast
