#include "tools/analysis/fit/calibration_file.hpp"

#include <fmt/core.h>

#include "tools/formats/scenario/scenario_file.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast {

std::string write_calibration(const Calibration& calibration) {
  const Summary& logged = calibration.logged;
  const Summary& run = calibration.reproduced;
  YamlStyle style{.omit_defaults = true};
  style.comments = {
      {"",
       fmt::format(
           "Fitted by heapcast calibrate to a log of {}. The log has {} collections and {} of pauses; this "
           "scenario gives {} and {}. It describes the program, so it holds under other flags.",
           human_duration(logged.elapsed), logged.collections, human_duration(logged.pause_total),
           run.collections, human_duration(run.pause_total))},
      {"jvm", "How the logged JVM was run."},
      {"costs", "CPU time of one thread on the logged machine."},
      {"workload.threads", "busy threads; a GC log does not show this"},
      {"workload.layout",
       "The object layout for which the sizes are given. Under flags that change it, they are converted."},
      {"workload.populations",
       "The kinds of object that do not die at once. Exponential lifetimes are estimated from the survivors "
       "of young pauses. Permanent data is what start-up keeps. A queue or cache holds the live set that "
       "marking and Full GCs found. Large objects were humongous, and their sizes are guesses. Stragglers "
       "are the few objects that keep a region from being all garbage."},
      {"workload.phases",
       "The logged run over time, without its pauses. Shares are of the bytes allocated. An object size is "
       "chosen to give the logged cost of copying."},
      {"profile.sites", "Where the recorded program allocated. These change only the names in profiles."},
      {"fit",
       "The uncertainty of the fit. The ranges of whatif come from the ensemble of plausible fits, and the "
       "log-normal sigmas summarize it."},
  };
  return write_scenario(calibration.scenario, style);
}

}  // namespace heapcast
