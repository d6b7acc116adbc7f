#include "tools/cli/shared_options.hpp"

#include <algorithm>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_words.hpp"
#include "sim/core/input_error.hpp"
#include "tools/cli/service_options.hpp"
#include "tools/formats/flags/flag_file.hpp"
#include "tools/formats/scenario/limits.hpp"

namespace heapcast::cli {

void add_jvm_options(Options& options) {
  options
      .value("jdk", "N", "the JDK release, such as 21 or 17.0.11; one that is not modelled uses the nearest")
      .value("jvm-flags", "\"FLAGS\"", "the JVM's flags, in place of any others")
      .value("jvm-flags-file", "FILE", "likewise, from an argument file, options file or start script")
      .value("cpus", "N", "the machine's processors, or a CPU quota such as 0.5 or 1500m")
      .value("memory", "SIZE", "the machine's or container's memory, such as 16g")
      .allow_jvm_words();
}

void apply_jvm_options(const Arguments& arguments, JvmLaunch& launch) {
  if (const auto version = arguments.text("jdk");
      version && version->find_first_of(".u") != std::string::npos) {
    launch.jdk = parse_jdk_release(*version).feature;
    launch.version = *version;
  } else if (const auto jdk = arguments.integer("jdk", oldest_jdk_taken, newest_jdk_taken)) {
    launch.jdk = static_cast<int>(*jdk);
  }
  apply_cpus_option(arguments, "cpus", launch);
  launch.memory = arguments.size("memory").value_or(launch.memory);
  if (arguments.has("memory") && (launch.memory < least_memory_taken || launch.memory > most_memory_taken)) {
    throw InputError("--memory must be from 8m to 64t");
  }

  const auto flags = arguments.text("jvm-flags");
  const auto file = arguments.text("jvm-flags-file");
  if (flags || file) launch.flags.clear();
  if (file) launch.flags = read_flag_file(*file, launch.jdk);
  if (flags) {
    for (std::string& word : split_flags(*flags)) launch.flags.push_back(std::move(word));
  }
  if (!arguments.jvm_words().empty()) launch.flags = add_flags(launch.flags, arguments.jvm_words());
}

bool has_jvm_options(const Arguments& arguments) {
  for (const char* name : {"jdk", "jvm-flags", "jvm-flags-file", "cpus", "memory"}) {
    if (arguments.has(name)) return true;
  }
  return !arguments.jvm_words().empty();
}

void add_out_option(Options& options) {
  options.value("out", "DIR", "where the files go (default: heapcast-out)");
  add_replace_option(options);
}

void add_replace_option(Options& options) {
  options.toggle("replace", "write over files that heapcast did not write, or over another sweep");
}

Replacing replacing_of(const Arguments& arguments) {
  Replacing replacing{.any = arguments.has("replace"), .inputs = arguments.positionals()};
  for (const auto& [name, value] : arguments.in_order()) {
    if (name != "out") replacing.inputs.push_back(value);
  }
  std::ranges::replace(replacing.inputs, std::string("-"), std::string("/dev/stdin"));
  return replacing;
}

std::string out_folder(const Arguments& arguments) {
  return arguments.text("out").value_or("heapcast-out");
}

void add_json_option(Options& options) {
  options.toggle("json", "print the figures as JSON");
}

std::string example_collector_switch() {
  return "-XX:+" + std::string(all_collectors()[1]->flags.selector.name);
}

}  // namespace heapcast::cli
