#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "models/collectors/plug_ins.hpp"
#include "models/jvm/jvm.hpp"
#include "sim/core/records.hpp"
#include "sim/core/stall_record.hpp"

// What a real JVM's unified GC log holds, as the same records that a simulation yields.
namespace heapcast {

/// What a log says about the JVM. Each part is empty unless some line shows it.
struct LogHeader {
  std::optional<int> jdk;  ///< from the Version line, which JDK 14 and older do not write
  /// The newest JDK that words its log like this one; a clue where `jdk` is empty.
  std::optional<int> jdk_at_most;
  bool simulated = false;   ///< written by heapcast
  std::optional<int> cpus;  ///< available to the JVM, and no more than the machine has
  std::optional<Bytes> memory;
  std::optional<Bytes> region_size;
  std::optional<Bytes> min_heap;
  std::optional<Bytes> initial_heap;
  std::optional<Bytes> max_heap;
  std::optional<bool> pre_touch;
  std::optional<int> parallel_workers;
  std::optional<int> concurrent_workers;
  std::optional<bool> compressed_oops;
  std::optional<Duration> periodic_gc_interval;  ///< zero if disabled
  std::optional<std::string> shenandoah_mode;    ///< as the flag spells it: satb, iu, passive, generational
  std::optional<std::string> shenandoah_heuristics;  ///< likewise: adaptive, static, compact, ...
  std::optional<int> claimed_cpus;  ///< where `ActiveProcessorCount` claims more than the machine has
  std::optional<bool> large_pages;
  std::optional<Bytes> soft_max_heap;
  std::optional<Bytes> humongous_threshold;
  std::optional<Bytes> largest_tlab;
  std::optional<bool> concurrent_class_unloading;
  std::optional<std::string> version;  ///< such as "17.0.12"
  std::optional<Bytes> max_young;
  std::optional<int> jdk_at_least;  ///< the first that has what the log shows
  std::vector<std::string> flags;   ///< as JDK 8 lists them: by name, and with some that the JVM chose
};

/// A log counts CPU time in ticks of this length, so shorter pauses may show none.
constexpr Duration cpu_time_tick = milliseconds(10);

/// What the times in a `GcLog` count from.
enum class LogClock : std::uint8_t {
  uptime,  ///< the start of the JVM
  wall,    ///< the first line, by wall-clock stamps
  none,    ///< nothing: the log has no clock, and its pauses are laid end to end
};

/// What Shenandoah logs about one cycle, or one degenerated or full collection, beside its records.
struct ShenandoahFigures {
  int id = 0;
  std::string trigger;
  std::optional<Bytes> free_at_start;  ///< "Free", which leaves out the reserve
  std::optional<Bytes> free_after_marking;
  std::optional<Bytes> free_at_end;
  std::optional<Bytes> reserve;  ///< at the start
  std::optional<Bytes> collectable_garbage;
  int collectable_percent = 0;  ///< of all garbage, rounded down
  std::optional<Bytes> immediate_garbage;
  std::optional<Bytes> collection_set_garbage;
  std::optional<Bytes> expected_live;  ///< "Pacer for Mark": the work of earlier markings
  std::optional<Bytes> collection_set_used;
  std::optional<Bytes> used_at_update_refs;
  std::optional<Duration> pacing_stalls;  ///< summed over threads, since the collection before
  Duration longest_pacing_stalls;         ///< those of the thread that waited most
  std::optional<MetaspaceUsage> metaspace;
  // Of the generational mode.
  std::optional<Bytes> old_used;       ///< at the end of a young or global cycle
  std::optional<Bytes> old_garbage;    ///< that an old marking found worth collecting
  std::optional<Bytes> last_old_live;  ///< that the old marking before this cycle found
  Bytes mixed_garbage;                 ///< the old part of `collection_set_garbage`
  Bytes mixed_live;
};

/// Collections that the log skips, as when a file of a rotated set is missing.
struct LogGap {
  Change<int> id;  ///< the last GC(n) before it and the first after it
  Change<Duration> time;
};

/// All stops of the program, for the collector or anything else, where the log has their lines.
struct Safepoints {
  std::int64_t count = 0;
  Duration total;
  Duration reaching;  ///< the part of that in which the JVM waited for threads to stop
  Duration longest_reaching;
  Duration longest_reaching_at;
};

struct UnknownLines {
  std::int64_t count = 0;
  std::string first;  ///< "file:line: text"
};

/// One run of one JVM. Stamps mostly have whole milliseconds, so records may overlap by up to one.
struct GcLog {  // NOLINT(clang-analyzer-optin.performance.Padding): released fields keep their order
  CollectorKind collector{};
  std::vector<std::string> files;
  LogHeader header;
  LogClock clock = LogClock::none;
  Duration wall_origin;  ///< the stamp of the first line if the clock is `wall`, else zero
  bool from_jvm_start = false;
  Duration program_start;  ///< the last header line; without a header, where the log begins
  Duration end;            ///< the last line
  std::optional<Bytes> used_at_exit;

  std::vector<PauseRecord> pauses;  ///< in the order of their ends, as are phases and cycles
  std::vector<PhaseRecord> phases;  ///< named without suffixes such as "(unload classes)"
  std::vector<CycleRecord> cycles;  ///< leaves out one that is still running when the log ends
  std::vector<ShenandoahFigures> shenandoah;
  std::vector<LogGap> gaps;

  UnknownLines unknown_lines;
  std::vector<std::string> warnings;  ///< these cover the gaps and the unknown lines too

  PlugIns plug_ins;                   ///< what only one collector's log has
  bool collector_is_guessed = false;  ///< another one writes the very same lines
  std::vector<StallRecord> stalls;    ///< in order, and whole; those of several threads that overlap are one
  /// Read from a Flight Recorder file, in which sizes within a concurrent cycle are estimates.
  bool is_recording = false;
  Safepoints safepoints;

  Duration elapsed() const { return end - program_start; }
};

struct LogLimits {
  Bytes file_size = gib(64);  ///< unpacked
  Bytes line_length = kib(64);
  std::size_t records = 10'000'000;  ///< pauses, phases and cycles together
  std::size_t runs = 10'000;
  std::size_t files = 500;
};

}  // namespace heapcast
