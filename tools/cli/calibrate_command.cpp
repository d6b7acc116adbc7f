#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <filesystem>

#include "models/jvm/flag_words.hpp"
#include "sim/core/input_error.hpp"
#include "tools/analysis/fit/calibration_file.hpp"
#include "tools/analysis/fit/logged_service.hpp"
#include "tools/analysis/fit/parameters.hpp"
#include "tools/analysis/summary/metrics.hpp"
#include "tools/cli/log_options.hpp"
#include "tools/cli/priors_option.hpp"
#include "tools/cli/service_options.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/cli/sweep_options.hpp"
#include "tools/collectors/parts/logs/read_logs.hpp"
#include "tools/formats/scenario/service_slots.hpp"
#include "tools/report/text/summary_text.hpp"
#include "tools/support/authorship.hpp"
#include "tools/support/json_text.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/staged_output.hpp"
#include "tools/support/text.hpp"
#include "tools/support/text_table.hpp"

namespace heapcast::cli {
namespace {

Options calibrate_options() {
  Options options(
      "calibrate LOG... [JVM] --out FILE [OPTION]...",
      "Works out from a GC log how the program allocates and how fast the machine is, and writes that as a "
      "scenario. The JVM options say how the logged JVM was run; without them its flags are inferred.");
  options.positionals("LOG", 1, Options::any_number);
  add_jvm_options(options);
  add_window_options(options);
  add_service_options(options);
  add_further_log_options(options);
  add_jobs_option(options);
  add_priors_option(options);
  options.value("out", "FILE", "the scenario to write");
  add_replace_option(options);
  add_json_option(options);
  options.example("heapcast calibrate gc.log --jvm-flags=\"-Xms4g -Xmx4g\" --out app.yaml")
      .example("heapcast calibrate gc.log* --from 10min --to 2h --out busy.yaml", "a part of a rotated log");
  return options;
}

CalibrationOptions logged_settings(const Arguments& arguments, const GcLog& log) {
  CalibrationOptions options = window_options(arguments);
  JvmLaunch launch{.jdk = logged_jdk(log)};
  launch.cpus = log.header.cpus.value_or(launch.cpus);
  launch.memory = log.header.memory.value_or(launch.memory);
  const JvmLaunch logged = launch;
  apply_jvm_options(arguments, launch);
  if (arguments.has("jdk")) options.jdk = launch.jdk;
  options.version = launch.version;
  if (arguments.has("cpus") || launch.cpus != logged.cpus) options.cpus = launch.cpus;
  if (arguments.has("memory") || launch.memory != logged.memory) options.memory = launch.memory;
  if (arguments.has("jvm-flags") || !launch.flags.empty()) options.flags = launch.flags;
  options.priors = priors_of(arguments);
  return options;
}

void add_what_no_log_shows(const Arguments& arguments, Scenario& scenario) {
  JvmLaunch machine;
  apply_cpus_option(arguments, "cpus", machine);
  if (machine.cpu_quota) adopt_logged_quota(scenario, *machine.cpu_quota);
  apply_request_options(arguments, scenario);
  apply_logged_rss(arguments, scenario);
}

std::string calibration_text(const Calibration& calibration) {
  const JvmLaunch& launch = calibration.scenario.jvm;
  TextTable table;
  table.add_row({"", "As logged", "Simulated"});
  for (const char* name :
       {"collections", "cycles", "full_gcs", "pause_total", "pause_max", "heap_after_gc", "elapsed"}) {
    const Metric& metric = find_metric(name);
    table.add_row({std::string(metric.label), human_value(metric.unit, metric.value(calibration.logged)),
                   human_value(metric.unit, metric.value(calibration.reproduced))});
  }
  std::string text = fmt::format("JDK {} on {}: {}\n\n{}\n", launch.jdk, cpus_in_words(launch),
                                 printable(join_flags(launch.flags)), table.render());
  for (const std::string& note : calibration.scenario.fit.notes) text += wrap(printable(note), 100) + "\n";
  return text;
}

void check_scenario_place(const std::string& path, const Replacing& replacing) {
  const std::string start = start_of_file(path);
  const bool holds_other = !start.empty() && !start.starts_with("# Fitted by heapcast");
  const std::string folder = std::filesystem::absolute(path).parent_path().string();
  for (const std::string& input : replacing.inputs) {
    if (same_file(input, path) || (holds_other && same_file(input, folder)))
      throw InputError(
          fmt::format("--out {} would replace the log or another input; choose another file", path));
  }
  // The shell turns `--out gc.log*` into a log's name, and that log may be one of heapcast's own.
  if (holds_other && !replacing.any) {
    throw InputError(fmt::format(
        "--out {} would replace a file that calibrate did not write; choose another, or add --replace",
        path));
  }
  check_writable(path, replacing);
}

}  // namespace

void calibrate_command(const Words& words) {
  const Arguments arguments = calibrate_options().parse(words);
  if (!arguments.has("out")) throw InputError("say where the scenario goes, as in --out app.yaml");
  const std::string path = *arguments.text("out");
  if (path.empty()) throw InputError("--out needs the name of a file, as in --out app.yaml");
  check_scenario_place(path, replacing_of(arguments));
  const GcLog log = read_gc_logs(arguments.positionals());
  warn_all(log.warnings);
  Calibration calibration = calibrate_as_asked(arguments, log, logged_settings(arguments, log));
  add_what_no_log_shows(arguments, calibration.scenario);
  write_file(path, write_calibration(calibration), replacing_of(arguments));

  if (!arguments.has("json"))
    return print(fmt::format("{}\nWritten to {}\n", calibration_text(calibration), path));
  const nlohmann::ordered_json json{{"jdk", calibration.scenario.jvm.jdk},
                                    {"flags", calibration.scenario.jvm.flags},
                                    {"logged", summary_json(calibration.logged)},
                                    {"reproduced", summary_json(calibration.reproduced)},
                                    {"notes", calibration.scenario.fit.notes},
                                    {"warnings", calibration.warnings},
                                    {"log_warnings", log.warnings},
                                    {"parameters", beliefs_json(calibration.parameters)},
                                    {"guessed_priors", beliefs_json(fit::guessed_priors())}};
  print(json_text(json));
}

}  // namespace heapcast::cli
