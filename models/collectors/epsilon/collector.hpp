#pragma once

#include <memory>

#include "models/collectors/collector_model.hpp"

namespace heapcast::epsilon {

/// Epsilon has one unbroken space. The simulation cuts it into regions of this size only to show it.
Bytes region_size_for(Bytes heap);

std::unique_ptr<Collector> make_collector(Simulation& simulation, const Jvm& jvm, const Scenario& scenario,
                                          const Registry& registry);

}  // namespace heapcast::epsilon
