#include "tools/cli/log_options.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "models/jvm/flag_words.hpp"
#include "sim/core/input_error.hpp"
#include "tools/analysis/fit/logged_service.hpp"
#include "tools/cli/progress.hpp"
#include "tools/cli/service_options.hpp"
#include "tools/cli/sweep_options.hpp"
#include "tools/collectors/parts/logs/log_file.hpp"
#include "tools/collectors/parts/logs/read_logs.hpp"
#include "tools/formats/flags/flag_file.hpp"
#include "tools/formats/scenario/limits.hpp"
#include "tools/formats/scenario/scenario_file.hpp"
#include "tools/formats/scenario/service_slots.hpp"
#include "tools/support/text.hpp"

namespace heapcast::cli {
namespace {

constexpr double least_load_factor = 0.001;
constexpr double most_load_factor = 1000;

std::vector<FurtherLog> further_logs(const Arguments& arguments) {
  constexpr std::size_t most_further_logs = 30;
  if (arguments.all("also").size() > most_further_logs)
    throw InputError(fmt::format("--also can be given at most {} times", most_further_logs));
  std::vector<FurtherLog> logs;
  for (const auto& [name, value] : arguments.in_order()) {
    if (name == "also") {
      logs.push_back({read_gc_logs({value})});
      warn_all(logs.back().log.warnings);
    } else if (name == "also-flags") {
      if (logs.empty() || logs.back().flags)
        throw InputError("each --also-flags must follow the --also LOG that it describes");
      logs.back().flags = split_flags(value);
    }
  }
  return logs;
}

FlagFileContext logged_machine(const GcLog& log, const CalibrationOptions& options) {
  JvmLaunch machine{.jdk = options.jdk.value_or(logged_jdk(log))};
  machine.cpus = options.cpus.value_or(log.header.cpus.value_or(machine.cpus));
  machine.memory = log.header.memory.value_or(machine.memory);
  return {machine, log.header.memory.has_value(), options.cpus || log.header.cpus};
}

Subject read_scenario_subject(const Arguments& arguments) {
  if (arguments.positionals().size() > 1) throw InputError("give one scenario, or the logs of one run");
  for (const char* option : options_of_a_log) {
    if (arguments.has(option)) {
      throw InputError(fmt::format("--{} is for a log, and {} is a scenario; leave it out", option,
                                   arguments.positionals().front()));
    }
  }
  Subject subject{read_scenario(arguments.positionals().front())};
  describe_logged_service(arguments, subject.scenario);
  return subject;
}

/// A log store's export ends in .json too.
bool shows_collections(const std::string& path) {
  std::error_code told_on_reading;
  return std::filesystem::is_regular_file(path, told_on_reading) && LogFile(path, {}).opening().id;
}

}  // namespace

bool names_scenario(const std::string& path) {
  const std::string lower = to_lower(path);
  return lower.ends_with(".yaml") || lower.ends_with(".yml") ||
         (lower.ends_with(".json") && !shows_collections(path));
}

void add_window_options(Options& options) {
  options.value("from", "TIME", "fit only what the log shows after this, such as 10min")
      .value("to", "TIME", "and before this")
      .value("busy-cpus", "N", "how many CPUs the program keeps busy, which a log cannot tell");
}

CalibrationOptions window_options(const Arguments& arguments) {
  CalibrationOptions options{.busy_cpus = arguments.number("busy-cpus", 0.001, most_cpus_taken),
                             .from = arguments.duration("from"),
                             .to = arguments.duration("to")};
  if (!options.busy_cpus) options.busy_cpus = busy_cpus_of_request_options(arguments);
  if (options.from && options.to && *options.from >= *options.to)
    throw InputError("--from must be before --to");
  return options;
}

void add_further_log_options(Options& options) {
  options.repeated("also", "LOG", "another run of the same program, under any flags, JDK or collector")
      .repeated("also-flags", "\"FLAGS\"", "the flags of the --also before it; otherwise they are inferred");
}

Calibration calibrate_as_asked(const Arguments& arguments, const GcLog& log, CalibrationOptions options) {
  options.also = further_logs(arguments);
  options.jobs = jobs_of(arguments);
  Progress progress("Fitting");
  options.progress = [&](double share) { progress.on_progress(share); };
  Calibration calibration = calibrate(log, options);
  progress.clear();
  warn_all(calibration.warnings);
  return calibration;
}

void add_subject_options(Options& options) {
  options.positionals("LOG...|SCENARIO", 1, Options::any_number)
      .value("logged-flags", "\"FLAGS\"",
             "the flags that the logged JVM ran with; otherwise they are inferred")
      .value("logged-flags-file", "FILE", "likewise, from an argument file, options file or start script")
      .value("logged-jdk", "N", "its JDK release, where the log does not say")
      .value("logged-cpus", "N", "its machine's processors or CPU quota, which a plain log does not show");
  add_window_options(options);
  add_further_log_options(options);
}

Subject read_subject(const Arguments& arguments) {
  if (names_scenario(arguments.positionals().front())) return read_scenario_subject(arguments);
  const GcLog log = read_gc_logs(arguments.positionals());
  warn_all(log.warnings);
  CalibrationOptions options = window_options(arguments);
  if (const auto jdk = arguments.integer("logged-jdk", oldest_jdk_taken, newest_jdk_taken)) {
    options.jdk = static_cast<int>(*jdk);
  }
  JvmLaunch machine;
  apply_cpus_option(arguments, "logged-cpus", machine);
  if (arguments.has("logged-cpus")) options.cpus = machine.cpus;
  if (const auto file = arguments.text("logged-flags-file")) {
    FlagFile read = interpret_flag_file(*file, logged_machine(log, options));
    warn_all(read.warnings);
    options.flags = std::move(read.flags);
    if (read.memory) options.memory = read.memory;
    if (read.cpu_limit) {
      set_cpus(machine, fmt::format("{:.0f}m", *read.cpu_limit * 1000));
      options.cpus = machine.cpus;
    }
  }
  if (const auto flags = arguments.text("logged-flags")) {
    options.flags = add_flags(options.flags.value_or(Words()), split_flags(*flags));
  }
  Calibration calibration = calibrate_as_asked(arguments, log, std::move(options));
  if (machine.cpu_quota) adopt_logged_quota(calibration.scenario, *machine.cpu_quota);
  describe_logged_service(arguments, calibration.scenario);
  return {calibration.scenario, std::move(calibration)};
}

void add_load_options(Options& options) {
  options.value("load", "FACTOR", "scales the allocation and request rates, and leaves the live set as it is")
      .value("live", "FACTOR", "scales the live set");
}

void apply_load_options(const Arguments& arguments, Scenario& scenario) {
  const auto load = arguments.number("load", least_load_factor, most_load_factor);
  const auto live = arguments.number("live", least_load_factor, most_load_factor);
  if (!load && !live) return;
  auto* workload = std::get_if<StatisticalSpec>(&scenario.workload);
  if (workload == nullptr) {
    throw InputError(
        "--load and --live are for a statistical workload; for K-means, set workload.speed or "
        "workload.points");
  }
  workload->load *= load.value_or(1);
  workload->live *= live.value_or(1);
}

}  // namespace heapcast::cli
