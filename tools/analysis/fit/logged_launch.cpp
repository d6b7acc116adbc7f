#include "tools/analysis/fit/logged_launch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "models/jvm/flag_words.hpp"
#include "sim/core/input_error.hpp"
#include "tools/collectors/g1/fit/flag_clues.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/statistics.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace fit {
namespace {

constexpr int assumed_cpus = 4;
constexpr int default_heap_fraction = 4;

/// The fewest CPUs for which HotSpot makes this many workers.
int cpus_for(int workers, CollectorKind collector) {
  if (collector == CollectorKind::shenandoah) return 2 * workers;
  return workers <= 8 ? workers : 8 + ((workers - 8) * 8 + 4) / 5;
}

std::optional<Bytes> region_size_shown(const GcLog& log) {
  if (log.header.region_size) return log.header.region_size;
  std::vector<double> sizes;
  for (const PauseRecord& pause : log.pauses) {
    if (!pause.regions || !pause.heap) continue;
    const RegionCounts& counts = *pause.regions;
    const int in_use =
        counts.eden.before + counts.survivor.before + counts.old.before + counts.humongous.before;
    if (in_use > 0) sizes.push_back(to_mib(pause.heap->used.before) / in_use);
  }
  if (sizes.empty()) return std::nullopt;
  return mib(std::exp2(std::round(std::log2(std::max(1.0, median(sizes) * 1.1)))));
}

Change<Bytes> committed_range(const GcLog& log) {
  Change<Bytes> range;
  const auto note = [&](const std::optional<HeapUsage>& heap) {
    if (!heap) return;
    if (!range.before.positive()) range.before = heap->committed;
    range.after = std::max(range.after, heap->committed);
  };
  for (const PauseRecord& pause : log.pauses) note(pause.heap);
  for (const PhaseRecord& phase : log.phases) note(phase.heap);
  return range;
}

class LaunchFinder {
 public:
  LaunchFinder(const CalibrationOptions& options, Calibration& calibration)
      : options_(options),
        log_(calibration.log),
        header_(calibration.log.header),
        launch_(calibration.scenario.jvm),
        notes_(calibration.scenario.fit.notes),
        warnings_(calibration.warnings) {}

  void run() {
    launch_.flags = options_.flags.value_or(std::vector<std::string>());
    find_machine();
    find_collector();
    find_heap();
    find_workers();
    if (header_.pre_touch) follow("AlwaysPreTouch", *header_.pre_touch);
    if (header_.compressed_oops == false) follow("UseCompressedOops", false);
    if (log_.collector == CollectorKind::g1) find_g1_settings();
    if (header_.shenandoah_heuristics) follow_text("ShenandoahGCHeuristics", *header_.shenandoah_heuristics);
    if (header_.shenandoah_mode) follow_text("ShenandoahGCMode", *header_.shenandoah_mode);
    if (!options_.flags) {
      notes_.emplace_back(
          "The logged flags were not given, so every flag that the log does not show has its default.");
    }
    if (!taken_.empty()) notes_.push_back(fmt::format("Taken from the log: {}.", join(taken_, " ")));
  }

 private:
  void find_machine() {
    launch_.jdk = options_.jdk.value_or(logged_jdk(log_));
    if (header_.jdk && launch_.jdk != *header_.jdk) {
      warnings_.push_back(
          fmt::format("the log is from JDK {}, not {}; going by the log", *header_.jdk, launch_.jdk));
      launch_.jdk = *header_.jdk;
    } else if (!header_.jdk && !options_.jdk) {
      notes_.push_back(fmt::format("The log does not name its JDK; {} is assumed.", launch_.jdk));
    }
    const std::optional<int> cpus = options_.cpus ? options_.cpus : header_.cpus;
    launch_.cpus = cpus                       ? *cpus
                   : header_.parallel_workers ? cpus_for(*header_.parallel_workers, log_.collector)
                                              : assumed_cpus;
    if (!cpus)
      notes_.push_back(fmt::format(
          "The log does not show the CPUs; {} {} assumed. --logged-cpus sets that, or calibrate's --cpus.",
          launch_.cpus, launch_.cpus == 1 ? "is" : "are"));
    const Bytes heap = header_.max_heap.value_or(committed_range(log_).after);
    launch_.memory =
        options_.memory.value_or(header_.memory.value_or(std::max(heap * default_heap_fraction, gib(2))));
  }

  void find_collector() {
    if (header_.shenandoah_mode == "generational") {
      throw InputError(
          fmt::format("{}: this log is from generational Shenandoah, which is not modelled; record one "
                      "without -XX:ShenandoahGCMode=generational",
                      join(log_.files, ", ")));
    }
    const std::string word = log_.collector == CollectorKind::g1 ? "-XX:+UseG1GC" : "-XX:+UseShenandoahGC";
    for (const std::string& flag : launch_.flags) {
      if (flag != word && flag.starts_with("-XX:+Use") && flag.ends_with("GC")) {
        warnings_.push_back(
            fmt::format("the flags say {}, but the log is from {}; going by the log", flag, word));
      }
    }
    if (std::ranges::find(launch_.flags, word) == launch_.flags.end())
      launch_.flags = add_flags(launch_.flags, {word});
  }

