#pragma once

#include <string>
#include <string_view>

#include "tools/report/output.hpp"
#include "tools/report/summary.hpp"

namespace heapcast {

/// The first line of every resolved scenario.yaml, after "# ".
constexpr std::string_view resolved_scenario_heading =
    "Resolved by heapcast run. Running this file gives the same result again.";

/// What was run and its headline figures: the text of summary.json.
std::string run_summary_json(const Scenario& scenario, const Jvm& jvm, const Summary& summary);
/// Such as "G1 on JDK 25, 384 MiB heap, 2 CPUs, seed 1".
std::string run_setting(const Scenario& scenario, const Jvm& jvm);
/// One line such as "kmeans: G1 on JDK 25, 384 MiB heap, 2 CPUs, seed 1".
std::string run_title(const Scenario& scenario, const Jvm& jvm);

/// summary.json and scenario.yaml
std::unique_ptr<Observer> make_summary_output(const OutputContext& context);

}  // namespace heapcast
