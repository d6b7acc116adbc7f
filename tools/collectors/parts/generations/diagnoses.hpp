#pragma once

#include <span>

#include "tools/collectors/parts/diagnosis/rules.hpp"

namespace heapcast::generations {

std::span<const html::DiagnosisRule> diagnoses();

}  // namespace heapcast::generations
