#pragma once

#include <string>

#include "models/scenario.hpp"

namespace heapcast {

/// Such as "G1 on JDK 25, 384 MiB heap, 2 CPUs, seed 1".
std::string run_setting(const Scenario& scenario, const Jvm& jvm);
/// One line such as "kmeans: G1 on JDK 25, 384 MiB heap, 2 CPUs, seed 1".
std::string run_title(const Scenario& scenario, const Jvm& jvm);

}  // namespace heapcast
