#include "tools/cli/scenario_options.hpp"

#include <fmt/core.h>

#include "models/collectors/registry.hpp"
#include "sim/core/input_error.hpp"
#include "tools/cli/service_options.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/formats/scenario/scenario_file.hpp"
#include "tools/support/text.hpp"

namespace heapcast::cli {
namespace {

std::optional<std::string> why_refused(const JvmLaunch& launch) {
  try {
    const Jvm started(launch);
  } catch (const InputError& refusal) {
    return refusal.what();
  }
  return std::nullopt;
}

}  // namespace

void check_written_flags(const Scenario& scenario, const JvmLaunch& written) {
  if (scenario.flags_place.empty()) return;
  if (const auto refusal = why_refused(written); refusal && refusal == why_refused(scenario.jvm))
    throw InputError(fmt::format("{}: jvm.flags: {}", scenario.flags_place, *refusal));
}

void add_scenario_options(Options& options) {
  add_jvm_options(options);
  options.repeated("set", "PATH=VALUE", "change a key of the scenario, such as workload.points=1000000")
      .value("seed", "N",
             "the random seed, in place of the scenario's; another seed is like running the program again");
  add_service_options(options);
}

void apply_scenario_options(const Arguments& arguments, Scenario& scenario, Unsimulated unsimulated) {
  apply_logged_rss(arguments, scenario);
  apply_request_options(arguments, scenario);
  const JvmLaunch before = scenario.jvm;
  try {
    for (const std::string& setting : arguments.all("set")) {
      const auto equals = setting.find('=');
      if (equals == std::string::npos) {
        throw InputError(fmt::format("{}: write PATH=VALUE, such as workload.loops=8", quote(setting)));
      }
      set_key(scenario, std::string(trim(setting.substr(0, equals))), setting.substr(equals + 1));
    }
    if (arguments.has("set")) check_scenario(scenario);
  } catch (const InputError& error) {
    throw InputError(fmt::format("--set {}", error.what()));
  }
  if (const auto seed = arguments.text("seed")) set_key(scenario, "seed", *seed);
  apply_jvm_options(arguments, scenario.jvm);
  check_written_flags(scenario, before);
  const JvmLaunch& after = scenario.jvm;
  const bool fitted = scenario.fit.cost > 0;
  if (fitted && after.flags == before.flags && after.jdk == before.jdk && after.cpus == before.cpus) return;
  if (unsimulated == Unsimulated::refused) return require_simulated(after);
  if (const CollectorModel& model = model_of(Jvm(after)); model.only_replayed) {
    warn(
        fmt::format("{0} is not simulated: heapcast does not model when its concurrent cycles start. The "
                    "memory figures hold for "
                    "a heap of fixed size, but do not rely on the collections or the pauses of this run.",
                    model.title));
  }
}

}  // namespace heapcast::cli
