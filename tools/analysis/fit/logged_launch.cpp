#include "tools/analysis/fit/logged_launch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_words.hpp"
#include "sim/core/input_error.hpp"
#include "tools/analysis/fit/header_flags.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace fit {
namespace {

constexpr int assumed_cpus = 4;
constexpr int default_heap_fraction = 4;

Change<Bytes> committed_range(const GcLog& log) {
  Change<Bytes> range;
  const auto note = [&](Bytes committed) {
    if (!range.before.positive()) range.before = committed;
    range.after = std::max(range.after, committed);
  };
  for (const PauseRecord& pause : log.pauses) {
    if (pause.heap) note(tools_of(log.collector).committed_after(pause));
  }
  for (const PhaseRecord& phase : log.phases) {
    if (phase.heap) note(phase.heap->committed);
  }
  if (log.header.max_heap)
    range = {std::min(range.before, *log.header.max_heap), std::min(range.after, *log.header.max_heap)};
  return range;
}

/// JDK 8 logs no count of CPUs or workers, but there were as many as its young pauses kept busy.
std::optional<int> cpus_busy_in_pauses(const GcLog& log) {
  if (log.header.jdk != jdk_before_unified_logs ||
      !model_of(log.collector).reads(*find_flag("ParallelGCThreads")))
    return std::nullopt;
  constexpr Duration least_time = milliseconds(200);  // the CPU times have hundredths of a second
  constexpr double rounding = 0.15;
  constexpr double fewest_workers = 2;  // one busy CPU more often means a crowded machine
  double cpu_seconds = 0;
  Duration paused;
  for (const PauseRecord& pause : log.pauses) {
    if (!pause.cpu || !pause.is(Role::collects_young)) continue;
    cpu_seconds += to_seconds(pause.cpu->user + pause.cpu->system);
    paused += pause.duration;
  }
  if (paused < least_time) return std::nullopt;
  const double workers = std::clamp<double>(std::ceil(cpu_seconds / to_seconds(paused) - rounding),
                                            fewest_workers, max_workers / 2.0);
  return tools_of(log.collector).cpus_for_workers(static_cast<int>(workers));
}

bool shrinks_below(const GcLog& log, Bytes size) {
  return std::ranges::any_of(
      log.pauses, [&](const PauseRecord& pause) { return pause.heap && pause.heap->committed < size; });
}

bool picks(const JvmLaunch& launch, CollectorKind collector) {
  try {
    return Jvm(launch).collector() == collector;
  } catch (const InputError&) {
    return false;  // the flags may be refused only for the collector that they name
  }
}

/// Where two collectors write the same lines, the flags tell which it was.
CollectorKind settled_collector(const CalibrationOptions& options, const GcLog& log) {
  CollectorKind collector = log.collector;
  if (!log.collector_is_guessed) return collector;
  for (const std::string& word : options.flags.value_or(std::vector<std::string>())) {
    const CollectorModel* named =
        word.starts_with("-XX:+") ? collector_selected_by(flag_name_of(word)) : nullptr;
    if (named != nullptr && !named->events.shortage_causes.empty() &&
        named->events.shortage_causes.front() == model_of(log.collector).events.shortage_causes.front())
      collector = named->kind();
  }
  return collector;
}

class LaunchFinder {
 public:
  LaunchFinder(const CalibrationOptions& options, const GcLog& log, Calibration& calibration)
      : options_(options),
        calibration_(calibration),
        log_(log),
        header_(log.header),
        launch_(calibration.scenario.jvm),
        notes_(calibration.scenario.fit.notes),
        warnings_(calibration.warnings),
        tools_(tools_of(log_.collector)),
        flags_(options, calibration) {}

  void run() {
    launch_.flags = options_.flags.value_or(std::vector<std::string>());
    find_machine();
    for (const CollectorTools* tools : all_collector_tools()) tools->refuse_unfit_log(log_);
    find_collector();
    find_heap();
    follow_header_flags(header_, calibration_);
    find_workers();
    if (header_.pre_touch) flags_.follow("AlwaysPreTouch", *header_.pre_touch);
    if (header_.compressed_oops == false) flags_.follow("UseCompressedOops", false);
    tools_.follow_log(log_, flags_);
    find_least_heap();
    if (!options_.flags) {
      notes_.emplace_back(
          "A GC log does not list the JVM's flags, so those that it does not reveal are assumed to have "
          "their defaults. You can give the real ones with --logged-flags.");
    }
    if (!flags_.taken().empty())
      notes_.push_back(fmt::format("These flags were inferred from the log: {}.", join(flags_.taken(), " ")));
  }

 private:
  void find_machine() {
    launch_.jdk = options_.jdk.value_or(logged_jdk(log_));
    if (header_.jdk && launch_.jdk != *header_.jdk) {
      warnings_.push_back(
          fmt::format("the log is from JDK {}, not {}; going by the log", *header_.jdk, launch_.jdk));
      launch_.jdk = *header_.jdk;
    } else if (!header_.jdk && !options_.jdk) {
      notes_.push_back(
          fmt::format("The log does not name its JDK, so JDK {} is assumed. You can give the real one with "
                      "--logged-jdk (--jdk for calibrate).",
                      launch_.jdk));
    }
    launch_.version = header_.version.value_or(options_.version);
    const std::optional<int> cpus = options_.cpus ? options_.cpus : header_.cpus;
    launch_.cpus = cpus                       ? *cpus
                   : header_.parallel_workers ? tools_.cpus_for_workers(*header_.parallel_workers)
                                              : cpus_busy_in_pauses(log_).value_or(assumed_cpus);
    if (!cpus)
      notes_.push_back(
          fmt::format("The log does not show the number of CPUs, so {} {} assumed. You can give the real "
                      "number with --logged-cpus (--cpus for calibrate).",
                      launch_.cpus, launch_.cpus == 1 ? "is" : "are"));
    const Bytes heap = header_.max_heap.value_or(committed_range(log_).after);
    launch_.memory =
        options_.memory.value_or(header_.memory.value_or(std::max(heap * default_heap_fraction, gib(2))));
  }

