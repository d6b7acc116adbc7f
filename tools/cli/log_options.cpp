#include "tools/cli/log_options.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_words.hpp"
#include "models/scenario_warnings.hpp"
#include "sim/core/input_error.hpp"
#include "tools/analysis/fit/logged_service.hpp"
#include "tools/analysis/forecast/continuation.hpp"
#include "tools/analysis/forecast/refused_flags.hpp"
#include "tools/cli/progress.hpp"
#include "tools/cli/scenario_options.hpp"
#include "tools/cli/service_options.hpp"
#include "tools/cli/sweep_options.hpp"
#include "tools/collectors/parts/fit/objective.hpp"
#include "tools/collectors/parts/logs/log_file.hpp"
#include "tools/collectors/parts/logs/read_logs.hpp"
#include "tools/formats/flags/flag_file.hpp"
#include "tools/formats/scenario/limits.hpp"
#include "tools/formats/scenario/scenario_file.hpp"
#include "tools/formats/scenario/service_slots.hpp"
#include "tools/support/quantities.hpp"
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
  options.value("from", "TIME", "use only the part of the log after this time, such as 10min")
      .value("to", "TIME", "use only the part of the log before this time")
      .value("busy-cpus", "N", "the application's CPU use, which a GC log does not show; 2.5 is 250% in top");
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
  options
      .repeated("also", "LOG",
                "add the log of another run of the same program, under any flags, JDK or collector")
      .repeated("also-flags", "\"FLAGS\"",
                "the JVM flags of the preceding --also log; otherwise they are inferred");
}

namespace {

Calibration calibrate_quietly(const Arguments& arguments, const GcLog& log, CalibrationOptions options) {
  check_logged_requests(arguments, options.cpus.value_or(log.header.cpus.value_or(most_cpus_taken)));
  options.also = further_logs(arguments);
  options.jobs = jobs_of(arguments);
  Progress progress("Fitting");
  options.progress = [&](double share) { progress.on_progress(share); };
  Calibration calibration = calibrate(log, options);
  progress.clear();
  return calibration;
}

}  // namespace

Calibration calibrate_as_asked(const Arguments& arguments, const GcLog& log, CalibrationOptions options) {
  Calibration calibration = calibrate_quietly(arguments, log, std::move(options));
  warn_all(calibration.warnings);
  return calibration;
}

void add_logged_jvm_options(Options& options) {
  options
      .value("logged-flags", "\"FLAGS\"",
             "the flags that the logged JVM ran with; otherwise they are inferred")
      .value("logged-flags-file", "FILE",
             "read the logged JVM's flags from an argument file, options file or start script")
      .value("logged-jdk", "N", "the logged JVM's JDK release, if the log does not say")
      .value("logged-cpus", "N",
             "the logged machine's processors or CPU quota, which a plain log does not show");
}

void apply_logged_jvm_options(const Arguments& arguments, const GcLog& log, CalibrationOptions& options) {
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
}

void add_subject_options(Options& options) {
  options.positionals("LOG...|SCENARIO", 1, Options::any_number);
  add_logged_jvm_options(options);
  add_window_options(options);
  add_further_log_options(options);
}

Subject read_subject_for_advice(const Arguments& arguments, const CalibrationOptions& limits) {
  if (names_scenario(arguments.positionals().front())) return read_scenario_subject(arguments);
  const GcLog log = read_gc_logs(arguments.positionals());
  warn_all(log.warnings);
  CalibrationOptions options = window_options(arguments);
  options.most_regions = limits.most_regions;
  options.out_of_time = limits.out_of_time;
  options.skips_check = limits.skips_check;
  apply_logged_jvm_options(arguments, log, options);
  Calibration calibration = calibrate_quietly(arguments, log, std::move(options));
  for (const std::string& warning : calibration.warnings) {
    if (warning != calibration.misfit) warn(warning);
  }
  JvmLaunch machine;
  apply_cpus_option(arguments, "logged-cpus", machine);
  if (machine.cpu_quota) adopt_logged_quota(calibration.scenario, *machine.cpu_quota);
  describe_logged_service(arguments, calibration.scenario);
  return {calibration.scenario, std::move(calibration)};
}

