#include <nlohmann/json.hpp>

#include "tools/cli/command.hpp"
#include "tools/cli/options.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/report/text/flag_listing.hpp"
#include "tools/support/json_text.hpp"

namespace heapcast::cli {

void flags_command(const Words& words) {
  Options options(
      "flags [JVM] [OPTION]...",
      "Shows the settings that a JVM would end up with: the given flags, then its defaults and ergonomics. "
      "Refuses what the JVM would refuse, and warns of flags that cancel each other or are not modelled. "
      "Unless told otherwise, the JDK is 25 and the machine has 2 CPUs and 24g of memory.");
  add_jvm_options(options);
  add_json_option(options);
  options.toggle("all", "list every modelled flag of this JDK and collector, with its range")
      .example("heapcast flags -Xmx8g --cpus 16", "region size and workers")
      .example("heapcast flags --jvm-flags-file jvm.options --jdk 17 --memory 4g", "in a 4 GiB container")
      .example("heapcast flags --all " + example_collector_switch(), "what can be set");
  const Arguments arguments = options.parse(words);

  JvmLaunch launch;
  const Words of_input = apply_jvm_options(arguments, launch);
  const Jvm jvm(launch);
  warn_all(jvm.warnings());
  const bool all = arguments.has("all");
  if (arguments.has("json")) {
    auto json = nlohmann::ordered_json::parse(settings_json(jvm, all));
    auto& warnings = json["warnings"];
    const nlohmann::ordered_json first(of_input);
    warnings.insert(warnings.begin(), first.begin(), first.end());
    print(json_text(json));
  } else {
    print(all ? describe_all_flags(jvm) : describe_settings(jvm));
  }
}

}  // namespace heapcast::cli
