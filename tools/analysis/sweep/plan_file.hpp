#pragma once

#include <string>

#include "tools/analysis/sweep/plan.hpp"
#include "tools/formats/scenario/scenario_file.hpp"

namespace heapcast {

/// The file's scenario with its `sweep:` block, if it has one. Throws InputError that names the line.
SweepPlan plan_from_file(const ScenarioFile& file);
/// A scenario with a `sweep:` block, which reads back as the same plan.
std::string write_plan(const SweepPlan& plan);
/// Differs between plans that give different rows. The scenario's name does not count.
std::string plan_fingerprint(const SweepPlan& plan);
/// The same from `write_plan`'s text, which another release, with other defaults, may have written.
std::string fingerprint_of_written_plan(std::string_view text);

}  // namespace heapcast
