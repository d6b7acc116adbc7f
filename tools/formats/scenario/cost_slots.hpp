#pragma once

#include "models/scenario.hpp"
#include "tools/formats/scenario/slot.hpp"

namespace heapcast {

/// The keys under `machine.costs`, from the shared costs and those that the collectors declare.
SlotPtr costs_slot(Scenario& scenario);

}  // namespace heapcast
