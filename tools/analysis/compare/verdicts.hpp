#pragma once

#include "tools/analysis/compare/compare.hpp"

namespace heapcast {

/// Chooses the figures to show, and says which collector is best by each.
void give_verdicts(CollectorComparison& comparison);

}  // namespace heapcast
