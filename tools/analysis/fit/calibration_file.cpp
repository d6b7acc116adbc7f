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
      {"workload.threads", "busy; a log cannot show this"},
      {"workload.layout", "The objects that the sizes hold for. Flags that change the layout convert them."},
      {"workload.populations",
       "What outlives its allocation. Exponential lifetimes come from the survivors. Permanent data is what "
       "start-up "
       "keeps. A queue or cache holds what marking and Full GCs found alive. Large ones were humongous; "
       "their sizes are guesses. Stragglers are the few objects that keep a region from being all garbage."},
      {"workload.phases",
       "The log's course, without its pauses. Shares are of the bytes allocated. An object size stands for "
       "the cost of copying."},
      {"profile.sites", "Where the recorded program allocated. These change only the names in profiles."},
      {"fit",
       "How unsure the fit is. The ranges of whatif come from the ensemble, which the log-normal sigmas sum "
       "up."},
  };
  return write_scenario(calibration.scenario, style);
}

}  // namespace heapcast
