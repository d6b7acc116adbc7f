#pragma once

#include <string>
#include <string_view>

#include "tools/collectors/parts/runs/summary.hpp"
#include "tools/report/run/output.hpp"

namespace heapcast {

/// The first line of every resolved scenario.yaml, after "# ".
constexpr std::string_view resolved_scenario_heading =
    "Resolved by heapcast run. Running this file gives the same result again.";

/// What was run and its headline figures: the text of summary.json.
std::string run_summary_json(const Scenario& scenario, const Jvm& jvm, const Summary& summary);
/// summary.json and scenario.yaml
std::unique_ptr<Observer> make_summary_output(const OutputContext& context);

}  // namespace heapcast
