#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/formats/gclog/gc_log.hpp"

namespace heapcast::fit {

/// One collection of a Shenandoah log, with what follows from its figures. A cancelled cycle and the pause
/// that ends it are one.
struct ShenandoahCollection {
  Duration start;
  Duration end;
  std::string request;     ///< the cause, if the collection was asked for
  bool after_gap = false;  ///< the log does not show what happened since the one before

  Bytes allocated_by_start;  ///< since the log began
  Bytes allocated_by_end;
  Bytes used_after;
  Bytes live;  ///< at the start
  bool live_is_measured = false;
  Bytes immediate_garbage;
  std::optional<Bytes> copied;
  std::optional<double> live_share_of_copied_regions;
  std::optional<MetaspaceUsage> metaspace;

  // Phases that were cancelled count as 0.
  Duration marking;
  Duration evacuation;
  Duration updating;
  Duration unloading;
  int workers = 0;  ///< of the marking; 0 if unknown
  Duration short_pauses;
  Duration long_pause;
  Duration stalls;          ///< by the pacer, summed over threads
  Duration longest_stalls;  ///< of one thread

  // Of the generational mode.
  bool young_only = false;
  Bytes old_live;        ///< the part of `live` that a young cycle does not mark
  Bytes mixed;           ///< the old part of `copied`
  Duration old_marking;  ///< until the next collection
};

std::vector<ShenandoahCollection> shenandoah_history(const GcLog& log, Bytes max_heap);

}  // namespace heapcast::fit
