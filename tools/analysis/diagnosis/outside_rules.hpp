#pragma once

#include <span>

#include "tools/collectors/parts/diagnosis/rules.hpp"

namespace heapcast::html {

/// For troubles that lie outside the collector: in the program, the machine or the rest of the JVM.
std::span<const DiagnosisRule> outside_rules();

}  // namespace heapcast::html
