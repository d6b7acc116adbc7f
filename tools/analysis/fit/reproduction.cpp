#include "tools/analysis/fit/reproduction.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "tools/analysis/fit/fatal_end.hpp"
#include "tools/collectors/parts/runs/recording.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast::fit {
namespace {

// Beyond these, the run counts as not reproducing the log.
constexpr double collections_slack = 0.15;
constexpr double pause_total_slack = 0.2;
constexpr double committed_slack = 0.2;
// A collector settles within about this many collections (a guess).
constexpr std::int64_t collections_of_excerpt = 50;

std::vector<std::string> gaps_of(const Summary& run, const Calibration& calibration) {
  const Summary& logged = calibration.logged;
  const auto differs = [](double simulated, double real, double slack) {
    return std::abs(simulated - real) > slack * real;
  };
  std::vector<std::string> misses;
  if (const bool completes = run.outcome == Outcome::completed;
      completes == ends_out_of_memory(calibration.log))
    misses.emplace_back(completes ? "it does not run out of memory" : "it runs out of memory");
  if (run.outcome != Outcome::completed && run.collections == 0) return misses;
  if (std::abs(run.collections - logged.collections) > 2 &&
      differs(static_cast<double>(run.collections), static_cast<double>(logged.collections),
              collections_slack)) {
    misses.push_back(
        fmt::format("{} collections against {} in the log", run.collections, logged.collections));
  }
  if (tools_of(calibration.log.collector).collects_in_pauses &&
      differs(run.pause_total.real(), logged.pause_total.real(), pause_total_slack)) {
    misses.push_back(fmt::format("{} of pauses against {} in the log", human_duration(run.pause_total),
                                 human_duration(logged.pause_total)));
  }
  if (std::abs(run.forced_full_gcs - logged.forced_full_gcs) > 1 &&
      std::min(run.forced_full_gcs, logged.forced_full_gcs) == 0) {
    misses.push_back(
        fmt::format("{} Full GCs against {} in the log", run.forced_full_gcs, logged.forced_full_gcs));
  }
  if (run.peak_committed && logged.peak_committed &&
      differs(run.peak_committed->real(), logged.peak_committed->real(), committed_slack)) {
    misses.push_back(fmt::format("{} of heap committed against {} in the log",
                                 human_size(*run.peak_committed), human_size(*logged.peak_committed)));
  }
  return misses;
}

}  // namespace

std::string misfit_of(const Summary& run, const Calibration& calibration) {
  const std::vector<std::string> misses = gaps_of(run, calibration);
  if (misses.empty()) return "";
  const bool excerpt = (!calibration.log.from_jvm_start || !calibration.log.gaps.empty()) &&
                       calibration.logged.collections < collections_of_excerpt;
  return fmt::format("The simulation does not reproduce the log ({}), so trust its answers less. {}",
                     join(misses, "; "),
                     excerpt ? "The log is a short excerpt, which does not show how the collector had "
                               "adapted before it began. Give a longer part of it."
                             : "A JVM flag that the log does not reveal can cause this, so give all the "
                               "flags of the logged run.");
}

void check_reproduction(Calibration& calibration) {
  calibration.reproduced = summarize_run(calibration.scenario);
  if (gaps_of(calibration.reproduced, calibration).empty()) return;
  // One run of a short log may miss by chance, so most of several have to.
  const int runs = runs_wanted(calibration.logged.collections);
  int misses = 1;
  for (Scenario again = calibration.scenario; ++again.seed < calibration.scenario.seed + runs;)
    misses += gaps_of(summarize_run(again), calibration).empty() ? 0 : 1;
  if (2 * misses < runs) return;
  calibration.misfit = misfit_of(calibration.reproduced, calibration);
  calibration.warnings.push_back(calibration.misfit);
}

}  // namespace heapcast::fit
