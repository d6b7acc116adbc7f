#include "tools/cli/shared_options.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_value.hpp"
#include "models/jvm/flag_words.hpp"
#include "sim/core/input_error.hpp"
#include "tools/cli/service_options.hpp"
#include "tools/formats/flags/flag_file.hpp"
#include "tools/formats/scenario/limits.hpp"
#include "tools/formats/scenario/service_slots.hpp"

namespace heapcast::cli {
namespace {

/// The flag that sizes the heap from the machine's memory, if one does.
std::optional<std::string> share_of_memory_in(const Words& flags) {
  std::optional<std::string> largest;
  std::optional<std::string> first;
  const auto has = [&](std::string_view name) { return std::ranges::count(flags, name, flag_name_of) > 0; };
  for (const std::string& word : flags) {
    const std::string_view name = flag_name_of(word);
    if (name.ends_with("RAMPercentage") || name.ends_with("RAMFraction"))
      (name.starts_with("Initial") ? first : largest) = word;
  }
  if (has("MaxRAM")) return std::nullopt;
  if (largest && !has("Xmx") && !has("MaxHeapSize")) return largest;
  return has("Xms") || has("InitialHeapSize") ? std::nullopt : first;
}

}  // namespace

void add_jvm_options(Options& options) {
  options
      .value("jdk", "N", "the JDK release, such as 21 or 17.0.11; one that is not modelled uses the nearest")
      .value("jvm-flags", "\"FLAGS\"", "the JVM's flags, which replace any others")
      .value("jvm-flags-file", "FILE",
             "read the JVM's flags from any file that holds them; FILE:LINE or FILE:NAME chooses among "
             "several JVMs")
      .value("cpus", "N", "the machine's processors, or a CPU quota such as 0.5 or 1500m")
      .value("memory", "SIZE", "the machine's or container's memory, such as 16g")
      .allow_jvm_words();
}

Words apply_jvm_options(const Arguments& arguments, JvmLaunch& launch) {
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
  Words warnings;
  bool memory_is_known = arguments.has("memory") || launch.memory != JvmLaunch().memory;
  if (file) {
    FlagFile read = interpret_flag_file(*file, {launch, arguments.has("memory"), arguments.has("cpus")});
    launch.flags = std::move(read.flags);
    launch.memory = read.memory.value_or(launch.memory);
    if (read.cpu_limit) set_cpus(launch, fmt::format("{:.0f}m", *read.cpu_limit * 1000));
    memory_is_known = memory_is_known || read.memory;
    warnings = std::move(read.warnings);
  }
  if (flags) {
    for (std::string& word : split_flags(*flags)) launch.flags.push_back(std::move(word));
  }
  if (!arguments.jvm_words().empty()) launch.flags = add_flags(launch.flags, arguments.jvm_words());
  if (const auto share = share_of_memory_in(launch.flags); share && !memory_is_known) {
    warnings.push_back(
        fmt::format("{:.80} is a share of the machine's memory, which is assumed to be {}; give the real "
                    "one, or the container's limit, with --memory",
                    *share, flag_size_text(launch.memory)));
  }
  warn_all(warnings);
  return warnings;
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
    if (name.ends_with("flags-file"))
      replacing.inputs.push_back(value.substr(0, value.rfind(':')));  // FILE:LINE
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
