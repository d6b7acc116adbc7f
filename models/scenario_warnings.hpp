#pragma once

#include <string>
#include <vector>

#include "models/scenario.hpp"

namespace heapcast {

/// Those of its JVM, and the flags that its workload cannot follow.
std::vector<std::string> warnings_of(const Scenario& scenario, const Jvm& jvm);

}  // namespace heapcast
