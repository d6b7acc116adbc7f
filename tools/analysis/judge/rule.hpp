#pragma once

#include <string>

#include "models/scenario.hpp"

namespace heapcast {

/// The scenario under a rule, which is a list of words: heuristics such as `young_sizing=feedback:window=50`,
/// and JVM flags. Throws InputError that quotes the rule.
Scenario with_rule(Scenario scenario, const std::string& rule);

}  // namespace heapcast
