#pragma once

#include "models/scenario.hpp"
#include "tools/formats/scenario/slot.hpp"

namespace heapcast {

/// The whole scenario, as the keys of its file.
SlotPtr scenario_slot(Scenario& scenario);

}  // namespace heapcast
