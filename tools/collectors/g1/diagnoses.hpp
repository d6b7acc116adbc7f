#pragma once

#include <span>

#include "tools/collectors/parts/diagnosis/rules.hpp"

namespace heapcast::g1 {

std::span<const html::DiagnosisRule> diagnoses();

}  // namespace heapcast::g1