  void find_collector() {
    const std::string word = "-XX:+" + std::string(tools_.model.flags.selector.name);
    for (const std::string& flag : launch_.flags) {
      if (flag != word && flag.starts_with("-XX:+Use") && flag.ends_with("GC")) {
        warnings_.push_back(
            fmt::format("the flags say {}, but the log is from {}; going by the log", flag, word));
      }
    }
    // Where the JVM may have picked it by itself, it is left to pick another on another machine.
    if (!picks(launch_, log_.collector))
      launch_.flags = add_flags(launch_.flags, flag_word(tools_.model.flags.selector.name, "true"));
  }

  void find_heap() {
    const Change<Bytes> committed = committed_range(log_);
    const Jvm jvm(launch_);
    if (header_.max_heap) {
      flags_.follow_size("MaxHeapSize", "Xmx", *header_.max_heap);
    } else if (!options_.flags || jvm.size("MaxHeapSize") < committed.after) {
      flags_.follow_size("MaxHeapSize", "Xmx", committed.after);
      notes_.emplace_back(
          "The log does not show -Xmx, only that it is at least the largest committed heap. You can give the "
          "real one with --logged-flags.");
    }
    if (header_.initial_heap) {
      // JDK 8 lists no least heap, but one that begins at its largest and never shrinks had -Xms.
      const bool fixed = !header_.min_heap && header_.initial_heap == header_.max_heap &&
                         !header_.flags.empty() && !shrinks_below(log_, *header_.initial_heap * 0.8);
      if (header_.min_heap == header_.initial_heap || fixed)
        flags_.follow_size("MinHeapSize", "Xms", *header_.initial_heap);
      flags_.follow_size("InitialHeapSize", header_.min_heap ? "InitialHeapSize" : "Xms",
                         *header_.initial_heap);
    } else if (!options_.flags && committed.before.positive()) {
      const bool shrinks = shrinks_below(log_, committed.before);
      flags_.follow_size(shrinks ? "InitialHeapSize" : "MinHeapSize", shrinks ? "InitialHeapSize" : "Xms",
                         committed.before);
    }
  }

  /// Once the regions are known, by which the JVM rounds its own choice.
  void find_least_heap() {
    constexpr Bytes large_page = mib(2);  // by which it may round as well
    if (header_.min_heap > Jvm(launch_).size("MinHeapSize") + large_page)
      flags_.follow_size("MinHeapSize", "MinHeapSize", *header_.min_heap);
  }

  void find_workers() {
    if (header_.claimed_cpus) flags_.follow_count("ActiveProcessorCount", *header_.claimed_cpus);
    if (header_.parallel_workers) flags_.follow_count("ParallelGCThreads", *header_.parallel_workers);
    if (header_.concurrent_workers > 0) flags_.follow_count("ConcGCThreads", *header_.concurrent_workers);
  }

  const CalibrationOptions& options_;
  Calibration& calibration_;
  const GcLog& log_;
  const LogHeader& header_;
  JvmLaunch& launch_;
  std::vector<std::string>& notes_;
  std::vector<std::string>& warnings_;
  const CollectorTools& tools_;
  LoggedFlags flags_;
};

}  // namespace

CalibrationOptions with_header_flags(CalibrationOptions options, const GcLog& log) {
  if (!options.flags && !log.header.flags.empty()) options.flags.emplace();
  return options;
}

void find_launch(const CalibrationOptions& options, Calibration& calibration) {
  calibration.log.collector = settled_collector(options, calibration.log);
  LaunchFinder(with_header_flags(options, calibration.log), calibration.log, calibration).run();
}

JvmLaunch launch_of(const GcLog& log, const CalibrationOptions& options) {
  Calibration found;
  if (settled_collector(options, log) == log.collector) {
    LaunchFinder(with_header_flags(options, log), log, found).run();
  } else {
    found.log = log;
    find_launch(options, found);
  }
  return found.scenario.jvm;
}

}  // namespace fit

int logged_jdk(const GcLog& log) {
  constexpr int likeliest = 21;
  if (log.header.jdk) return *log.header.jdk;
  if (model_of(log.collector).follows_each_release && log.header.jdk_at_most.value_or(likeliest) < 11)
    return *log.header.jdk_at_most;
  const std::span<const int> jdks = model_of(log.collector).jdks;
  const auto oldest = std::ranges::upper_bound(
      jdks, std::min(log.header.jdk_at_least.value_or(jdk_before_unified_logs + 1), jdks.back()) - 1);
  const auto newer =
      std::upper_bound(oldest, jdks.end(), std::min(log.header.jdk_at_most.value_or(likeliest), likeliest));
  return newer == oldest ? *oldest : newer[-1];
}

}  // namespace heapcast
