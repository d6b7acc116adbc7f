#pragma once

#include <memory>

#include "models/registry.hpp"
#include "sim/simulation.hpp"

namespace heapcast::shenandoah {

/// Shenandoah without generations, on a simulation whose heap has `ShenandoahRegionSize` regions.
std::unique_ptr<Collector> make_collector(Simulation& simulation, const Jvm& jvm, const Scenario& scenario,
                                          const Registry& registry);

}  // namespace heapcast::shenandoah
