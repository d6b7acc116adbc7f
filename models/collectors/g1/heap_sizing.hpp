#pragma once

#include <deque>

#include "models/jvm/jvm.hpp"

namespace heapcast::g1 {

struct HeapSizingInputs {
  Duration now;
  Bytes committed;
  Bytes occupied;   ///< in whole regions
  Bytes eden;       ///< the part of `occupied` that is eden
  Bytes request;    ///< an allocation that waits for this collection
  Bytes allocated;  ///< since the JVM started
  Bytes live;       ///< as the last marking or Full GC found it; 0 before the first
};

/// Decides how much heap is committed. The collector keeps the answer within `-Xms` and `-Xmx`.
class HeapSizing {
 public:
  virtual ~HeapSizing() = default;
  /// Every pause in which no evacuation failed.
  virtual void observe_pause(Duration /*start*/, Duration /*end*/) {}
  /// Each returns the size to commit. A young pause has not been observed yet when it asks.
  virtual Bytes after_young_pause(const HeapSizingInputs& inputs) = 0;
  virtual Bytes after_remark_or_full_gc(const HeapSizingInputs& inputs) = 0;
};

class HotSpotHeapSizing final : public HeapSizing {
 public:
  explicit HotSpotHeapSizing(const Jvm& jvm);

  void observe_pause(Duration start, Duration end) override;
  Bytes after_young_pause(const HeapSizingInputs& inputs) override;
  Bytes after_remark_or_full_gc(const HeapSizingInputs& inputs) override;

 private:
  struct Pause {
    Duration length;
    Duration end;
  };
  /// Pauses over the limit since the first of them, or since the heap last grew.
  struct Streak {
    int over_limit = 0;
    double ratio_sum = 0;
    int pauses = 0;
  };

  Bytes growth(Bytes committed, double excess_ratio) const;

  Bytes region_size_;
  Bytes initial_heap_;
  Bytes max_heap_;
  double time_goal_;  ///< share of time in pauses
  std::int64_t expand_percent_;
  double min_free_share_;
  double max_free_share_;
  bool ignores_eden_;
  bool counts_request_;
  std::deque<Pause> pauses_{Pause{}};  ///< newest first; the JVM's start counts as one
  double short_ratio_ = 0;
  double long_ratio_ = 0;
  Streak streak_;
  bool grows_at_every_pause_;
};

}  // namespace heapcast::g1
