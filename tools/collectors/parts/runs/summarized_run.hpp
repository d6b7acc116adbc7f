#pragma once

#include <vector>

#include "models/simulate.hpp"
#include "tools/collectors/parts/runs/summary.hpp"

namespace heapcast {

/// Runs a scenario for its summary. The observers hear of the run too.
Summary summarize_run(const Scenario& scenario, std::vector<Observer*> observers,
                      const SimulationOptions& options = {});
Summary summarize_run(const Scenario& scenario);

}  // namespace heapcast
