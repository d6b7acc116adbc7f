#pragma once

#include "models/scenario.hpp"
#include "tools/cli/options.hpp"

namespace heapcast::cli {

/// The JVM options of `add_jvm_options`, those of `add_service_options`, --set and --seed.
void add_scenario_options(Options& options);
/// Applies the service's options and --set, then --seed and the JVM options, and checks the result.
void apply_scenario_options(const Arguments& arguments, Scenario& scenario);

}  // namespace heapcast::cli
