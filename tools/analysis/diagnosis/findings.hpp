#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/collectors/parts/diagnosis/evidence.hpp"
#include "tools/collectors/parts/diagnosis/finding.hpp"
#include "tools/collectors/parts/runs/summary.hpp"

namespace heapcast::html {

/// What an engineer should know about a simulated run, the gravest first.
std::vector<Finding> make_findings(const Jvm& jvm, const Summary& summary, const Evidence& evidence);

}  // namespace heapcast::html
