#pragma once

#include "tools/collectors/parts/fit/inversion/intervals.hpp"

namespace heapcast::fit {

/// For a G1 log of this JVM.
History read_history(const GcLog& log, const Jvm& jvm);

}  // namespace heapcast::fit
