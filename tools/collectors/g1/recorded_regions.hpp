#pragma once

#include <optional>

#include "sim/core/records.hpp"

namespace heapcast::g1 {

/// What G1's own events tell of one young or full pause.
struct RecordedSizes {
  struct Evacuation {
    Bytes collected;  ///< in use in the collection set
    Bytes left;       ///< there afterwards
    Bytes copied;
  };

  Change<Bytes> eden;  ///< without the region that is being filled
  Change<Bytes> survivors;
  Bytes next_eden;
  std::optional<Evacuation> evacuation;
};

/// A recording counts no regions, and does not tell humongous from old ones. But between pauses only
/// humongous objects add to the old generation, and what a pause frees outside its collection set is
/// humongous too.
class RegionCounter {
 public:
  RegionCounter(Bytes region_size, double survivor_ratio)
      : region_(region_size), survivor_ratio_(survivor_ratio) {}

  /// Of a pause that shows the heap. `after_remark` says that one has come since the last call.
  RegionCounts count(const PauseRecord& pause, const RecordedSizes& sizes, bool after_remark);
  /// The next pause does not follow the last one.
  void skip_ahead() { last_.reset(); }
  /// Before the pause that was counted last.
  Bytes freed_by_remark() const { return freed_by_remark_; }

 private:
  struct LastPause {
    Bytes heap;
    int eden_target = 0;
    Duration end;
  };

  int regions_for(Bytes size) const;
  void follow_growth(const PauseRecord& pause, Bytes growth, bool after_remark);
  int humongous_freed_in(const PauseRecord& pause, const RecordedSizes& sizes, Bytes old_shrinkage) const;

  Bytes region_;
  double survivor_ratio_;
  std::optional<LastPause> last_;
  int humongous_ = 0;
  double humongous_per_second_ = 0;  ///< in regions, lately
  Bytes freed_by_remark_;
};

}  // namespace heapcast::g1
