#pragma once

#include <optional>
#include <vector>

#include "models/jvm/causes.hpp"
#include "models/jvm/jvm.hpp"
#include "tools/formats/gclog/gc_log.hpp"

// Sizes in a fit are real numbers of MiB.
namespace heapcast::fit {

/// The program between two collections, and what the second of them found.
struct Interval {
  const PauseRecord* pause = nullptr;  ///< null for the stretch after the last one
  Duration start;
  Duration time;              ///< without any pause
  Duration marking_time;      ///< the part of it in which a cycle was running
  bool follows_gap = false;   ///< or begins a log in mid-run; its time is then estimated
  bool ends_marking = false;  ///< a Remark fell into it

  double allocated = 0;  ///< in eden
  double humongous = 0;  ///< allocated, in whole regions
  double freed_eagerly = 0;
  double old_freed_by_remark = 0;
  double humongous_freed_by_remark = 0;

  // After the pause.
  double survivors = 0;
  double survivor_error = 0;
  double survivor_space = 0;
  bool overflowed = false;
  double old = 0;
  double humongous_after = 0;
  std::optional<double> promoted;  ///< empty where old regions were collected too, or evacuation failed

  std::optional<double> traced;  ///< where it failed: the live young data, as the pause's length suggests

  Bytes metaspace_loaded;
  Bytes metaspace_unloaded;

  bool ends_cycle = false;                ///< a Cleanup fell into it
  std::optional<int> tenuring_threshold;  ///< in its pause, where the log shows only the next one's
  std::optional<double> swept;            ///< of the old data after its pause, by a cycle that began then

  bool is_young() const { return pause != nullptr && heapcast::is_young(pause->kind); }
  bool is_full() const { return pause != nullptr && pause->kind == PauseKind::full; }
  /// A program asks for a Full GC between its iterations, once it has let go of their data.
  bool ends_iteration() const {
    return is_full() && cause::request_for(pause->cause) == cause::Request::by_user;
  }
};

struct History {
  std::vector<Interval> intervals;
  double region_mib = 0;
  // Before the first interval.
  double old = 0;
  double humongous = 0;
  Bytes committed;
  std::optional<Bytes> metaspace;
  bool has_regions = false;
  bool has_ages = false;
  bool retains_failed_regions = false;  ///< for the next young pauses to collect
  bool full_gc_prepares_free_regions = false;
};

/// The log must outlive the result, and hold a young pause with heap sizes. `workers` is for a log that does
/// not show its survivors, which are then guessed from the length of its pauses.
History read_history(const GcLog& log, Bytes region_size, int workers);

/// Of a history with thousands of intervals, enough to tell what holds for all of it. Empty for a shorter
/// one.
std::optional<History> beginning_if_long(const History& history);

/// Whether young pauses free humongous objects, which they do only for arrays of primitives.
bool has_primitive_arrays(const History& history);

/// How much of the time from `start` to `end` the log's pauses take.
Duration paused_between(const GcLog& log, Duration start, Duration end);

}  // namespace heapcast::fit
