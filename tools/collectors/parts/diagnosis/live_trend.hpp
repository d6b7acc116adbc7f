#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/observer.hpp"

namespace heapcast {

/// What a collection that looked at the old generation left.
struct LiveReading {
  Duration time;
  Bytes allocated;  ///< until then
  Bytes live;
  bool exact = false;  ///< from a Full GC; otherwise some garbage is counted too
};

/// How the live set moves over a run.
struct LiveTrend {
  enum class Kind : std::uint8_t {
    unseen,  ///< nothing has collected the old generation, and the heap after GC stays level
    unsure,  ///< the heap after GC rises, but too little has collected the old generation to tell why
    steady,
    levelled,  ///< it grew and then held, as a cache that fills does
    leak,
  };

  Kind kind = Kind::unseen;
  std::vector<LiveReading> readings;
  Bytes latest;  ///< without a reading, the heap after the last collection
  Bytes most;
  // Of a leak.
  Change<LiveReading> rise;
  ByteRate rate;
  double share = 0;  ///< of the allocation
  double sigma = 0;  ///< log-normal, of both

  bool leaks() const { return kind == Kind::leak; }
  /// One sentence.
  std::string in_words() const;
};

/// Reads the live set from the records of a run, real or simulated, in bounded memory.
class LiveWatch : public Observer {
 public:
  void on_pause(const PauseRecord& pause) override;
  void on_phase(const PhaseRecord& phase) override;
  void on_cycle(const CycleRecord& cycle) override;

  /// In place of its own.
  void use_readings(std::vector<LiveReading> readings) { given_ = std::move(readings); }
  LiveTrend trend() const;

 private:
  /// Keeps every second of what it is offered once it is full, then every fourth, and so on.
  struct Series {
    void add(const LiveReading& reading);

    std::vector<LiveReading> kept;
    std::int64_t offered = 0;
    std::int64_t stride = 1;
  };

  LiveReading note_heap(Duration time, const HeapUsage& heap);
  std::vector<LiveReading> best_readings() const;

  Series full_gcs_;
  Series markings_;
  Series collections_;
  std::vector<LiveReading> given_;
  std::optional<LiveReading> last_;
  Bytes committed_;
  Bytes most_after_gc_;
  bool has_young_pauses_ = false;
  std::optional<int> marking_old_;
  /// The least that young pauses have left since a marking, and how many of them there were.
  std::optional<LiveReading> trough_;
  int pauses_in_trough_ = -1;
};

}  // namespace heapcast
