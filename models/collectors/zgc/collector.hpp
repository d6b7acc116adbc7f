#pragma once

#include <memory>

#include "models/registry.hpp"
#include "sim/simulation.hpp"

namespace heapcast::zgc {

std::unique_ptr<Collector> make_collector(Simulation& simulation, const Jvm& jvm, const Scenario& scenario,
                                          const Registry& registry);

}  // namespace heapcast::zgc
