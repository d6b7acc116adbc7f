#pragma once

#include <string>
#include <vector>

#include "models/jvm/jvm.hpp"

namespace heapcast {

/// The flags of `after` that the JDK of `before` takes and its own does not. The simulation passes over them.
std::vector<std::string> newly_refused_flags(const JvmLaunch& before, const JvmLaunch& after);
/// A sentence that asks for their removal.
std::string describe_refusals(const std::vector<std::string>& refused, int jdk);

}  // namespace heapcast
