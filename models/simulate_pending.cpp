#include <stdexcept>

#include "models/simulate.hpp"

namespace heapcast {

// Lets the commands link until simulate.cpp exists. Delete this file then.
RunEnd simulate(const Scenario& /*scenario*/, const std::vector<Observer*>& /*observers*/,
                const SimulationOptions& /*options*/) {
  throw std::logic_error("this build has no simulation engine");
}

}  // namespace heapcast
