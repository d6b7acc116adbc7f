#pragma once

#include <string>
#include <vector>

#include "tools/analysis/survival/census_comparison.hpp"

namespace heapcast {

/// In sentences, the headline first.
std::vector<std::string> census_answer(const CensusComparison& census);
std::string census_text(const CensusComparison& census);
std::string census_json(const CensusComparison& census);

}  // namespace heapcast
