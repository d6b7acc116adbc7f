#include "tools/analysis/fit/recorded_facts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/core/input_error.hpp"
#include "tools/analysis/fit/calibrate.hpp"
#include "tools/analysis/fit/logged_service.hpp"
#include "tools/collectors/parts/jfr/recorded_program.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast::fit {
namespace {

// Guesses. Fewer samples show mostly the compilers' warm-up. On a machine that is this full, of which others
// have this much, or under this much throttling, the JVM used what it got and not what it wanted.
constexpr std::size_t fewest_cpu_samples = 3;
constexpr double full_machine = 0.85;
constexpr double felt_share_of_others = 0.1;
constexpr double felt_throttling = 0.05;

template <class Record>
Duration time_within(const std::vector<Record>& records, Duration from, Duration to) {
  Duration total;
  auto record = std::ranges::partition_point(records, [&](const Record& each) { return each.end() <= from; });
  for (; record != records.end() && record->start < to; ++record)
    total += std::max(std::min(record->end(), to) - std::max(record->start, from), Duration());
  return std::min(total, to - from);
}

struct CpuUse {
  std::vector<double> busy;  ///< of the program, while it was allowed to run
  std::vector<double> machine;
  std::vector<double> others;
};

/// The collector's part is taken out. Concurrent workers share the CPUs with the program, so they got no more
/// than their part of all that was used.
CpuUse measure_cpu_use(const GcLog& log, const Jvm& jvm, double cpus) {
  const auto threads = [&](std::string_view flag) {
    return std::clamp<double>(jvm.has(flag) ? jvm.real(flag) : 1, 1, cpus);
  };
  const std::vector<jfr::CpuSample>& samples = log.plug_ins.get<RecordedProgram>().cpu;
  CpuUse use;
  for (std::size_t i = 1; i < samples.size(); ++i) {
    const Duration from = samples[i - 1].time;
    const Duration to = samples[i].time;
    if (from < log.program_start || to > log.end || to <= from) continue;
    const double paused = time_within(log.pauses, from, to) / (to - from);
    const double running = 1 - paused - time_within(log.stalls, from, to) / (to - from);
    if (running < 0.25) continue;
    const double in_cycles = std::min(time_within(log.cycles, from, to) / (to - from), 1 - paused);
    const double outside_pauses = std::max(samples[i].jvm - paused * threads("ParallelGCThreads"), 0.0);
    const double workers = threads("ConcGCThreads");
    const double concurrent = std::min(in_cycles * workers, outside_pauses * workers / (workers + 1));
    use.busy.push_back((outside_pauses - concurrent) / running);
    use.machine.push_back(samples[i].machine);
    use.others.push_back(samples[i].others);
  }
  return use;
}

std::optional<double> recorded_busy_cpus(Calibration& calibration) {
  const Scenario& scenario = calibration.scenario;
  const double throttled = calibration.log.plug_ins.get<RecordedProgram>().throttled_share;
  if (throttled > felt_throttling) {
    calibration.warnings.push_back(
        fmt::format("the container was throttled by its CPU limit in {} of its scheduling periods, which "
                    "lengthened the recorded pauses; heapcast treats that as a slower machine, so it "
                    "understates what more CPUs would gain",
                    human_share(throttled)));
    return std::nullopt;
  }
  const CpuUse use = measure_cpu_use(calibration.log, Jvm(scenario.jvm), scenario.jvm.cpus);
  if (use.busy.size() < fewest_cpu_samples) return std::nullopt;
  if (median(use.machine) > full_machine && median(use.others) > felt_share_of_others) {
    calibration.scenario.fit.notes.push_back(
        fmt::format("The machine was fully loaded, and other processes used {} of it, so the recorded CPU "
                    "load does not show what the application needs. It is not used.",
                    human_share(median(use.others))));
    return std::nullopt;
  }
  const double busy = std::clamp<double>(median(use.busy), 0.01, scenario.jvm.cpus);
  calibration.scenario.fit.notes.push_back(
      fmt::format("According to the recorded CPU load, the application uses {:.0f}% of one CPU, as top would "
                  "show it, not counting the collector.",
                  100 * busy));
  return busy;
}

}  // namespace

CalibrationOptions with_recorded_flags(CalibrationOptions options, Calibration& calibration) {
  const LogHeader& header = calibration.log.header;
  if (!calibration.log.is_recording || options.flags) return options;
  try {
    const Jvm starts({.jdk = header.jdk.value_or(options.jdk.value_or(logged_jdk(calibration.log))),
                      .flags = header.flags,
                      .memory = header.memory.value_or(JvmLaunch().memory)});
    options.flags = header.flags;
  } catch (const InputError& refusal) {
    calibration.warnings.push_back(fmt::format("the recorded flags cannot all be used: {}", refusal.what()));
  }
  return options;
}

CalibrationOptions with_recorded_facts(CalibrationOptions options, Calibration& calibration) {
  if (!calibration.log.is_recording) return options;
  calibration.scenario.profile.sites = calibration.log.plug_ins.get<RecordedProgram>().sites;
  const std::optional<double> busy = options.busy_cpus ? options.busy_cpus : recorded_busy_cpus(calibration);
  options.busy_cpus = busy;
  return options;
}

void adopt_recorded_limits(const CalibrationOptions& options, Calibration& calibration) {
  const auto& recorded = std::as_const(calibration.log).plug_ins.get<RecordedProgram>();
  Scenario& scenario = calibration.scenario;
  if (recorded.cpu_quota && !options.cpus && *recorded.cpu_quota < scenario.jvm.cpus)
    adopt_logged_quota(scenario, *recorded.cpu_quota);
  if (!recorded.peak_rss.positive()) return;
  try {
    adopt_logged_rss(scenario, recorded.peak_rss);
  } catch (const InputError&) {
    scenario.fit.notes.push_back(
        fmt::format("The recorded peak of resident memory, {}, is ignored, because it is less than the "
                    "simulated heap alone needs.",
                    human_size(recorded.peak_rss)));
  }
}

}  // namespace heapcast::fit
