#include "models/collectors/shenandoah/uncommit.hpp"

#include <algorithm>

#include "models/jvm/jvm.hpp"
#include "models/jvm/log_size.hpp"

namespace heapcast::shenandoah {
namespace {

constexpr int checks_per_delay = 10;  // HotSpot's

}  // namespace

Uncommitter::Uncommitter(Runtime& runtime, const Jvm& jvm)
    : runtime_(runtime),
      enabled_(jvm.enabled("ShenandoahUncommit")),
      delay_(std::min(milliseconds(jvm.real("ShenandoahUncommitDelay")), Duration::unlimited() / 4)),
      period_(std::max(delay_ / checks_per_delay, runtime.settings.poll_interval)),
      floor_(jvm.size("MinHeapSize")) {}

void Uncommitter::suspend() {
  runtime_.simulation.timeline().cancel(timer_);
}

void Uncommitter::resume(bool release_all) {
  if (!enabled_) return;
  suspend();
  if (release_all) release_empty_since(runtime_.now());
  schedule();
}

// Only a check that can find something is simulated.
void Uncommitter::schedule() {
  const RegionSet& empty = runtime_.heap.free();
  if (empty.size() == 0 || at_floor()) return;
  Duration oldest = runtime_.now();
  for (int index = empty.lowest(); index != no_region; index = empty.above(index))
    oldest = std::min(oldest, runtime_.free.empty_since(index));
  const Duration check = period_ * ((oldest + delay_).count() / period_.count() + 1);
  timer_ = runtime_.simulation.timeline().after(std::max(check - runtime_.now(), Duration()), [this] {
    release_empty_since(runtime_.now() - delay_);
    schedule();
  });
}

void Uncommitter::release_empty_since(Duration latest) {
  Heap& heap = runtime_.heap;
  const Bytes before = heap.committed();
  for (int index = heap.free().highest(); index != no_region && !at_floor();
       index = heap.free().below(index)) {
    if (runtime_.free.empty_since(index) <= latest) heap.transition(index, RegionState::empty_uncommitted);
  }
  if (heap.committed() == before) return;
  const Remarks& remarks = runtime_.remarks;
  remarks.say(outside_collections, "gc,start", "Concurrent uncommit");
  if (runtime_.settings.traits.uses_handshakes) {
    remarks.say(outside_collections, "gc", "Concurrent uncommit {} ({}) 0.000ms",
                log_size(before - heap.committed()), log_size(heap.committed()));
  } else {
    remarks.say(outside_collections, "gc", "Concurrent uncommit {0}M->{0}M({1}M) 0.000ms",
                whole_mib(heap.used()), whole_mib(heap.committed()));
  }
  runtime_.simulation.set_activity(runtime_.simulation.activity());
}

}  // namespace heapcast::shenandoah