  void find_heap() {
    const Change<Bytes> committed = committed_range(log_);
    const Jvm jvm(launch_);
    if (header_.max_heap) {
      follow_size("MaxHeapSize", "Xmx", *header_.max_heap);
    } else if (!options_.flags || jvm.size("MaxHeapSize") < committed.after) {
      follow_size("MaxHeapSize", "Xmx", committed.after);
      notes_.emplace_back(
          "The log does not show -Xmx, only the least that it can be: the most that was committed.");
    }
    if (header_.initial_heap) {
      if (header_.min_heap == header_.initial_heap) follow_size("MinHeapSize", "Xms", *header_.initial_heap);
      follow_size("InitialHeapSize", header_.min_heap ? "InitialHeapSize" : "Xms", *header_.initial_heap);
    } else if (!options_.flags && committed.before.positive()) {
      const bool shrinks = std::ranges::any_of(log_.pauses, [&](const PauseRecord& pause) {
        return pause.heap && pause.heap->committed < committed.before;
      });
      follow_size(shrinks ? "InitialHeapSize" : "MinHeapSize", shrinks ? "InitialHeapSize" : "Xms",
                  committed.before);
    }
  }

  void find_workers() {
    if (header_.parallel_workers) follow_count("ParallelGCThreads", *header_.parallel_workers);
    if (header_.concurrent_workers > 0) follow_count("ConcGCThreads", *header_.concurrent_workers);
  }

  void find_g1_settings() {
    if (const std::optional<Bytes> size = region_size_shown(log_)) {
      follow_size("G1HeapRegionSize", "G1HeapRegionSize", *size);
    }
    if (header_.periodic_gc_interval) {
      follow_count("G1PeriodicGCInterval", std::llround(to_ms(*header_.periodic_gc_interval)));
    }
    // Preventive collections came with JDK 17, whose rules stand in for those of older releases.
    if (header_.jdk.value_or(header_.jdk_at_most.value_or(launch_.jdk)) < 17 &&
        Jvm(launch_).has("G1UsePreventiveGC")) {
      launch_.flags = add_flags(launch_.flags, flag_word("G1UsePreventiveGC", "false"));
    }
    for (const FlagClue& clue : flag_clues(log_, Jvm(launch_))) {
      if (clue.certain || !options_.flags) take(clue.name, clue.name, clue.value);
    }
  }

  void follow(std::string_view name, bool shown) {
    if (Jvm(launch_).enabled(name) != shown) take(name, name, shown ? "true" : "false");
  }
  void follow_text(std::string_view name, const std::string& shown) {
    if (Jvm(launch_).text(name) != shown) take(name, name, shown);
  }
  void follow_count(std::string_view name, std::int64_t shown) {
    if (Jvm(launch_).integer(name) != shown) take(name, name, std::to_string(shown));
  }
  void follow_size(std::string_view name, std::string_view spelling, Bytes shown) {
    constexpr double rounding = 0.01;  // a log rounds the memory that defaults are reckoned from
    if (std::abs(Jvm(launch_).size(name) / shown - 1) > rounding) take(name, spelling, format_size(shown));
  }

  void take(std::string_view name, std::string_view spelling, const std::string& value) {
    try {
      const std::vector<std::string> words = flag_word(spelling, value);
      JvmLaunch changed = launch_;
      changed.flags = add_flags(launch_.flags, words);
      const Jvm starts(changed);
      if (options_.flags && Jvm(launch_).given(name)) {
        warnings_.push_back(fmt::format(
            "the flags set {} otherwise than the log, which shows {}; going by the log", name, words.back()));
      }
      launch_ = changed;
      taken_.push_back(words.back());
    } catch (const InputError& refusal) {
      warnings_.push_back(
          fmt::format("the log shows {} as {}, which is left out: {}", name, value, refusal.what()));
    }
  }

  const CalibrationOptions& options_;
  const GcLog& log_;
  const LogHeader& header_;
  JvmLaunch& launch_;
  std::vector<std::string>& notes_;
  std::vector<std::string>& warnings_;
  std::vector<std::string> taken_;
};

}  // namespace

void find_launch(const CalibrationOptions& options, Calibration& calibration) {
  LaunchFinder(options, calibration).run();
}

}  // namespace fit

int logged_jdk(const GcLog& log) {
  constexpr int oldest_modelled = 17;
  constexpr int likeliest = 21;
  if (log.header.jdk) return *log.header.jdk;
  return log.header.jdk_at_most.value_or(likeliest) < likeliest ? oldest_modelled : likeliest;
}

}  // namespace heapcast
