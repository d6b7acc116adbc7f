#pragma once

#include "models/scenario.hpp"
#include "tools/cli/options.hpp"

namespace heapcast::cli {

/// The JVM options of `add_jvm_options`, those of `add_service_options`, --set and --seed.
void add_scenario_options(Options& options);
/// What becomes of a change that asks for a collector whose logs are only replayed.
enum class Unsimulated : std::uint8_t { refused, warned_of };
/// Applies the service's options and --set, then --seed and the JVM options, and checks the result.
void apply_scenario_options(const Arguments& arguments, Scenario& scenario,
                            Unsimulated unsimulated = Unsimulated::refused);

/// Throws InputError with the file and line if the JVM refuses the scenario for the same reason as it does
/// the launch `written` there. Reading cannot do so, because the command line may replace the flags.
void check_written_flags(const Scenario& scenario, const JvmLaunch& written);

}  // namespace heapcast::cli
