#pragma once

#include <iosfwd>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "models/collectors/collector_model.hpp"
#include "tools/collectors/parts/diagnosis/live_trend.hpp"
#include "tools/collectors/parts/diagnosis/rules.hpp"
#include "tools/collectors/parts/fit/logged_flags.hpp"
#include "tools/collectors/parts/logs/log_format.hpp"

namespace heapcast {

class RecordingReader;

/// What a page calls the parts of a heap, where that is not what a region log calls them.
struct HeapWords {
  std::string_view unit;  ///< such as "Pages"
  /// For each key of `region_kind_names` that the collector has, its own name.
  std::vector<std::pair<std::string_view, std::string_view>> kinds;
};

/// All that logs, fits and reports know of a collector.
struct CollectorTools {
  const CollectorModel& model;

  LogFormat log;
  std::unique_ptr<Observer> (*make_log_writer)(std::ostream&, const JvmLaunch&, const Jvm&) = nullptr;
  /// Null if its Flight Recorder files are not read.
  std::unique_ptr<RecordingReader> (*make_recording_reader)() = nullptr;

  /// Throws InputError for a log of a mode that is not modelled.
  void (*refuse_unfit_log)(const GcLog&) = [](const GcLog&) {};
  /// The fewest CPUs for which HotSpot makes this many parallel workers.
  int (*cpus_for_workers)(int workers) = [](int workers) {
    return workers <= 8 ? workers : 8 + ((workers - 8) * 8 + 4) / 5;
  };
  /// Sets its own flags from what the log shows.
  void (*follow_log)(const GcLog&, fit::LoggedFlags&) = [](const GcLog&, fit::LoggedFlags&) {};
  /// The first guess: fills in the scenario's workload, costs and notes. Its JVM is set already.
  void (*fit)(const CalibrationOptions&, Calibration&) = nullptr;
  /// How the truth lies about that guess, for the parameters that recorded runs tell of.
  Beliefs priors;
  /// After a fit to another collector's log: adjusts its own costs to what that log showed.
  void (*adapt_costs)(Scenario&) = [](Scenario&) {};
  /// Changes of flags under which a further log shows what one under these flags may not.
  std::vector<std::vector<std::string>> (*telling_changes)(const Jvm&) = [](const Jvm&) {
    return std::vector<std::vector<std::string>>();
  };
  /// Whether pauses are most of its work, so that a fit has to reproduce their total.
  bool collects_in_pauses = false;

  std::span<const html::DiagnosisRule> diagnoses;
  /// Of the committed heap, below which it does not shrink the young generation to meet its pause goal.
  double (*smallest_young_share)(const Jvm&) = [](const Jvm&) { return 0.0; };
  /// The metrics that forecasts show beside those of every collector, separated by spaces.
  std::string_view headline;
  /// The survivor predictor of another JDK that differs from this JDK's. Null if it predicts no survival.
  std::string (*rival_predictor)(int jdk) = nullptr;
  /// All of the heap that was committed after a pause that shows the heap.
  Bytes (*committed_after)(const PauseRecord&) = [](const PauseRecord& pause) {
    return pause.heap->committed;
  };
  /// For a collector that is only replayed: puts into the scenario what the log showed it to do.
  void (*prepare_replay)(const GcLog&, Scenario&) = [](const GcLog&, Scenario&) {};

  HeapWords heap_words;
  /// For a log that tells the live set better than by the heap after its collections.
  std::vector<LiveReading> (*live_readings)(const GcLog&) = nullptr;

  /// Waits of the program that a log gives only as sums, and so are no records.
  Duration (*summed_stalls)(const GcLog&) = [](const GcLog&) { return Duration(); };

  bool shows(std::string_view metric) const { return lists_name(headline, metric); }
};

}  // namespace heapcast
