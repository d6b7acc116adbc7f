#pragma once

#include <memory>
#include <vector>

#include "models/scenario.hpp"
#include "sim/observer.hpp"

namespace heapcast {

class Registry;
class Workload;

struct SimulationOptions {
  const Registry* registry = nullptr;  ///< where heuristics are found; the built-in ones if null
  bool check_invariants = false;       ///< after every pause; a broken one throws std::logic_error
};

/// The scenario's program at its start, without the classes that the scenario declares.
std::unique_ptr<Workload> make_workload(const Scenario& scenario, const Jvm& jvm);

/// Runs a scenario to its end, telling the observers. Safe to call from many threads at once.
/// Throws InputError if the scenario cannot run.
RunEnd simulate(const Scenario& scenario, const std::vector<Observer*>& observers,
                const SimulationOptions& options = {});

}  // namespace heapcast
