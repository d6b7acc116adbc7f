#pragma once

#include <memory>

#include "models/registry.hpp"
#include "sim/simulation.hpp"

namespace heapcast::g1 {

/// Throws InputError for a heuristic that the registry does not have.
std::unique_ptr<Collector> make_collector(Simulation& simulation, const Jvm& jvm, const Scenario& scenario,
                                          const Registry& registry);

}  // namespace heapcast::g1
