#pragma once

#include <vector>

#include "models/scenario.hpp"
#include "tools/collectors/parts/diagnosis/finding.hpp"
#include "tools/collectors/parts/runs/summary.hpp"

namespace heapcast {

/// A simulated run with its findings, whose flags are untried.
struct Diagnosis {
  Summary summary;
  std::vector<html::Finding> findings;
};

Diagnosis diagnose_run(const Scenario& scenario);

/// Simulates the scenario with the flags of each finding. A finding keeps the first that help, with their
/// effect, and is otherwise left without flags. `untouched` is the run of the scenario as it is.
void try_advice(const Scenario& scenario, const Diagnosis& untouched, std::vector<html::Finding>& findings);

}  // namespace heapcast