Subject read_subject(const Arguments& arguments) {
  Subject subject = read_subject_for_advice(arguments);
  if (!subject.scenario.fit.misfit.empty()) warn(subject.scenario.fit.misfit);
  return subject;
}

void warn_of_changes(const Subject& subject, const Scenario& changed) {
  const Words told = subject.calibration ? subject.calibration->warnings : Words();
  for (const std::string& warning : warnings_of(changed, Jvm(changed.jvm))) {
    if (std::ranges::count(told, warning) == 0) warn(warning);
  }
}

void add_length_option(Options& options) {
  options.value("for", "TIME",
                "run the program for this long in all, such as 7d, beyond the end of its log or scenario");
}

std::optional<Duration> length_asked(const Arguments& arguments, const Scenario& scenario) {
  constexpr double most_regions_simulated = 5e6;  // some seconds for each run
  const std::optional<Duration> length = arguments.duration("for");
  const auto* program = std::get_if<StatisticalSpec>(&scenario.workload);
  if (length && (!length->positive() || *length > longest_program))
    throw InputError(
        fmt::format("--for must be more than 0, and at most {}", format_duration(longest_program)));
  if (!length || program == nullptr) return length;
  const Jvm jvm(scenario.jvm);
  const double regions =
      program->load * program->repeat * (fit::allocation_of(*program) / model_of(jvm).region_size(jvm));
  const double most_seconds =
      to_seconds(length_of(*program)) * std::max(1.0, most_regions_simulated / (regions + 1));
  // A leak ends the run by itself, if it fills the heap in that time.
  const bool ends_sooner =
      scenario.fit.leak * most_regions_simulated > jvm.size("MaxHeapSize") / model_of(jvm).region_size(jvm);
  if (to_seconds(*length) <= most_seconds || ends_sooner) return length;
  warn(fmt::format(
      "--for: only the first {} are simulated, and counts and totals are for that time; after it, the "
      "program would behave the same{}",
      human_duration(seconds(most_seconds)), scenario.fit.leak > 0 ? ", apart from its leak" : ""));
  return seconds(most_seconds);
}

void add_traffic_option(Options& options) {
  options.value("traffic", "FACTOR",
                "like --load, but data with a limited lifetime, such as sessions, grows too");
}

double traffic_asked(const Arguments& arguments) {
  return arguments.number("traffic", least_load_factor, most_load_factor).value_or(1);
}

Scenario changed_as_asked(const Arguments& arguments, const Subject& subject) {
  Scenario scenario = subject.scenario;
  if (scenario.name.empty()) scenario.name = arguments.positionals().front();
  apply_scenario_options(arguments, scenario);
  apply_load_options(arguments, scenario);
  // Advice must start the JVM that it is for.
  if (const Words refused = newly_refused_flags(subject.scenario.jvm, scenario.jvm); !refused.empty()) {
    for (const std::string& word : refused) std::erase(scenario.jvm.flags, word);
    warn(scenario.fit.notes.emplace_back(describe_refusals(refused, scenario.jvm.jdk)));
  }
  warn_of_changes(subject, scenario);
  if (subject.calibration)  // so that the JSON and the page have them too
    std::ranges::copy(subject.calibration->log.warnings, std::back_inserter(scenario.fit.notes));
  if (arguments.has("traffic")) scenario = with_traffic(std::move(scenario), traffic_asked(arguments));
  const std::optional<Duration> length = length_asked(arguments, scenario);
  return length ? continued(std::move(scenario), *length) : scenario;
}

void add_load_options(Options& options) {
  options
      .value("load", "FACTOR",
             "multiply the allocation and request rates by this, and leave the live set as it is")
      .value("live", "FACTOR", "multiply the live set by this");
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
