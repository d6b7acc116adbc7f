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
/// To even out chance: the fewer `collections` a run has, the more runs, and at least one.
int runs_wanted(std::int64_t collections);
/// So many, with one seed after another.
std::vector<Recording> record_runs(Scenario scenario, std::int64_t collections);

}  // namespace heapcast
