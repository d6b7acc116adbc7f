#pragma once

#include <cstdint>

#include "models/jvm/jvm.hpp"
#include "sim/observer.hpp"
#include "tools/collectors/parts/diagnosis/live_trend.hpp"
#include "tools/formats/gclog/gc_log.hpp"

namespace heapcast::html {

/// The pauses that show one symptom.
struct Symptom {
  std::int64_t count = 0;
  Duration total;
  Duration longest;
  Duration longest_at;
  Bytes used_after;  ///< summed, as are the next two
  Bytes promoted;
  double young_regions = 0;

  void add(const PauseRecord& pause);
  explicit operator bool() const { return count > 0; }
};

/// What findings rest on, beside the summary.
struct Evidence {
  Symptom young;
  Symptom forced_full;
  Symptom explicit_full;
  Symptom degenerated;
  Symptom evacuation_failed;
  Symptom for_humongous;  ///< begun by a humongous allocation
  Symptom for_metadata;
  Symptom survivor_overflow;
  Symptom young_over_goal;
  Symptom smallest_young_over_goal;  ///< those with a young generation that G1 may not shrink further
  std::int64_t cancelled_cycles = 0;
  Bytes threshold_before_full;  ///< the marking threshold at the first forced Full GC

  /// At the sampled moment with the most waste behind humongous objects.
  struct Humongous {
    Duration time;
    std::int64_t objects = 0;
    Bytes bytes;
    Bytes waste;
  } humongous;

  Bytes region_size;
  Bytes live_at_end;
  Bytes metaspace_at_end;
  // Of the forced Full GCs.
  Symptom back_to_back_full;   ///< no young pause has freed anything since the last
  Symptom full_while_growing;  ///< the old generation was far from its largest size
  Bytes humongous_freed_by_full_gcs;

  LiveTrend live;
  Symptom pinned;
  Symptom for_gc_locker;
  Symptom for_tools;  ///< heap dumps and histograms

  /// The most humongous garbage that young pauses left for a marking to free.
  struct Lingering {
    Bytes bytes;
    Duration from;
    Duration until;
  } lingering;

  // What only a real log has.
  bool is_logged = false;
  Safepoints safepoints;
  /// Of the pauses that state their CPU time, and are long enough for it to be counted.
  struct PauseCpu {
    Duration real;
    Duration user;
    Duration system;
    Duration of_all_workers;  ///< had they all been busy throughout
  } cpu;
};

class EvidenceObserver : public Observer {
 public:
  explicit EvidenceObserver(const Jvm& jvm) : jvm_(jvm) {}

  Interests interests() const override { return {.heap = true}; }
  void on_start(const RunStart& start) override;
  void on_pause(const PauseRecord& pause) override;
  void on_phase(const PhaseRecord& phase) override { live_.on_phase(phase); }
  void on_cycle(const CycleRecord& cycle) override;
  void on_heap(const HeapSnapshot& snapshot) override;
  void on_end(const RunEnd& end) override;

  /// In place of `on_end`, once a real log has been replayed.
  void end_log(const GcLog& log);

  const Evidence& evidence() const { return evidence_; }

 private:
  void note_young(const PauseRecord& pause);
  void note_forced_full(const PauseRecord& pause);
  void note_humongous(const PauseRecord& pause, const Spaces& spaces);
  void note_cpu(const PauseRecord& pause);

  const Jvm& jvm_;
  Evidence evidence_;
  Duration goal_ = Duration::unlimited();
  double smallest_young_share_ = 0;
  Bytes marking_threshold_;
  Duration next_sample_;
  bool young_since_full_ = true;
  LiveWatch live_;
  Bytes humongous_left_;  ///< by the latest pause
  Duration humongous_since_;
  Duration last_cycle_end_;
};

}  // namespace heapcast::html
