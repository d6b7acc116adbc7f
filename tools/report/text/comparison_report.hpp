#pragma once

#include <string>

#include "tools/analysis/survival/survival_comparison.hpp"

namespace heapcast {

/// The tables, for a terminal.
std::string comparison_text(const SurvivalComparison& comparison);
/// The tables, and the curves behind the pictures.
std::string comparison_json(const SurvivalComparison& comparison);

}  // namespace heapcast
