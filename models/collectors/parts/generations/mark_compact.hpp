#pragma once

#include <string_view>

#include "models/collectors/parts/generations/generations.hpp"

namespace heapcast::generations {

struct FullGcPlan {
  int workers = 1;
  bool thorough = false;
};

/// A Full GC, and its time. Live data slides to the bottom of the old generation, as far as that is
/// committed, and the rest stays young.
class MarkCompact {
 public:
  MarkCompact(Generations& heap, PrefixRule choose_prefix)
      : heap_(heap), choose_prefix_(std::move(choose_prefix)) {}

  /// Returns why the garbage at the bottom stayed or went. The caller ends the pause.
  std::string_view run(PauseRecord& pause, const FullGcPlan& plan);

  Bytes old_garbage() const;
  /// Frees about so much garbage in the old generation, and takes no time.
  void sweep_old(Bytes garbage);

 private:
  void stop_clock(PauseRecord& pause, const FullGcWork& work);

  Generations& heap_;
  PrefixRule choose_prefix_;
  std::int64_t collections_ = 0;
};

}  // namespace heapcast::generations
