#pragma once

#include <vector>

#include "models/scenario.hpp"
#include "sim/observer.hpp"

namespace heapcast {

class Registry;

struct SimulationOptions {
  const Registry* registry = nullptr;  ///< where heuristics are found; the built-in ones if null
  bool check_invariants = false;       ///< after every pause; a broken one throws std::logic_error
};

/// Runs a scenario to its end, telling the observers. Safe to call from many threads at once.
/// Throws InputError if the scenario cannot run.
RunEnd simulate(const Scenario& scenario, const std::vector<Observer*>& observers,
                const SimulationOptions& options = {});

}  // namespace heapcast
