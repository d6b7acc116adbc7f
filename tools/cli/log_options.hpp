#pragma once

#include <array>
#include <optional>

#include "tools/analysis/fit/calibrate.hpp"
#include "tools/cli/options.hpp"

// Options of the commands that start from a GC log, or from either a log or a scenario.
namespace heapcast::cli {

/// By its ending, and for JSON by its content too. Any other file is taken for a log.
bool names_scenario(const std::string& path);

/// --from, --to and --busy-cpus.
void add_window_options(Options& options);
CalibrationOptions window_options(const Arguments& arguments);

/// --also and --also-flags.
void add_further_log_options(Options& options);
/// Adds the further logs and --jobs, shows progress, and prints the warnings.
Calibration calibrate_as_asked(const Arguments& arguments, const GcLog& log, CalibrationOptions options);

/// The program that a question is about, with the settings that it had.
struct Subject {
  Scenario scenario;
  std::optional<Calibration> calibration;  ///< if it came from a log
};

/// The options that describe a logged run, and mean nothing beside a scenario.
inline constexpr std::array options_of_a_log{
    "from",       "to",          "busy-cpus", "logged-flags", "logged-flags-file",
    "logged-jdk", "logged-cpus", "also",      "also-flags"};

/// LOG...|SCENARIO and `options_of_a_log`.
void add_subject_options(Options& options);
/// Fits the logs or reads the scenario, and prints the warnings.
Subject read_subject(const Arguments& arguments);

/// The same for a command whose answer has the cautions, which then are no warnings. `limits` may ask for a
/// quick fit.
Subject read_subject_for_advice(const Arguments& arguments, const CalibrationOptions& limits = {});
/// --logged-flags and the other options that describe the logged JVM.
void add_logged_jvm_options(Options& options);
void apply_logged_jvm_options(const Arguments& arguments, const GcLog& log, CalibrationOptions& options);
/// Prints the scenario's warnings that its fit has not given already.
void warn_of_changes(const Subject& subject, const Scenario& changed);

/// --for
void add_length_option(Options& options);
/// Empty unless given. A length that would take too long to simulate is cut, with a warning.
std::optional<Duration> length_asked(const Arguments& arguments, const Scenario& scenario);
/// --traffic
void add_traffic_option(Options& options);
double traffic_asked(const Arguments& arguments);
/// The scenario with all of its options, those of the load, --traffic and --for.
Scenario changed_as_asked(const Arguments& arguments, const Subject& subject);

/// --load and --live.
void add_load_options(Options& options);
void apply_load_options(const Arguments& arguments, Scenario& scenario);

}  // namespace heapcast::cli
